"""Whether a site serves the new file."""

import json
import pickle
import time

import pytest

import maycrawl
from maycrawl_api.aws.cache import FileCache
from maycrawl_api.service import Service
from tests.support.api import Client
from tests.support.data import WORDPRESS
from tests.support.doubts import served
from tests.support.site import reply

NEW = maycrawl.fix(WORDPRESS, "ai-training").text
CDN = (
    "# BEGIN Cloudflare Managed content\nUser-agent: GPTBot\nDisallow: /\n# END Cloudflare Managed Content\n"
)


@pytest.mark.parametrize(
    ("site", "previous", "state", "status", "words"),
    [
        (served("\ufeff" + NEW.replace("\n", " \r\n\r\n")), WORDPRESS, "live", 0, "Live"),
        (served(WORDPRESS), WORDPRESS, "not-yet", 1, "still serves the old file"),
        (served(CDN + WORDPRESS), WORDPRESS, "not-yet", 1, "still serves the old file"),
        (served(WORDPRESS), None, "not-yet", 1, "opens part of the site"),
        (served("", "missing", 404), "", "not-yet", 1, "has no robots.txt"),
        (served("<!doctype html><html></html>"), "", "not-yet", 1, "is no robots.txt"),
        (served(CDN + NEW), WORDPRESS, "changed", 0, "has 4 lines that yours lacks. Cloudflare"),
        (served(NEW.replace("User-agent: GPTBot\n", "")), WORDPRESS, "changed", 1, "to GPTBot"),
        (served("", "unreachable", 503), WORDPRESS, "unknown", 3, "could not be read"),
        (served(NEW + "\n" * 600_000, truncated=True), WORDPRESS, "unknown", 3, "Not sure"),
    ],
)
def test_whether_a_file_is_live(site, previous, state, status, words):
    check = pickle.loads(pickle.dumps(maycrawl.check_live(site, NEW, previous)))
    assert (check.state, check.status) == (state, status)
    assert words in check.text


def test_a_copy_that_is_too_young_to_fetch_again_is_a_doubt(api, site):
    site.pages["/robots.txt"] = reply(WORDPRESS)
    body = json.dumps({"url": "site.test", "robots": NEW})
    assert api.post("/v1/live", body).json["doubts"] == []
    assert [one["code"] for one in api.post("/v1/live", body).json["doubts"]] == ["cached-copy"]


def test_a_page_that_is_no_robots_txt_is_not_passed_on():
    site = served("User-agent: *\nDisallow: /a\nsecret", redirects=("https://a.test/private",))
    assert "secret" not in json.dumps(maycrawl.to_json(maycrawl.check_live(site, NEW)))


def test_the_live_command(cli, site):
    site.pages["/robots.txt"] = reply(WORDPRESS)
    assert cli(f"live {site.url} robots.txt --allow-private")[:2] == (
        0,
        "Live: the site serves the new file.\n",
    )
    status, out, _ = cli(f"live {site.url} - --allow-private", NEW)
    assert (status, "  - User-agent: GPTBot\n" in out) == (1, True)


@pytest.mark.parametrize(
    ("previous", "state"), [(None, "not-yet"), ("yes", "not-yet"), ("no, search=no", "changed")]
)
def test_another_content_signal_is_a_finding(previous, state):
    def signalled(value):
        return f"User-agent: *\nContent-Signal: ai-train={value}\nAllow: /\n"

    check = maycrawl.check_live(served(signalled("yes")), signalled("no"), previous and signalled(previous))
    assert (check.state, check.status) == (state, 1)


def test_the_route_does_not_answer_from_the_hours_cache(fetcher, site):
    ahead = 0
    api = Client(Service(FileCache(fetch=fetcher.fetch, clock=lambda: time.time() + ahead)))
    site.pages["/robots.txt"] = reply(WORDPRESS)
    api.get("/v1/robots", url="site.test")
    site.pages["/robots.txt"], ahead = reply(NEW), 60
    assert api.get("/v1/robots", url="site.test").json["cached"]
    assert api.post("/v1/live", json.dumps({"url": "site.test", "robots": NEW})).json["state"] == "live"


def test_the_old_file_is_not_live_even_if_only_a_comment_is_new():
    assert maycrawl.check_live(served(WORDPRESS), f"# Release 2\n{WORDPRESS}", WORDPRESS).state == "not-yet"

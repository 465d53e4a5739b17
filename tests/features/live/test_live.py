"""Whether a site serves the new file."""

import json
import pickle
import re
import time

import pytest

import maycrawl
from maycrawl_api.aws.cache import FileCache
from maycrawl_api.service import Service
from tests.support.api import Client
from tests.support.data import TRAINERS, WORDPRESS
from tests.support.doubts import served
from tests.support.site import reply

NEW = maycrawl.fix(WORDPRESS, "ai-training").text
CDN = (
    "# BEGIN Cloudflare Managed content\nUser-agent: GPTBot\nDisallow: /\n# END Cloudflare Managed Content\n"
)
OTHER_CDN = "User-agent: GPTBot\nDisallow: /\n"


@pytest.mark.parametrize(
    ("site", "previous", "state", "status", "words"),
    [
        (served("\ufeff" + NEW.replace("\n", " \r\n\r\n")), WORDPRESS, "live", 0, "Live"),
        (served(WORDPRESS), WORDPRESS, "not-yet", 1, "still serves the old file"),
        (served(CDN + WORDPRESS), WORDPRESS, "not-yet", 1, "still serves the old file"),
        (
            served(WORDPRESS),
            None,
            "not-yet",
            1,
            f"it still lets in all {len(TRAINERS)} AI training crawlers and ",
        ),
        (served(OTHER_CDN + WORDPRESS), WORDPRESS, "not-yet", 1, "the old file, with lines added"),
        (served(WORDPRESS + OTHER_CDN), WORDPRESS, "not-yet", 1, "the old file, with lines added"),
        (served("User-agent: *\nDisallow: /b\n"), WORDPRESS, "not-yet", 1, "serves another file"),
        (served(NEW[: len(WORDPRESS) + 99]), WORDPRESS, "not-yet", 1, "only the start of your file"),
        (served(OTHER_CDN + NEW), WORDPRESS, "changed", 0, "has 2 lines that yours lacks"),
        (served(re.sub("#.*", "", NEW)), WORDPRESS, "changed", 0, "Changed on the way"),
        (served(CDN + NEW), CDN + NEW, "changed", 0, "Cloudflare adds"),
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


@pytest.mark.parametrize(
    "wish", [{"block": "GPTBot,CCBot"}, {"block": "seo", "paths": "/a/"}, {"signal": "search=no"}]
)
@pytest.mark.parametrize(
    "added", [CDN + "{}", OTHER_CDN + "{}", "{}" + OTHER_CDN, "{}Sitemap: https://a.test/x\n"]
)
def test_added_lines_never_hide_which_of_two_files_is_served(wish, added):
    files = WORDPRESS, maycrawl.fix(WORDPRESS, **wish).text
    for old, new in (files, files[::-1]):
        states = [maycrawl.check_live(served(added.format(one)), new, old).state for one in (old, new)]
        assert states == ["not-yet", "changed"]


@pytest.mark.parametrize("file", [WORDPRESS, NEW], ids=["not yet", "live"])
def test_a_copy_that_is_too_young_to_fetch_again_is_a_doubt(api, site, file):
    site.pages["/robots.txt"] = reply(file)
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
    for option, is_listed in (("", False), ("--verbose", True)):
        status, out, _ = cli(f"live {site.url} - --allow-private {option}", NEW)
        assert (status, out.startswith("Not yet"), "  - User-agent: GPTBot\n" in out) == (1, True, is_listed)


@pytest.mark.parametrize(
    ("previous", "state"), [(None, "not-yet"), ("yes", "not-yet"), ("no, search=no", "not-yet")]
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


def test_the_file_of_an_earlier_choice_is_not_the_new_one():
    later = maycrawl.fix(NEW, allow="GPTBot").text
    check = maycrawl.check_live(served(NEW), later, WORDPRESS)
    assert (check.state, "such as an earlier download" in check.text) == ("not-yet", True)


def test_a_file_that_is_left_empty_may_be_deleted_instead():
    assert maycrawl.check_live(served("", "missing", 404), "", NEW).state == "live"


def test_the_api_takes_the_served_file_in_place_of_the_site(api, site):
    def checked(**fields):
        return api.post("/v1/live", json.dumps({"robots": NEW} | fields))

    assert [checked(served=served).json["state"] for served in (NEW, "")] == ["live", "not-yet"]
    assert ([checked(served=NEW, url="site.test").status, checked().status], site.paths) == ([400, 400], [])

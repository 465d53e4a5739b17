"""One call's limits: it leaves no work behind, and one budget pays for all that it does."""

import json
import threading
from dataclasses import replace

import pytest

from maycrawl._jobs.client import judges
from maycrawl._service import calls
from maycrawl_api.aws.cache import FileCache
from maycrawl_api.service import Service
from tests.support import hostile
from tests.support.api import Client
from tests.support.site import redirect, reply

URLS = [f"https://s{number}.site.test/" for number in range(20)]


@pytest.fixture
def stalled():
    """A page that is answered only when the test ends."""
    ended = threading.Event()
    yield lambda _: ended.wait(30)
    ended.set()


def check(api, urls=URLS, **fields):
    return api.post("/v1/check", json.dumps({"urls": urls, **fields}))


def test_fetches_that_queue_at_one_host_end_with_their_call(api, site, stalled, monkeypatch):
    monkeypatch.setattr(calls.SiteFiles, "SECONDS_FOR_ALL", 1)
    site.pages |= {"/robots.txt": redirect("https://slow.site.test/file"), "/file": stalled}
    site.pages["slow.site.test/robots.txt"] = reply("User-agent: *\nDisallow: /a\n")
    first = check(api).json
    assert {(row["state"], row["allowed"]) for row in first["checks"]} == {("unreachable", False)}
    assert "seconds for all sites ran out" in first["doubts"][0]["message"]
    assert api.get("/v1/robots", url="slow.site.test").json["state"] == "ok"
    assert site.paths.count("/file") == 2
    # The call ran out of time, and the sites did not, so no other caller is told that they are down.
    site.pages["/robots.txt"] = reply("")
    assert {row["state"] for row in check(api).json["checks"]} == {"ok"}


def test_a_long_wait_for_a_host_is_not_blamed_on_the_site(site, fetcher, monkeypatch):
    """Each answer comes well within a fetch's own time, and the queue is longer than that."""
    monkeypatch.setattr(calls.SiteFiles, "SECONDS_FOR_ALL", 3)
    api = Client(Service(FileCache(fetch=replace(fetcher, timeout=2).fetch)))
    site.pages["/robots.txt"] = redirect("https://slow.site.test/file")
    site.pages["/file"] = lambda stream: threading.Event().wait(0.5) or stream.write(reply(""))
    assert {"ran out first" in doubt["message"] for doubt in check(api).json["doubts"]} == {True}
    site.pages["/robots.txt"] = reply("")
    assert {row["state"] for row in check(api).json["checks"]} == {"ok"}


@pytest.mark.parametrize("route", ["audit", "check"])
def test_a_call_that_is_refused_leaves_no_fetch_running(api, site, monkeypatch, route):
    answered = []

    def late(stream):
        threading.Event().wait(0.5)
        answered.append(True)
        stream.write(reply(""))

    if route == "audit":
        site.pages |= {"/robots.txt": redirect("//10.0.0.7"), "/llms.txt": late}
        assert api.get("/v1/audit", url="site.test").status == 422
    else:
        monkeypatch.setattr(calls, "_MAX_STEPS", 10_000)
        site.pages |= {"s0.site.test/robots.txt": reply("#" * 100_000), "s1.site.test/robots.txt": late}
        assert check(api, URLS[:2]).status == 400
    assert answered


@pytest.mark.parametrize("path", ["/v1/check", "/mcp"])
@pytest.mark.parametrize(("case", "fits"), [("100 KB, AI crawlers", False), ("85 KB, one crawler", True)])
def test_a_file_is_read_once_or_the_call_is_refused_before_any_is(api, site, monkeypatch, path, case, fits):
    size, request = hostile.checks_of_many_sites()[f"POST {path}: {case}"]
    site.pages["/robots.txt"] = reply(hostile.tiny_groups(size))
    read, parse = [], judges.parse
    monkeypatch.setattr(judges, "parse", lambda file: read.append(file) or parse(file))
    monkeypatch.setattr(judges, "_BYTES_A_FILE", 10_000_000)  # So that a client would keep only a few.
    assert (b"Send fewer" not in api.request(*request).body, len(read)) == (fits, 20 * fits)


def test_each_dialect_pays_for_its_own_reading(api, site):
    site.pages["/robots.txt"] = reply("#" * 75_000)
    one, three = (["GPTBot", "CCBot", "ClaudeBot"], ["GPTBot", "Googlebot", "YandexBot"])
    assert [check(api, user_agents=names).status for names in (one, three)] == [200, 400]


@pytest.mark.parametrize(
    "page",
    [
        b"HTTP/1.1 200 X\r\nTransfer-Encoding: chunked\r\n\r\n" + b"1\r\n#\r\n" * 19_000 + b"0\r\n\r\n",
        b"HTTP/1.1 100 X\r\n\r\n" * 6500 + reply(""),
    ],
    ids=["chunks", "headers"],
)
def test_fetching_draws_on_the_same_budget(api, site, monkeypatch, page):
    monkeypatch.setattr(calls, "_MAX_STEPS", calls._MAX_STEPS // 4)
    site.pages["/robots.txt"] = page
    assert (check(api, URLS[:1]).status, check(api, URLS[1:5]).status) == (200, 400)


def test_answers_draw_on_it_too(api):
    names = [f"b{number}" for number in range(200)]
    robots = "User-agent: *\n" + "".join(f"Disallow: /{number}/\n" for number in range(1000))
    alike, different = ([f"/{number * step}/" for number in range(1000)] for step in (0, 1))
    statuses = [check(api, urls, robots=robots, user_agents=names).status for urls in (alike, different)]
    assert statuses == [200, 400]

"""The transports for httpx. Each test runs on both."""

import asyncio
import pickle
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import httpx
import pytest

import maycrawl
from maycrawl._base.retry_after import seconds_asked
from maycrawl.integrations.httpx import AsyncTransport, Transport
from tests.support.doubts import CLOSED
from tests.support.site import SITE_FILES, Site, in_turn, redirect, reply, running
from tests.support.waiting import until


def client():
    return maycrawl.Client("AcmeBot/1.0", allow_private=True)


@pytest.fixture(params=["sync", "async"])
def start(request):
    """Starts a GET, and gives its future."""
    if request.param == "sync":
        with (
            httpx.Client(transport=Transport(client()), follow_redirects=True) as http,
            ThreadPoolExecutor(8) as pool,
        ):
            yield lambda url, **more: pool.submit(http.get, url, **more)
        return
    http, loop = (
        httpx.AsyncClient(transport=AsyncTransport(client()), follow_redirects=True),
        asyncio.new_event_loop(),
    )
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    yield lambda url, **more: asyncio.run_coroutine_threadsafe(http.get(url, **more), loop)
    asyncio.run_coroutine_threadsafe(http.aclose(), loop).result()
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
    loop.close()


def blocked(future):
    with pytest.raises(maycrawl.Blocked) as raised:
        future.result(10)
    return raised.value


def test_a_closed_page_raises_unasked_also_at_the_end_of_a_redirect(start, site):
    with running(Site()) as other:
        other.pages["/robots.txt"], site.pages["/out"] = reply(CLOSED), redirect(f"{other.url}/x/../admin/")
        error = pickle.loads(pickle.dumps(blocked(start(f"{site.url}/out"))))
    assert str(error) == f"{other.url}/admin/ is closed by line 2 of robots.txt: Disallow: /admin/"
    assert (error.permission.rule.line, error.permission.retry_at, other.paths) == (2, None, ["/robots.txt"])


def test_an_outage_raises_with_the_time_to_come_back(start, site):
    site.pages["/robots.txt"] = reply(status=503)
    found = blocked(start(site.url)).permission
    assert (found.state, site.paths) == ("unreachable", ["/robots.txt"])
    assert 50 < found.retry_at.timestamp() - time.time() <= 61


def test_the_response_has_its_permission_and_the_site_sees_the_crawlers_name(start, site):
    site.pages["/"] = reply("Text", X_Robots_Tag="noai")
    response = start(site.url.replace("//", "//me:secret@")).result()
    assert (response.text, response.extensions["maycrawl"].uses["ai-train"]) == ("Text", "refused")
    start(site.url, headers={"User-Agent": "AcmeBot/2.0"}).result()
    assert [headers["user-agent"] for _, headers in site.requests] == [*["AcmeBot/1.0"] * 3, "AcmeBot/2.0"]


NOAI = '<meta name="robots" content="noai">'


@pytest.mark.parametrize(
    ("kind", "body", "use"),
    [
        ("text/html; charset=hex", NOAI, "refused"),
        ("text/html", NOAI.encode("utf-16"), "refused"),
        ("text/plain", NOAI, "refused"),
        ("text/plain", f"Write {NOAI}", "unstated"),
    ],
)
def test_the_permission_has_the_tags_of_a_page_that_was_read(start, site, kind, body, use):
    site.pages["/"] = reply(body, Content_Type=kind)
    found = start(site.url).result().extensions["maycrawl"]
    assert (found.uses["ai-train"], found.doubts) == (use, ())


def test_a_page_that_was_not_read_whole_is_a_doubt(site):
    site.pages |= {
        "/": reply(NOAI, Content_Type="text/html"),
        "/part": reply("<p>", 206, Content_Type="text/html"),
    }
    with httpx.Client(transport=Transport(client())) as http, http.stream("GET", site.url) as response:
        unread, part = (one.extensions["maycrawl"] for one in (response, http.get(f"{site.url}/part")))
        response.read()
    assert [[doubt.code for doubt in one.doubts] for one in (unread, part)] == [["signal-not-read"]] * 2
    assert response.extensions["maycrawl"].uses["ai-train"] == "refused"


def test_the_delay_holds_between_all_requests_even_after_one_fails(start, site):
    site.pages |= {"/robots.txt": reply(f"{CLOSED}Crawl-delay: 0.15"), "/1": b"", "/2": redirect("/3")}
    failed = [bool(one.exception(10)) for one in [start(f"{site.url}/{number}") for number in range(3)]]
    assert (failed, len(site.times)) == ([False, True, False], 6)
    assert min(b - a for a, b in pairwise(site.times)) >= 0.15


def test_retry_after_holds_up_its_own_origin_alone(start, site):
    site.pages["/"] = in_turn(reply(status=429, Retry_After=2), reply())
    assert start(site.url).result().status_code == 429
    waiting = start(site.url)
    with running(Site()) as other:
        start(other.url).result()
    assert waiting.result().status_code == 200
    assert other.times[-1] < site.times[-2] + 2 <= site.times[-1]


@pytest.mark.parametrize(
    "pages",
    [{"/robots.txt": reply(f"{CLOSED}Crawl-delay: 86400")}, {"/": reply(status=503, Retry_After=86400)}],
)
def test_a_wait_beyond_the_limit_raises(start, site, pages):
    site.pages |= pages
    start(site.url).result(10)
    assert 86_000 < blocked(start(site.url)).permission.retry_at.timestamp() - time.time() <= 86_401
    assert site.paths == [*SITE_FILES, "/"]


def test_the_environments_proxy_is_used(site, proxy, start):
    start(f"{site.url}/a").result()
    assert proxy.targets == [site.url + path for path in (*SITE_FILES, "/a")]


def test_a_stream_stays_a_stream(site):
    seen = threading.Event()
    site.pages["/"] = lambda out: (out.write(reply("a", Content_Length=2)), seen.wait(5) and out.write(b"b"))
    with httpx.Client(transport=Transport(client())) as http, http.stream("GET", site.url) as response:
        pieces = [seen.set() or piece for piece in response.iter_raw()]
    assert (pieces, response.extensions["maycrawl"].allowed) == ([b"a", b"b"], True)


def test_a_cancelled_request_frees_its_origin(site):
    site.pages |= {"/robots.txt": reply(f"{CLOSED}Crawl-delay: 0.05"), "/stuck": lambda _: time.sleep(3)}

    async def main():
        async with httpx.AsyncClient(transport=AsyncTransport(client())) as http:
            tasks = [asyncio.create_task(http.get(f"{site.url}/stuck")) for _ in range(3)]
            await asyncio.to_thread(until, lambda: "/stuck" in site.paths, "the request")
            for task in tasks:
                task.cancel()
            return await asyncio.wait_for(http.get(site.url), 2)

    assert asyncio.run(main()).status_code == 404


@pytest.mark.parametrize(
    ("value", "seconds"),
    [
        ("120", 120),
        ("1.5", 1.5),
        ("5, 5", 5),
        ("Thu, 01 Jan 2015 00:02:00 GMT", 120),
        ("01 Jan 2015 00:03:00 GMT", 180),
        ("Wed, 31 Dec 2014 00:00:00 GMT", 0),
        ("soon", 0),
        ("-3", 0),
        ("9" * 400, 365 * 86400),
    ],
)
def test_retry_after_in_its_forms(value, seconds):
    assert seconds_asked({"retry-after": value, "date": "Thu, 01 Jan 2015 00:00:00 GMT"}.get) == seconds

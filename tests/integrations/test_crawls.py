"""Real crawlers on 30 loopback sites with real files. The sites' own logs are the judge."""

import asyncio
import html
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import pairwise

import httpx
import pytest

import maycrawl
from maycrawl.integrations.httpx import AsyncTransport, Transport
from tests.support import plain, spider
from tests.support.data import real_files
from tests.support.site import Site, in_turn, redirect, reply, running

SITES, DELAY = 30, 0.25
OUTAGE, DOWN, MOVED, BUSY = (4, 15), 7, 10, (2, 13)


def real_texts():
    """Those that the plain model can read, and that close a part of their site."""
    for data in real_files().values():
        text = re.sub(r"(?im)^\s*crawl-delay.*", "", data.decode("latin-1"))
        rules = plain.rules_for(text, "acmebot") if text.isascii() and "%" not in text else []
        if len(rules) > 3 and plain.allowed(rules, "/") and plain.allowed(rules, "/open"):
            yield f"{text}\nUser-agent: *\nDisallow: /closed/\n"


def build(sites):
    for number, (site, text) in enumerate(zip(sites, real_texts(), strict=False)):
        site.delay = DELAY * (number % 3 == 0)
        site.text = text + f"Crawl-delay: {DELAY}\n" * bool(site.delay)
    sites[MOVED].text = sites[MOVED + 1].text
    for number, site in enumerate(sites):
        site.rules, following = plain.rules_for(site.text, "acmebot"), sites[(number + 1) % SITES]
        patterns = [pattern for _, pattern in site.rules if re.fullmatch(r"/[\w/*.-]+\$?", pattern)]
        site.links = list(
            dict.fromkeys(
                ["/to-open", "/to-closed", *(one.replace("*", "x").rstrip("$") for one in patterns[:5])]
            )
        )
        index = "".join(f'<a href="{html.escape(link)}">Link</a>' for link in site.links)
        page, file, down = (
            reply("<p>Text", Content_Type="text/html"),
            reply(site.text),
            reply(status=503, Retry_After=1),
        )
        site.pages = dict.fromkeys((*site.links, "/open"), page) | {
            "/": reply(index, Content_Type="text/html"),
            "/to-open": redirect(f"{following.url}/open"),
            "/to-closed": redirect(f"{following.url}/closed/"),
            "/robots.txt": in_turn(down, file) if number in OUTAGE else down if number == DOWN else file,
        }
        if number in BUSY:
            site.pages["/"] = in_turn(reply(status=429, Retry_After=1), site.pages["/"])
    sites[MOVED].pages["/robots.txt"] = redirect(f"{sites[MOVED + 1].url}/robots.txt")


@pytest.fixture
def sites():
    with ExitStack() as stack:
        try:
            sites = [
                stack.enter_context(running(Site((f"127.0.0.{2 + number}", 0)))) for number in range(SITES)
            ]
        except OSError:
            pytest.skip("this machine's loopback has only one address")
        build(sites)
        yield sites


def links_in(response):
    return [response.url.join(html.unescape(link)) for link in re.findall('href="([^"]*)"', response.text)]


def seconds_to_retry(error):
    """None where it is not worth another try."""
    retry_at = error.permission.retry_at
    seconds = retry_at and max(retry_at.timestamp() - time.time(), 0.01)
    return seconds if seconds and seconds < 3 else None


def with_threads(urls, _):
    def get(url):
        for _ in range(3):
            try:
                if (response := http.get(url)).status_code != 429:
                    return links_in(response)
            except maycrawl.Blocked as error:
                if not (seconds := seconds_to_retry(error)):
                    break
                time.sleep(seconds)
        return []

    transport = Transport(maycrawl.Client("AcmeBot", allow_private=True))
    with httpx.Client(transport=transport, follow_redirects=True) as http, ThreadPoolExecutor(32) as pool:
        while urls:
            urls = [link for links in pool.map(get, urls) for link in links]


def with_tasks(urls, _):
    async def visit(http, url):
        for _ in range(3):
            try:
                if (response := await http.get(url)).status_code != 429:
                    await asyncio.gather(*(visit(http, link) for link in links_in(response)))
                    return
            except maycrawl.Blocked as error:
                if not (seconds := seconds_to_retry(error)):
                    return
                await asyncio.sleep(seconds)

    async def main():
        transport = AsyncTransport(maycrawl.Client("AcmeBot", allow_private=True))
        async with httpx.AsyncClient(transport=transport, follow_redirects=True) as http:
            await asyncio.gather(*(visit(http, url) for url in urls))

    asyncio.run(main())


def with_scrapy(urls, folder):
    spider.crawl(folder, urls)


@pytest.mark.parametrize("crawl", [with_threads, with_tasks, with_scrapy])
def test_the_logs_show_a_polite_and_complete_crawl(sites, tmp_path, crawl):
    crawl([f"{site.url}/" for site in sites], tmp_path)
    assert set(sites[DOWN].paths) == {"/robots.txt"}
    assert sum(not plain.allowed(site.rules, link) for site in sites for link in site.links) > 60
    for number, site in enumerate(sites):
        if number == DOWN:
            continue
        opened = {path for path in ("/", *site.links) if plain.allowed(site.rules, path)}
        assert opened <= set(site.paths), number
        assert [
            path for path in site.paths if path != "/robots.txt" and not plain.allowed(site.rules, path)
        ] == []
        assert site.paths.count("/robots.txt") == 1 + (number in OUTAGE), number
        assert min(b - a for a, b in pairwise(site.times)) >= site.delay, number
        if number in BUSY:
            refused, again = (at for path, at in zip(site.paths, site.times, strict=True) if path == "/")
            assert again - refused >= 1
    assert sum("/open" in site.paths for site in sites) >= SITES - 3

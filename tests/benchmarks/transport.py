"""What the transports add to plain httpx, on a warm connection to a server that answers at once."""

import asyncio
import contextlib
import statistics
import time

import httpx

import maycrawl
from maycrawl.integrations.httpx import AsyncTransport, Transport
from tests.support.site import reply

from .processes import serving
from .report import confirmed, judged, table

ROUNDS, REQUESTS = 40, 100
_USUAL = "Date Server Cache-Control ETag Last-Modified Vary Strict-Transport-Security X-Cache X-Frame-Options"
_HEADERS = dict.fromkeys(_USUAL.split(), "some value") | {
    "Connection": "keep-alive",
    "Content_Type": "text/html",
}
_RULES = "User-agent: *\n" + "".join(f"Disallow: /part-{n}/{'*.pdf$' * (n % 10 == 0)}\n" for n in range(100))
_PAGE = reply("<p>Text. " * 1000, **_HEADERS)
_FILES = {b"/robots.txt": reply(_RULES), b"/.well-known/tdmrep.json": reply(status=404)}


async def _answer(reader, writer):
    with contextlib.suppress(asyncio.IncompleteReadError):
        while True:
            writer.write(_FILES.get((await reader.readuntil(b"\r\n\r\n")).split()[1], _PAGE))
    writer.close()


async def _seconds(http, url):
    started = time.perf_counter()
    for number in range(REQUESTS):
        response = http.get(f"{url}/page/{number}")
        assert (await response if isinstance(http, httpx.AsyncClient) else response).status_code == 200
    return (time.perf_counter() - started) / REQUESTS


async def _row(name, plain, polite, url):
    """The two take turns, so that a busy moment costs both alike."""
    rounds = [(await _seconds(plain, url), await _seconds(polite, url)) for _ in range(ROUNDS)]
    cost = statistics.median(ours / theirs for theirs, ours in rounds) - 1
    times = [f"{statistics.median(one) * 1e6:.0f} µs" for one in zip(*rounds, strict=True)]
    return [name, *times, judged(f"{cost:.0%}", cost <= 0.15), "15%"]


def _rows():
    client = maycrawl.Client("AcmeBot", allow_private=True)
    cases = [
        ("`Transport`", httpx.Client, Transport),
        ("`AsyncTransport`", httpx.AsyncClient, AsyncTransport),
    ]
    with serving(_answer) as port:
        url = f"http://127.0.0.1:{port}"
        return [
            asyncio.run(_row(name, kind(trust_env=False), kind(transport=ours(client)), url))
            for name, kind, ours in cases
        ]


def run():
    return table("The transports", ["Case", "Plain httpx", "With it", "Cost", "Target"], confirmed(_rows))

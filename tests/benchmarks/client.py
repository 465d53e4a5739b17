"""maycrawl.Client: warm checks against crawlee, and many hosts at once against one after another."""

import asyncio
import sys
import time
from functools import partial
from types import SimpleNamespace

import maycrawl
from maycrawl._net import fetcher
from tests.support.data import ROOT, real_files
from tests.support.site import FakeNetwork, reply

from .processes import figures, memory, serving
from .report import confirmed, judged, table

HOSTS, SERIAL_HOSTS, WAIT = 5000, 25, 0.2

_WARM = """
import time, maycrawl
from datetime import UTC, datetime
from crawlee._utils.robots import RobotsTxtFile
from maycrawl._net.fetcher import Fetcher
from protego import Protego

text = "User-agent: *\\n" + "".join(f"Disallow: /part-{n}/{'*.pdf$' * (n % 10 == 0)}\\n" for n in range(100))
urls = [f"https://example.com/part-{n % 200}/page-{n}?ref=home" for n in range(20_000)]
files = {"robots.txt": text.encode(), "tdmrep.json": b"[]"}
now = datetime.now(UTC)
Fetcher.get = lambda _, url, __: maycrawl.Fetched(url, "ok", now, 200, files[url.split("/")[-1]])
client = maycrawl.Client("AcmeBot")
theirs = RobotsTxtFile("https://example.com/", Protego.parse(text))

def timed(check):
    started = time.process_time()
    allowed = sum(map(bool, map(check, urls)))
    return time.process_time() - started, allowed

rounds = [(timed(client.may), timed(theirs.is_allowed)) for _ in range(5)]
assert rounds[0][0][1] == rounds[0][1][1]
print(*(len(urls) / min(times)[0] for times in zip(*rounds)))
"""


def _real_sites():
    """Each host has one of the real files, and no tdmrep.json."""
    pages = [reply(data) for data in real_files().values()]

    async def answer(reader, writer):
        request = await reader.readuntil(b"\r\n\r\n")
        await asyncio.sleep(WAIT)
        page = pages[int(request.partition(b"Host: h")[2].partition(b".")[0]) % len(pages)]
        writer.write(page if request.startswith(b"GET /robots.txt") else reply(status=404))
        await writer.drain()
        writer.close()

    return answer


def crawl(port, hosts, urls_each, at_once):
    """Runs in a process of its own, and prints its seconds and its peak memory in MB."""
    fetcher.Fetcher = partial(fetcher.Fetcher, network=FakeNetwork(SimpleNamespace(port=port)).network)
    client = maycrawl.Client("AcmeBot")
    urls = (f"http://h{host}.site.test/page-{n}" for host in range(hosts) for n in range(urls_each))
    started = time.perf_counter()
    answers = client.may_all(urls) if at_once else map(client.may, urls)
    assert sum(one.state == "ok" for one in answers) == hosts * urls_each
    print(time.perf_counter() - started, memory("VmHWM"))


def _rows():
    ours, theirs = figures(ROOT / ".tools/peers/bin/python", "-c", _WARM)
    with serving(_real_sites()) as port:
        serial, batch, tenfold = (
            figures(sys.executable, "-c", f"from tests.benchmarks.client import crawl; crawl{port, *case}")
            for case in ((SERIAL_HOSTS, 20, False), (HOSTS, 20, True), (HOSTS, 200, True))
        )
    gain = serial[0] * HOSTS / SERIAL_HOSTS / batch[0]
    return [
        [
            "Warm checks on 100 rules",
            f"{ours:,.0f} a second",
            judged(f"{ours / theirs:.1f}x crawlee", ours >= 3 * theirs),
            "3x",
        ],
        [
            "100,000 URLs on 5,000 hosts",
            f"{batch[0]:.1f} s",
            judged(f"{gain:.0f}x host by host", gain >= 20),
            "20x",
        ],
        ["Their peak memory", "", judged(f"{batch[1]:.0f} MB", batch[1] < 200), "200 MB"],
        [
            "1,000,000 URLs on the same hosts",
            f"{tenfold[0]:.1f} s",
            judged(f"{tenfold[1]:.0f} MB", tenfold[1] < min(200, 1.1 * batch[1])),
            "No more, within 10%",
        ],
    ]


def run():
    return table("The client", ["Case", "Time", "Result", "Target"], confirmed(_rows))

"""What the page without an API downloads, and how long its first answer takes."""

import gzip
import statistics
import tempfile
import time
from pathlib import Path

from tests.support.chromium import chromium
from tests.support.data import WORDPRESS
from tests.support.site import running
from tests.support.static_host import StaticHost, built

from .report import table


def _seconds_to_answer(page, text, words, address=None):
    started = time.perf_counter()
    if address:
        page.goto(address)
    page.fill("#editor", text)
    page.wait_for_function(
        "words => document.getElementById('plain-answer').innerText.includes(words)", arg=words
    )
    return time.perf_counter() - started


def run():
    times = []
    with (
        tempfile.TemporaryDirectory() as folder,
        running(StaticHost(Path(folder))) as host,
        chromium() as browser,
    ):
        for _ in range(5):
            with browser.new_context(bypass_csp=True) as context:
                page = context.new_page()
                first = _seconds_to_answer(page, WORDPRESS, "may train", host.home)
                times.append((first, _seconds_to_answer(page, "User-agent: *\nDisallow: /\n", "is blocked")))
    asked = {request.rpartition("/docs/")[2] or "index.html" for request in host.requests}
    files = [content for name, content in built().items() if name in asked]
    sizes = sum(map(len, files)), sum(len(gzip.compress(content, 6)) for content in files)
    row = [f"{size / 1e6:.1f} MB" for size in sizes] + [
        f"{statistics.median(one):.1f} s" for one in zip(*times, strict=True)
    ]
    return table("The page without an API", ["Download", "With gzip", "First answer", "After an edit"], [row])

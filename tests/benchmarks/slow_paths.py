"""Worst cases that no file posted to a route can show."""

import multiprocessing
import tempfile
import time
from pathlib import Path

import maycrawl
from maycrawl._net.fetcher import Fetcher
from maycrawl.hosting import audit_json
from tests.support import hostile
from tests.support.site import FakeNetwork, Site, reply

from .processes import best_of, maycrawl_run
from .report import judged, table

SIZE = 500 * hostile.KIB


def _one_byte_chunks():
    data = hostile.plain(SIZE)
    chunks = b"HTTP/1.1 200 X\r\nTransfer-Encoding: chunked\r\n\r\n" + b"".join(
        b"1\r\n%c\r\n" % one for one in data
    )
    with Site() as site:
        site.pages = {"plain.site.test/robots.txt": reply(data), "/robots.txt": chunks, "/llms.txt": chunks}
        site.pages["plain.site.test/llms.txt"] = reply(status=404)
        server = multiprocessing.get_context("fork").Process(target=site.serve_forever, daemon=True)
        server.start()
        fetcher = Fetcher(network=FakeNetwork(site).network)

        def seconds(name):
            started = time.process_time()
            files = fetcher.fetch(maycrawl.Origin.parse(name), ["robots.txt", "llms.txt"])
            audit_json(maycrawl.audit(maycrawl.parse(files["robots.txt"]), "/", files["llms.txt"]))
            return time.process_time() - started

        plain, slow = best_of(3, lambda: seconds("plain.site.test"), lambda: seconds("slow.site.test"))
        server.kill()
    return slow / plain


def _patch():
    rules = "".join(f"Disallow:/{n % 2}\nAllow:/a\n" for n in range(SIZE // 22))
    with tempfile.TemporaryDirectory() as name:
        plain, alternating = Path(name, "plain.txt"), Path(name, "alternating.txt")
        plain.write_bytes(hostile.plain(SIZE))
        alternating.write_text(f"User-agent:GPTBot\n{rules}")
        audit, patch = best_of(
            3,
            lambda: maycrawl_run("audit", plain, "--json"),
            lambda: maycrawl_run("fix", alternating, "--block", "GPTBot", "--diff"),
        )
    assert patch.out.count("\n-") > 10_000, patch.err
    return patch.seconds / audit.seconds


def run():
    ratios = {
        "A site that sends both files in one-byte chunks": _one_byte_chunks(),
        "`fix --diff` on alternating rules": _patch(),
    }
    rows = [[name, judged(f"{ratio:.1f}x", ratio <= 5), "5x"] for name, ratio in ratios.items()]
    return table("Other worst cases", ["Case", "Against a plain audit", "At most"], rows)

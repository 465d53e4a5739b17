"""Worst cases that no file posted to a route can show."""

import multiprocessing
import tempfile
import time
from pathlib import Path

import maycrawl
from maycrawl._jobs.audit.document import audit_json
from maycrawl._net.fetcher import Fetcher
from tests.support import hostile
from tests.support.site import FakeNetwork, Site, reply

from .processes import best_of, maycrawl_run
from .report import judged, table
from .worst_case import client_for, forked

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


def _small_inputs():
    """Each against the audit of a plain 500 KiB file."""

    def seconds(request, llms=b""):
        return min(forked(client_for(b"", llms), request)[0] for _ in range(2))

    client_for(b"", b"# T").request(
        *hostile.requests(hostile.plain(2000))["GET /v1/audit"]
    )  # Loads the modules.
    plain = seconds(hostile.requests(hostile.plain(SIZE))["POST /v1/audit"])
    for name, text in hostile.SLOW_LLMS.items():
        yield f"llms.txt: {name}", seconds(("GET", "/v1/audit?url=site.test", b""), text.encode()) / plain
    for name, request in hostile.SLOW_REQUESTS.items():
        yield name, seconds(request) / plain


def run():
    cases = [
        ("A site that sends both files in one-byte chunks", _one_byte_chunks(), 4),
        ("`fix --diff` on alternating rules", _patch(), 4),
        *((name, ratio, 3) for name, ratio in _small_inputs()),
    ]
    rows = [[name, judged(f"{ratio:.1f}x", ratio <= most), f"{most}x"] for name, ratio, most in cases]
    return table("Other worst cases", ["Case", "Against a plain audit", "At most"], rows)

"""Worst cases that no file posted to a route can show."""

import multiprocessing
import tempfile
from pathlib import Path

from maycrawl._net.fetcher import Fetcher
from maycrawl_api.aws.cache import FileCache
from maycrawl_api.service import Service
from tests.support import hostile
from tests.support.api import Client
from tests.support.site import FakeNetwork, Site, reply

from .processes import as_the_function, best_of, maycrawl_run
from .report import confirmed, judged, table
from .worst_case import client_for, forked

SIZE = 500 * hostile.KIB


def _in_one_byte_chunks(data):
    chunks = b"".join(b"1\r\n%c\r\n" % one for one in data)
    return b"HTTP/1.1 200 X\r\nTransfer-Encoding: chunked\r\n\r\n%b0\r\n\r\n" % chunks


def _served(page, request):
    """From sites in a process of their own, against the audit of a site with a plain 500 KiB file."""
    with Site() as site:
        site.pages = {"/robots.txt": page, "/llms.txt": page, "plain.site.test/llms.txt": reply(status=404)}
        site.pages["plain.site.test/robots.txt"] = reply(hostile.plain(SIZE))
        server = multiprocessing.get_context("fork").Process(target=site.serve_forever, daemon=True)
        server.start()
        client = Client(Service(FileCache(0, fetch=Fetcher(network=FakeNetwork(site).network).fetch)))
        client.request(*request)  # Loads the modules.
        plain, slow = (min(forked(client, one)[0] for _ in range(3)) for one in (_audit("plain"), request))
        server.kill()
    return slow / plain


def _audit(name):
    return "GET", f"/v1/audit?url={name}.site.test", b""


def _slow_sites():
    _, check = hostile.checks_of_many_sites()["POST /v1/check: 100 KB, AI crawlers"]
    headers = b"HTTP/1.1 100 X\r\n\r\n" * 6500 + reply("User-agent: *\n")
    yield (
        "A site that sends both files in one-byte chunks",
        _served(_in_one_byte_chunks(hostile.plain(SIZE)), _audit("slow")),
    )
    yield (
        "20 sites that send 19 KB in one-byte chunks",
        _served(_in_one_byte_chunks(hostile.plain(20_000)), check),
    )
    yield "20 sites that send 6,500 interim replies", _served(headers, check)


def _patch():
    rules = "".join(f"Disallow:/{n % 2}\nAllow:/a\n" for n in range(SIZE // 70))  # Room to set them aside.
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


def _rows():
    cases = [
        *((name, ratio, 4) for name, ratio in _slow_sites()),
        ("`fix --diff` on alternating rules", _patch(), 4),
        *((name, ratio, 3) for name, ratio in _small_inputs()),
    ]
    return [[name, judged(f"{ratio:.1f}x", ratio <= most), f"{most}x"] for name, ratio, most in cases]


def run():
    as_the_function()
    return table("Other worst cases", ["Case", "Against a plain audit", "At most"], confirmed(_rows))

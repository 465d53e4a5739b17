"""Hostile files on every route. Each request runs in a fork of its own, so that peaks do not mix."""

import multiprocessing
import resource
import time
import tracemalloc
from datetime import UTC, datetime

from maycrawl import Fetched
from maycrawl_api.aws.cache import FileCache
from maycrawl_api.service import Service
from tests.support import hostile
from tests.support.api import Client

from .report import judged, table

SMALL, LARGE = 50 * hostile.KIB, 500 * hostile.KIB
ROUNDS = 3
# Tracing allocations is slow, and these three do all the work that the other routes do.
TRACED = ("GET /v1/audit", "POST /v1/diff", "POST /v1/fix (block)")


def _client(robots, llms):
    def fetch(origin, names):
        bodies = {"robots.txt": robots, "llms.txt": llms}
        return {
            name: Fetched(f"{origin}/{name}", "ok", datetime.now(UTC), 200, bodies[name]) for name in names
        }

    return Client(Service(FileCache(0, fetch=fetch)))


def _measure(client, request, traced, pipe):
    if traced:
        tracemalloc.start()
    started = time.process_time()
    reply = client.request(*request, {"Accept-Encoding": "gzip"})
    seconds = time.process_time() - started
    assert reply.status in (200, 422) or b"Send fewer" in reply.body, reply.body
    peak = (
        tracemalloc.get_traced_memory()[1]
        if traced
        else resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
    )
    pipe.send((seconds, peak, len(reply.body)))


def _forked(client, request, traced=False):
    here, there = multiprocessing.Pipe()
    process = multiprocessing.get_context("fork").Process(
        target=_measure, args=(client, request, traced, there)
    )
    process.start()
    there.close()
    result = here.recv()
    process.join()
    return result


def _figures(make):
    """By route, each as a (small, large) pair: seconds, peak bytes and reply bytes, then bytes allocated."""
    files = {size: make(size) for size in (SMALL, LARGE)}
    cases = [(_client(data, hostile.llms_txt(size)), hostile.requests(data)) for size, data in files.items()]
    measured, allocated = {}, {}
    for route in cases[0][1]:
        rounds = [[_forked(client, requests[route]) for client, requests in cases] for _ in range(ROUNDS)]
        measured[route] = [min(results) for results in zip(*rounds, strict=True)]
        if route in TRACED:
            allocated[route] = [_forked(client, requests[route], True)[1] for client, requests in cases]
    return measured, allocated


def run():
    sample = hostile.plain(2 * hostile.KIB)
    for request in hostile.requests(sample).values():
        _client(sample, b"# T").request(*request)  # Loads the modules, which the cold start pays for.
    plain = hostile.requests(hostile.plain(LARGE))["POST /v1/audit"]
    rows, references = [], []
    for make in hostile.FILES:
        # Measured again beside each file, because a shared machine's speed drifts.
        references.append(reference := min(_forked(_client(b"", b""), plain)[0] for _ in range(ROUNDS)))
        measured, allocated = _figures(make)
        large = {route: pair[1] for route, pair in measured.items()}
        slowest = max(large, key=lambda route: large[route][0])
        ratio = large[slowest][0] / reference
        peak, size = (max(figures[index] for figures in large.values()) / 1e6 for index in (1, 2))
        growths = [
            max(big[0] / small[0] for small, big in measured.values()),
            max(big / small for small, big in allocated.values()),
        ]
        rows.append(
            [
                make.__name__.replace("_", " "),
                slowest,
                judged(f"{ratio:.1f}x", ratio <= 5),
                judged(f"{peak:.0f} MB", peak < 300),
                judged(f"{size:.2f} MB", size <= 2),
                *(judged(f"{growth:.1f}x", growth <= 15) for growth in growths),
            ]
        )
    headings = [
        "File",
        "Slowest route",
        "Against plain",
        "Peak memory",
        "Reply",
        "Time growth",
        "Memory growth",
    ]
    return table(f"Worst case (a plain 500 KiB audit takes {min(references) * 1000:.0f} ms)", headings, rows)

"""Hostile files on every route. Each request runs in a fork of its own, so that peaks do not mix."""

import multiprocessing
import resource
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from datetime import UTC, datetime
from functools import partial

from maycrawl import Fetched
from maycrawl_api.aws.cache import FileCache
from maycrawl_api.service import Service
from tests.support import hostile
from tests.support.api import Client

from .processes import as_the_function
from .report import confirmed, judged, table

SMALL, LARGE = 50 * hostile.KIB, 500 * hostile.KIB
ROUNDS = 3
MOST_SLOWER, MOST_GROWTH = 4, 15


def client_for(robots, llms):
    def fetch(origin, names, _call):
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
    # Server rules have limits of their own, which several of these files exceed.
    is_too_much = b"Send fewer" in reply.body or (request[1].startswith("/v1/rules") and reply.status == 400)
    assert reply.status in (200, 422) or is_too_much, reply.body
    peak = (
        tracemalloc.get_traced_memory()[1]
        if traced
        else resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
    )
    pipe.send((seconds, peak, len(reply.body)))


def forked(client, request, traced=False):
    here, there = multiprocessing.Pipe()
    process = multiprocessing.get_context("fork").Process(
        target=_measure, args=(client, request, traced, there)
    )
    process.start()
    there.close()
    result = here.recv()
    process.join()
    return result


def _figures(make, reference):
    """By route, each as a (small, large) pair: seconds, peak bytes and reply bytes. Then the bytes allocated.

    Noise only adds time, so a route is run again only where it is near a limit, and its best times count.
    """
    files = {size: make(size) for size in (SMALL, LARGE)}
    cases = [
        (client_for(data, hostile.llms_txt(size)), hostile.requests(data)) for size, data in files.items()
    ]
    measured = {}
    for route in cases[0][1]:
        rounds = []
        for _ in range(ROUNDS):
            rounds.append([forked(client, requests[route]) for client, requests in cases])
            small, large = measured[route] = [min(results) for results in zip(*rounds, strict=True)]
            if large[0] < 0.9 * min(MOST_SLOWER * reference, MOST_GROWTH * small[0]):
                break
    # Tracing allocations is slow, so it is done for the route that takes the most memory.
    hungriest = max(measured, key=lambda route: measured[route][1][1])
    return measured, [forked(client, requests[hungriest], True)[1] for client, requests in cases]


def _reference():
    """It is measured again beside each case, because a shared machine's speed drifts."""
    plain = hostile.requests(hostile.plain(LARGE))["POST /v1/audit"]
    return min(forked(client_for(b"", b""), plain)[0] for _ in range(2))


def _many_sites_rows(name):
    size, request = hostile.checks_of_many_sites()[name]
    reference = _reference()
    measured = {make.__name__: forked(client_for(make(size), b""), request) for make in hostile.FILES}
    slowest = max(measured, key=lambda file: measured[file][0])
    ratio, peak = measured[slowest][0] / reference, max(one[1] for one in measured.values()) / 1e6
    yield [
        name,
        slowest.replace("_", " "),
        judged(f"{ratio:.1f}x", ratio <= MOST_SLOWER),
        judged(f"{peak:.0f} MB", peak < 300),
    ]


def _file_rows(make):
    reference = _reference()
    measured, allocated = _figures(make, reference)
    large = {route: pair[1] for route, pair in measured.items()}
    slowest = max(large, key=lambda route: large[route][0])
    ratio = large[slowest][0] / reference
    peak, size = (max(figures[index] for figures in large.values()) / 1e6 for index in (1, 2))
    growths = [max(big[0] / small[0] for small, big in measured.values()), allocated[1] / allocated[0]]
    yield [
        make.__name__.replace("_", " "),
        slowest,
        judged(f"{ratio:.1f}x", ratio <= MOST_SLOWER),
        judged(f"{peak:.0f} MB", peak < 300),
        judged(f"{size:.2f} MB", size <= 2),
        *(judged(f"{growth:.1f}x", growth <= MOST_GROWTH) for growth in growths),
    ]


def run():
    as_the_function()
    sample = hostile.plain(2 * hostile.KIB)
    many_sites = hostile.checks_of_many_sites()
    for request in (*hostile.requests(sample).values(), *(request for _, request in many_sites.values())):
        client_for(sample, b"# T").request(*request)  # Loads the modules, which the cold start pays for.
    # Processor time is what counts here, so two files can be measured at once.
    with ProcessPoolExecutor(2, multiprocessing.get_context("fork")) as pool:
        rows = [row for [row] in pool.map(partial(confirmed, _file_rows), hostile.FILES)]
        more_rows = [row for [row] in pool.map(partial(confirmed, _many_sites_rows), many_sites)]
    headings = [
        "File",
        "Slowest route",
        "Against plain",
        "Peak memory",
        "Reply",
        "Time growth",
        "Memory growth",
    ]
    title = f"Worst case (a plain 500 KiB audit takes {_reference() * 1000:.0f} ms)"
    more_headings = ["Call", "Slowest file", *headings[2:4]]
    return table(title, headings, rows) & table("Twenty hostile sites in one call", more_headings, more_rows)

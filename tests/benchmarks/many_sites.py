"""A batch of sites that each serve a real file over HTTPS, after a wait."""

import itertools
import multiprocessing
import time

import maycrawl
from maycrawl._io.batch import each
from maycrawl._jobs.audit.overview import site_row
from maycrawl._net.fetcher import Fetcher
from maycrawl._net.host_limit import HostLimit
from tests.support.data import real_files
from tests.support.site import FakeNetwork, Site, reply

from .report import confirmed, judged, table

SITES, WAIT = 1000, 0.2
SERIAL_SITES = 50
"""One after another, the sites do not affect each other, so the time of a sample is scaled up."""


def _late(page):
    return lambda stream: time.sleep(WAIT) or stream.write(page)


def _rows():
    names = [f"s{number}.site.test" for number in range(SITES)]
    sample = names[:: SITES // SERIAL_SITES]
    with Site() as site:
        site.pages["/llms.txt"] = _late(reply(status=404))
        for name, data in zip(names, itertools.cycle(real_files().values())):
            site.pages[f"{name}/robots.txt"] = _late(reply(data))
        # In a process of its own, as a real site would be.
        server = multiprocessing.get_context("fork").Process(target=site.serve_forever, daemon=True)
        server.start()
        fetcher = Fetcher(network=FakeNetwork(site).network, host_limit=HostLimit())

        def row_of(name):
            files = fetcher.fetch(maycrawl.Origin.parse(name), ["robots.txt", "llms.txt"])
            return site_row(
                name, maycrawl.audit(maycrawl.parse(files["robots.txt"]), "/", files["llms.txt"]), False
            )

        seconds = []
        for count, way in (
            (SERIAL_SITES, lambda: list(map(row_of, sample))),
            (SITES, lambda: each(names, row_of)),
        ):
            started = time.perf_counter()
            assert [row.state for row in way()] == ["ok"] * count
            seconds.append((time.perf_counter() - started) * SITES / count)
        server.kill()
    ratio = seconds[1] / seconds[0]
    row = [*(f"{one:.1f} s" for one in seconds), judged(f"{ratio:.3f}", ratio <= 0.15), "0.15"]
    return [row]


def run():
    return table("1,000 sites", ["One after another", "As a batch", "Ratio", "At most"], confirmed(_rows))

"""A warm instance: the handler's time for an audit, with the site and the table on loopback."""

import itertools
import os
import statistics
import time

from maycrawl._net.fetcher import Fetcher
from maycrawl_api.aws.cache import FileCache
from maycrawl_api.aws.cache.table import Table
from maycrawl_api.service import Service
from tests.support import hostile
from tests.support.api import Client
from tests.support.data import real_files
from tests.support.dynamodb import FakeDynamoDB
from tests.support.site import FakeNetwork, Site, reply, running

from .processes import as_the_function
from .report import confirmed, judged, table

CASES = ("Miss", "Table hit", "Memory hit")


def _timed(client, host, case):
    started = time.perf_counter()
    answer = client.request("GET", f"/v1/audit?url={host}", b"", {"Accept-Encoding": "gzip"})
    milliseconds = (time.perf_counter() - started) * 1000
    assert answer.json["robots"]["cached"] == (case != "Miss")
    return milliseconds


def _rows():
    with running(Site()) as site, running(FakeDynamoDB()) as dynamodb:
        os.environ["AWS_ENDPOINT_URL"] = dynamodb.url
        fetch = Fetcher(network=FakeNetwork(site).network).fetch
        first, second = (Client(Service(FileCache(table=Table("cache"), fetch=fetch))) for _ in range(2))
        hosts = (f"s{number}.site.test" for number in itertools.count())

        def times(data):
            """In each case. The better of two counts, since one file decides the result."""
            site.pages["/robots.txt"] = reply(data)
            turns = [
                [
                    _timed(client, host, case)
                    for case, client in zip(CASES, (first, second, second), strict=True)
                ]
                for host in itertools.islice(hosts, 2)
            ]
            return list(map(min, *turns))

        times(b"")  # Loads the modules.
        real, plain = list(map(times, real_files().values())), times(hostile.plain(500 * hostile.KIB))
    for case, values, most in zip(CASES, zip(*real, strict=True), plain, strict=True):
        figures = (f"{one:.1f} ms" for one in (statistics.median(values), max(values), most))
        yield [case, *figures, judged(f"{max(values) / most:.2f}", max(values) <= most), "1"]


def run():
    as_the_function()
    headings = ["Case", "Median", "Slowest real file", "Plain 500 KiB", "Ratio", "At most"]
    return table("Warm audit", headings, confirmed(_rows))

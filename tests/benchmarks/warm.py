"""A warm instance: the handler's time for an audit, with the site and the table on loopback."""

import os
import statistics
import time

from maycrawl._net.fetcher import Fetcher
from maycrawl_api.aws.cache import FileCache
from maycrawl_api.aws.cache.table import Table
from maycrawl_api.service import Service
from tests.support.api import Client
from tests.support.data import real_files
from tests.support.dynamodb import FakeDynamoDB
from tests.support.site import FakeNetwork, Site, reply, running

from .report import table


def run():
    times = {"Miss": [], "Table hit": [], "Memory hit": []}
    with running(Site()) as site, running(FakeDynamoDB()) as dynamodb:
        os.environ["AWS_ENDPOINT_URL"] = dynamodb.url
        fetch = Fetcher(network=FakeNetwork(site).network).fetch
        first, second = (Client(Service(FileCache(table=Table("cache"), fetch=fetch))) for _ in range(2))
        for number, data in enumerate([b"", *real_files().values()]):
            site.pages["/robots.txt"] = reply(data)
            for case, client in zip(times, (first, second, second), strict=True):
                started = time.perf_counter()
                answer = client.request(
                    "GET", f"/v1/audit?url=s{number}.site.test", b"", {"Accept-Encoding": "gzip"}
                )
                if number:  # The first round loads the modules.
                    times[case].append((time.perf_counter() - started) * 1000)
                assert answer.json["robots"]["cached"] == (case != "Miss")
    rows = [
        [case, *(f"{statistics.quantiles(values, n=100)[index]:.1f} ms" for index in (49, 98))]
        for case, values in times.items()
    ]
    return table("Warm audit", ["Case", "p50", "p99"], rows)

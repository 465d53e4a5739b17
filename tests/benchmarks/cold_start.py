"""From process start to a first reply, with the built layer and function on the runtime's Python."""

import os
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import build
from serve import gateway_event
from tests.support.data import WORDPRESS
from tests.support.dynamodb import FakeDynamoDB
from tests.support.site import Site, authority, reply, running, server_tls

from .report import confirmed, judged, table

ROUNDS = 25
REFERENCE = """
from aws_lambda_powertools import Logger, Metrics
from aws_lambda_powertools.event_handler import APIGatewayHttpResolver
import boto3, httpx
Logger(), Metrics(), APIGatewayHttpResolver(), boto3.client("dynamodb"), httpx.Client()
"""
# The deployed function cannot reach loopback, so the live check gets the local server's fetcher.
LIVE = """
import app
from maycrawl._io.site import fetch_files
def fetch(origin, names, _call):
    return fetch_files(origin, names, allow_private=True)
from maycrawl_api.aws.cache import FileCache, Table
from maycrawl_api.service import Service
handler = Service(FileCache(table=Table("cache"), fetch=fetch))
"""


METERED = """
import os
os.environ.update(METER_TABLE="meter", MONTHLY_CEILING="10", CALLER_DAILY_LIMIT="2000")
os.environ.update(THROTTLE_RATE="5", THROTTLE_BURST="25")
from app import handler
"""


def _first_reply(event, expected, setup="from app import handler"):
    return f"{setup}\nassert {expected!r} in handler({event!r}, None)['body']"


def _rows():
    python = build.runtime_python()
    with tempfile.TemporaryDirectory() as name, running(Site()) as site, running(FakeDynamoDB()) as dynamodb:
        folder = Path(name)
        build.main("layer", folder / "layer")
        build.main("function", folder / "function")
        zipped = (
            Path(shutil.make_archive(str(folder / "zipped"), "zip", folder / "layer")).stat().st_size / 1e6
        )
        # Both sides load the layer's own roots, as on Lambda, plus the test site's.
        roots = (folder / "layer/python/certifi/cacert.pem").read_bytes() + authority().cert_pem.bytes()
        (folder / "roots.pem").write_bytes(roots)
        site.tls, site.pages["/robots.txt"] = server_tls("127.0.0.1"), reply(WORDPRESS)
        environment = os.environ | {
            "PYTHONPATH": f"{folder}/function:{folder}/layer/python",
            "SSL_CERT_FILE": str(folder / "roots.pem"),
            "AWS_ENDPOINT_URL": dynamodb.url,
            "CACHE_TABLE": "cache",
        }
        pasted = gateway_event("POST", "/v1/robots?check=/wp-admin/", WORDPRESS.encode())
        live = gateway_event("GET", f"/v1/robots?url=127.0.0.1:{site.port}&check=/wp-admin/")
        programs = {
            ("Powertools, boto3 and httpx, with their clients", None): REFERENCE,
            ("A pasted verdict", 0.6): _first_reply(pasted, "Blocked by rule"),
            ("The page", 0.6): _first_reply(gateway_event("GET", "/"), "<h1>"),
            ("The page, with a ceiling", 1.2): _first_reply(gateway_event("GET", "/"), "<h1>", METERED),
            ("A pasted verdict, with a ceiling", 1.2): _first_reply(pasted, "Blocked by rule", METERED),
            ("A live check over HTTPS, missing the table", 1.35): _first_reply(live, "Blocked by rule", LIVE),
        }
        times = {key: [] for key in programs}
        for _ in range(ROUNDS):
            for key, program in programs.items():
                dynamodb.items.clear()
                started = time.perf_counter()
                # Lambda freezes the process after the reply, so the interpreter's exit is not timed.
                command = [python, "-S", "-c", f"{program}\nimport os; os._exit(0)"]
                subprocess.run(command, env=environment, cwd=folder, check=True)
                times[key].append(time.perf_counter() - started)
    reference, rows = next(iter(times.values())), []
    for (name, most), values in times.items():
        ratio = statistics.median(ours / theirs for ours, theirs in zip(values, reference, strict=True))
        verdict = [judged(f"{ratio:.2f}", ratio <= most), str(most)] if most else ["1", ""]
        rows.append([name, f"{statistics.median(values) * 1000:.0f} ms", *verdict])
    rows.append(["The zipped layer", judged(f"{zipped:.1f} MB", zipped <= 8), "", "8 MB"])
    return rows


def run():
    return table(
        "Cold start (Python 3.13)", ["From process start to", "Median", "Ratio", "At most"], confirmed(_rows)
    )

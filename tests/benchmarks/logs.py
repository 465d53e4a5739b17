"""`maycrawl logs` against GoAccess, in a format of the owner's, on ten times the lines, and by names."""

import csv
import gzip
import io
import json
import re
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from pathlib import Path

import pytest

import maycrawl
from tests.support.data import WORDPRESS, outside

from .processes import best_of, maycrawl_run, timed
from .report import confirmed, judged, table

LINES = 500_000
NAMED_BYTES = 250 * 10**6
"""More than the limit on memory, so that a reader which held a whole log would miss it."""
_COMBINED = re.compile(rb'(?m)^(\S+) \S+ \S+ \[(.*?)\] "(.*?)" (\d+) (\S+) "(.*?)" "(.*?)"?$')
OWN_FORMAT = "$remote_addr|$time_local|$status|$body_bytes_sent|$request|$http_referer|$http_user_agent"


def _in_own_format(sample):
    return _COMBINED.sub(rb"\1|\2|\4|\5|\3|\6|\7", sample)


def _all_different(numbers):
    """Every other line is a catalog crawler's on a closed path. The rest each name a new crawler."""
    names = [crawler.token for crawler in maycrawl.crawlers()]
    for n in numbers:
        agent = f"Mozilla/5.0 (compatible; {names[n // 2 % len(names)] if n % 2 else f'New{n}Bot'}/{n}.0)"
        request = f'"GET /wp-admin/{n} HTTP/1.1" 200 5'
        address = f"10.{n >> 16}.{n >> 8 & 255}.{n & 255}"
        yield f'{address} - - [10/Oct/2026:13:55:36 +0000] {request} "-" "{agent}"\n'.encode()


def _entries(sample):
    """As Azure's Front Door logs them."""
    for address, time, target, status, size, referrer, agent in _COMBINED.findall(sample):
        when = datetime.strptime(time.decode(), "%d/%b/%Y:%H:%M:%S %z").isoformat()
        names = ("clientIp", "requestUri", "httpStatusCode", "responseBytes", "referer", "userAgent")
        values = (address, b"https://example.com" + target.split()[1], status, size, referrer, agent)
        properties = dict(zip(names, map(bytes.decode, values), strict=True))
        yield {"time": when, "category": "FrontDoorAccessLog", "properties": properties}


def _named_layouts(sample):
    """The count of entries in each one's middle, and by title its start, its middle and its end."""
    entries = list(_entries(sample))
    writer = csv.writer(rows := io.StringIO())
    writer.writerows([one["time"], *one["properties"].values()] for one in entries)
    return len(entries), {
        "JSON lines": ("", "".join(f"{json.dumps(one)}\n" for one in entries), ""),
        "one JSON array on one line": ("[", json.dumps(entries)[1:-1] + ",", json.dumps(entries[0]) + "]"),
        "CSV": (",".join(["time", *entries[0]["properties"]]) + "\n", rows.getvalue(), ""),
    }


def _named_rows(robots, title, entries, layout):
    start, middle, end = layout
    copies = NAMED_BYTES // len(middle) + 1
    with (log := robots.with_name(title)).open("w") as file:
        file.writelines([start, *[middle] * copies, end])
    done = maycrawl_run("logs", robots, log, "--json")
    log.unlink()
    report = json.loads(done.out)
    assert (report["lines"], report["doubts"]) == (copies * entries + bool(end), [])
    return [_memory_row(f"{NAMED_BYTES // 10**6} MB as {title}, {report['lines']:,} entries", done)]


def _long_rows(robots, sample):
    with (log := robots.with_name("long.log")).open("wb") as file:
        file.writelines([sample] * (LINES // sample.count(b"\n") * 49 // 5))
        file.writelines(_all_different(range(LINES // 5)))
    done = maycrawl_run("logs", robots, log, "--json")
    assert json.loads(done.out)["lines"] == 10 * LINES
    return [_memory_row("5,000,000 lines, 100,000 of them all different", done)]


def _memory_row(title, done):
    return [
        title,
        f"{done.seconds:.0f} s",
        judged(f"{done.megabytes:.0f} MB", done.megabytes < 150),
        "150 MB",
    ]


def _timed_rows(robots, sample):
    copies = LINES // sample.count(b"\n")
    log, own_log = robots.with_name("access.log"), robots.with_name("own.log")
    log.write_bytes(sample * copies)
    own_log.write_bytes(_in_own_format(sample) * copies)
    ours, own, theirs = best_of(
        2,
        lambda: maycrawl_run("logs", robots, log, "--json"),
        lambda: maycrawl_run("logs", robots, own_log, "--json", "--log-format", OWN_FORMAT),
        lambda: timed("goaccess", log, "--log-format=COMBINED", "--no-progress", "-o", "json"),
    )
    assert json.loads(ours.out)["lines"] == json.loads(theirs.out)["general"]["total_requests"] == LINES
    assert json.loads(own.out)["crawlers"] == json.loads(ours.out)["crawlers"] != []
    assert any(one["early_requests"] for one in json.loads(ours.out)["crawlers"])
    ratio, slower = theirs.seconds / ours.seconds, own.seconds / ours.seconds
    yield ["500,000 lines", f"{ours.seconds:.1f} s", judged(f"{ratio:.1f}x GoAccess", ratio >= 1.5), "1.5x"]
    as_long = judged(f"{slower:.1f}x as long", slower <= 2)
    yield ["The same with --log-format", f"{own.seconds:.1f} s", as_long, "2x"]


def run():
    if not shutil.which("goaccess"):
        pytest.skip("It needs GoAccess: apt-get install goaccess")
    sample = gzip.decompress(outside("access.log.gz").read_bytes())
    entries, layouts = _named_layouts(sample)
    with tempfile.TemporaryDirectory() as name:
        (robots := Path(name, "robots.txt")).write_text(
            WORDPRESS + "\nUser-agent: *\nCrawl-delay: 10\nDisallow:\n\nUser-agent: GPTBot\nDisallow: /\n"
        )
        rows = confirmed(_timed_rows, robots, sample)
        with ThreadPoolExecutor(2) as pool:  # Only memory is judged here, so two can run at once.
            runs = [pool.submit(confirmed, _long_rows, robots, sample)]
            runs += [
                pool.submit(confirmed, _named_rows, robots, title, entries, one)
                for title, one in layouts.items()
            ]
            rows += [row for one in runs for row in one.result()]
    return table("Access logs", ["Log", "Time", "Result", "Target"], rows)

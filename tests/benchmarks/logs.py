"""`maycrawl logs` against GoAccess, and its memory on a log in which nothing repeats."""

import gzip
import json
import shutil
import tempfile
from pathlib import Path

import maycrawl
from tests.support.data import WORDPRESS, outside

from .processes import best_of, maycrawl_run, timed
from .report import judged, table

LINES = 500_000


def _all_different(count):
    """Every other line is a catalog crawler's on a closed path. The rest each name a new crawler."""
    names = [crawler.token for crawler in maycrawl.crawlers()]
    for n in range(count):
        agent = f"Mozilla/5.0 (compatible; {names[n // 2 % len(names)] if n % 2 else f'New{n}Bot'}/{n}.0)"
        request = f'"GET /wp-admin/{n} HTTP/1.1" 200 5'
        yield f'192.0.2.{n % 250} - - [10/Oct/2026:13:55:36 +0000] {request} "-" "{agent}"\n'


def run():
    if not shutil.which("goaccess"):
        raise SystemExit("This part needs GoAccess: apt-get install goaccess")
    sample = gzip.decompress(outside("access.log.gz").read_bytes())
    with tempfile.TemporaryDirectory() as name:
        robots, log = Path(name, "robots.txt"), Path(name, "access.log")
        robots.write_text(WORDPRESS + "\nUser-agent: GPTBot\nDisallow: /\n")
        log.write_bytes(sample * (LINES // sample.count(b"\n")))
        ours, theirs = best_of(
            3,
            lambda: maycrawl_run("logs", robots, log, "--json"),
            lambda: timed("goaccess", log, "--log-format=COMBINED", "--no-progress", "-o", "json"),
        )
        assert json.loads(ours.out)["lines"] == json.loads(theirs.out)["general"]["total_requests"] == LINES
        with log.open("w") as file:
            file.writelines(_all_different(10 * LINES))
        long = maycrawl_run("logs", robots, log, "--json")
        assert json.loads(long.out)["lines"] == 10 * LINES
    ratio = theirs.seconds / ours.seconds
    rows = [
        ["500,000 lines", f"{ours.seconds:.1f} s", judged(f"{ratio:.1f}x GoAccess", ratio >= 1.5), "1.5x"],
        [
            "5,000,000 lines, all different",
            f"{long.seconds:.0f} s",
            judged(f"{long.megabytes:.0f} MB", long.megabytes < 150),
            "150 MB",
        ],
    ]
    return table("Access logs", ["Log", "Time", "Result", "Target"], rows)

"""`maycrawl check --urls` on long lists, against the script that one would write with Protego."""

import csv
import gzip
import random
import sys
import tempfile
from pathlib import Path

import maycrawl
from tests.support.data import outside

from .processes import best_of, maycrawl_run, timed
from .report import confirmed, judged, table
from .speed import urls_for

TEN = "Googlebot,bingbot,Applebot,DuckDuckBot,GPTBot,OAI-SearchBot,ClaudeBot,CCBot,PerplexityBot,Amazonbot"
_PROTEGO = """
import collections, csv, sys
from protego import Protego
robots = Protego.parse(open(sys.argv[1], encoding="utf-8", errors="replace").read())
urls, names = open(sys.argv[2], encoding="utf-8").read().splitlines(), sys.argv[3].split(",")
rows = ((url, name, robots.can_fetch(url, name)) for url in urls for name in names)
"""
_TO_CSV = _PROTEGO + "csv.writer(sys.stdout).writerows(rows)"
_TO_SUMMARY = _PROTEGO + "print(collections.Counter(name for _, name, allowed in rows if not allowed))"
_URLSET = '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{}</urlset>'


def _list(folder, robots, count):
    path = folder / f"{count}.txt"
    path.write_text("\n".join(urls_for(robots.read_bytes(), random.Random(0), count)))
    return path


def _against_protego(folder, robots):
    urls, everyone = _list(folder, robots, 50_000), ",".join(one.token for one in maycrawl.crawlers())
    ours, theirs = best_of(
        2,
        lambda: maycrawl_run("check", robots, "--urls", urls, "-a", TEN, "--format", "csv"),
        lambda: timed(sys.executable, "-c", _TO_CSV, robots, urls, TEN),
    )
    assert len(list(csv.reader(ours.out.splitlines()))) - 1 == len(theirs.out.splitlines()) == 500_000
    summary, loop = best_of(
        1,
        lambda: maycrawl_run("check", robots, "--urls", urls, "-a", everyone),
        lambda: timed(sys.executable, "-c", _TO_SUMMARY, robots, urls, everyone),
    )
    assert ("of 50,000 blocked" in summary.out, loop.status) == (True, 0)
    return [one.seconds for one in (ours, theirs, summary, loop)]


def _row(name, seconds, is_judged=False):
    row = [name]
    for ours, theirs, least in ((*seconds[:2], 1.3), (*seconds[2:], 4)):
        row += [f"{ours:.1f} s", judged(f"{theirs / ours:.1f}x", not is_judged or theirs / ours >= least)]
    return row


def _limits(folder, robots):
    entry = "<url><loc>https://example.com/a</loc></url>"
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    refused = {
        "A gzip bomb of 1 GB": gzip.compress(b" " * 10_000_000) * 100,
        "An entity that expands to 1 GB": (
            f'<!DOCTYPE urlset [<!ENTITY e0 "a">{entities}]>' + _URLSET.format(entry.replace("/a", "/&e9;"))
        ).encode(),
        "A sitemap of 60 MB": _URLSET.format(entry * (60_000_000 // len(entry))).encode(),
    }
    plain = maycrawl_run("check", robots, "--urls", _list(folder, robots, 50_000))
    long = maycrawl_run("check", robots, "--urls", _list(folder, robots, 500_000), "-a", TEN)
    assert "of 500,000 blocked" in long.out
    yield ["500,000 URLs, ten crawlers", "", judged(f"{long.megabytes:.0f} MB", long.megabytes < 150)]
    for name, data in refused.items():
        (folder / "refused").write_bytes(data)
        done = maycrawl_run("check", robots, "--urls", folder / "refused")
        assert done.status == 2, done.err
        ratio = done.seconds / plain.seconds
        yield [name, judged(f"{ratio:.1f}x", ratio <= 1), f"{done.megabytes:.0f} MB"]


def _fast_rows(folder, files):
    times = {file.stem.removeprefix("2025-www."): _against_protego(folder, file) for file in files}
    total = list(map(sum, zip(*times.values(), strict=True)))
    return [*map(_row, times, times.values()), _row("All six", total, is_judged=True)]


def run():
    files = random.Random(0).sample(sorted(outside("real").glob("2025-*")), 6)
    with tempfile.TemporaryDirectory() as name:
        headings = ["File", "Ten crawlers to CSV", "Against Protego", "Catalog, summed up", "Against Protego"]
        rows = [*confirmed(_fast_rows, Path(name), files), ["*At least*", "", "*1.3x*", "", "*4x*"]]
        fast = table("50,000 URLs", headings, rows)
        rows = [["*At most*", "*1x*", "*150 MB*"], *confirmed(_limits, Path(name), files[0])]
        return table("Long lists", ["Input", "Refusal, against 50,000 URLs", "Peak memory"], rows) and fast

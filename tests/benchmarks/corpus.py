"""maycrawl.Client on a corpus: shuffled against sorted, and the memory that it takes."""

import random
import sys
import tempfile
import time
from datetime import UTC, datetime

import maycrawl
from tests.support.data import real_files

from .processes import figures, memory
from .report import confirmed, judged, table

HOSTS, URLS_EACH, LARGE_HOSTS, PROMISED_MB = 1200, 25, 300, 96


def _large(host):
    """About 450 KiB of rules, which hardly pack."""
    rng = random.Random(host)
    rules = (
        f"Disallow: /{rng.randbytes(rng.randrange(2, 40)).hex()}{'*.pdf' * (n % 9 == 0)}\n"
        for n in range(8400)
    )
    return f"User-agent: *\n{''.join(rules)}".encode()


def _fill(folder, hosts, body_of):
    def fetch(origin):
        return maycrawl.Fetched(
            f"{origin}/robots.txt", "ok", datetime.now(UTC), 200, body_of(int(origin.host[1:-5]))
        )

    assert all(
        one.state == "ok"
        for one in maycrawl.Client("AcmeBot", folder=folder, fetch=fetch).may_all(
            f"https://h{n}.test/" for n in range(hosts)
        )
    )


def judge(folder, hosts, urls_each, heed, is_shuffled, way):
    """Runs in a process of its own, and prints its CPU seconds and the MB that it grew by at its peak."""
    urls = [f"https://h{host}.test/part/{n}" for host in range(hosts) for n in range(urls_each)]
    if is_shuffled:
        random.Random(1).shuffle(urls)
    client = maycrawl.Client("AcmeBot", heed, folder, offline=True)
    before, started = memory("VmRSS"), time.process_time()
    assert all(
        one.state == "ok" for one in (client.may_all(urls) if way == "may_all" else map(client.may, urls))
    )
    print(time.process_time() - started, memory("VmHWM") - before)


def _judged_apart(*case):
    return figures(sys.executable, "-c", f"from tests.benchmarks.corpus import judge; judge{case}")


def _rows():
    files, rows = list(real_files().values()), []
    with tempfile.TemporaryDirectory() as real, tempfile.TemporaryDirectory() as large:
        _fill(real, HOSTS, lambda host: files[host % len(files)] + b"\n# %d\n" % host)
        _fill(large, LARGE_HOSTS, _large)
        for name, heed, way in (
            ("`may`", (), "may"),
            ("`may`, heeding `ai-training`", "ai-training", "may"),
            ("`may_all`", (), "may_all"),
        ):
            (ordered, _), (shuffled, peak) = (
                _judged_apart(real, HOSTS, URLS_EACH, heed, one, way) for one in (False, True)
            )
            ratio = judged(f"{shuffled / ordered:.2f}x", shuffled <= 2 * ordered)
            rows.append(
                [
                    name,
                    f"{ordered:.1f} s",
                    f"{shuffled:.1f} s",
                    ratio,
                    judged(f"{peak:.0f} MB", peak <= PROMISED_MB),
                ]
            )
        for way in ("may", "may_all"):
            seconds, peak = _judged_apart(large, LARGE_HOSTS, 2, (), False, way)
            rows.append(
                [
                    f"`{way}`, on {LARGE_HOSTS} files of 450 KiB",
                    f"{seconds:.1f} s",
                    "",
                    "",
                    judged(f"{peak:.0f} MB", peak <= PROMISED_MB),
                ]
            )
    return rows


def run():
    return table(
        "A corpus",
        ["Case", "Sorted", "Shuffled", "Ratio (2x at most)", f"Peak memory ({PROMISED_MB} MB at most)"],
        confirmed(_rows),
    )

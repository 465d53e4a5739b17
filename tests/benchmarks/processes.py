"""Timing whole commands, as their users wait for them."""

import os
import subprocess
import sys
import time
from typing import NamedTuple

# A child's ru_maxrss starts at its parent's, so it reports its own high-water mark.
_WITH_PEAK = """
import atexit, runpy, sys
atexit.register(lambda: print(open("/proc/self/status").read(), file=sys.stderr))
runpy.run_module("maycrawl", run_name="__main__")
"""


class Run(NamedTuple):
    seconds: float
    status: int
    out: str
    err: str

    @property
    def megabytes(self):
        return int(self.err.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def timed(*command):
    # An installed program has its bytecode. Without it, every run would time the compiler too.
    env = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
    started = time.perf_counter()
    done = subprocess.run(list(map(str, command)), capture_output=True, stdin=subprocess.DEVNULL, env=env)
    return Run(time.perf_counter() - started, done.returncode, done.stdout.decode(), done.stderr.decode())


def maycrawl_run(*arguments):
    return timed(sys.executable, "-c", _WITH_PEAK, *arguments)


def best_of(rounds, *commands):
    """Each command's fastest run. They take turns, and so share a noisy machine alike."""
    runs = [[command() for command in commands] for _ in range(rounds)]
    return [min(its) for its in zip(*runs, strict=True)]

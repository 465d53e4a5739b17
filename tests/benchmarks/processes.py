"""Timing whole commands, as their users wait for them."""

import asyncio
import importlib
import multiprocessing
import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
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
        return _megabytes(self.err, "VmHWM")


def as_the_function():
    """Gives this process the settings that the function's entry point makes."""
    importlib.import_module("app")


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


def figures(*command):
    """The numbers that it prints."""
    done = timed(*command)
    assert done.status == 0, done.err
    return list(map(float, done.out.split()))


def memory(name):
    """This process's VmRSS or VmHWM, in MB."""
    return _megabytes(Path("/proc/self/status").read_text(), name)


def _megabytes(status, name):
    return int(status.partition(f"{name}:")[2].split()[0]) * 1024 / 1e6


@contextmanager
def serving(answer):
    """The port of an asyncio server in a process of its own."""

    async def serve():
        await (await asyncio.start_server(answer, sock=listener, backlog=1024)).serve_forever()

    with socket.create_server(("127.0.0.1", 0), backlog=1024) as listener:
        server = multiprocessing.get_context("fork").Process(target=lambda: asyncio.run(serve()), daemon=True)
        server.start()
        try:
            yield listener.getsockname()[1]
        finally:
            server.kill()

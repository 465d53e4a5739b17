"""Running the command as a user does."""

import contextlib
import csv
import io
import os
import pty
import subprocess
import sys

from maycrawl.cli import app
from tests.support.data import ROOT

COMMAND = [sys.executable, "-m", "maycrawl"]
ENVIRONMENT = {"PYTHONPATH": str(ROOT / "layers/matcher"), "TERM": "xterm", "PYTHONUTF8": "1"}


def run_here(arguments, folder, stdin=""):
    """In this process, which saves starting Python for each of some thousand commands. Not for threads."""
    given = stdin.encode() if isinstance(stdin, str) else stdin
    streams = [io.BufferedReader(io.BytesIO(given)), io.BytesIO(), io.BytesIO()]
    real = sys.stdin, sys.stdout, sys.stderr
    texts = [io.TextIOWrapper(stream, "utf-8", write_through=True) for stream in streams]
    sys.stdin, sys.stdout, sys.stderr = texts
    try:
        with contextlib.chdir(folder):
            app(arguments, prog_name="maycrawl")
    except SystemExit as end:
        return end.code, streams[1].getvalue().decode(), streams[2].getvalue().decode()
    finally:
        sys.stdin, sys.stdout, sys.stderr = real


def on_terminal(line, folder, **variables):
    ours, theirs = pty.openpty()
    process = subprocess.Popen(
        [*COMMAND, *line.split()], stdout=theirs, stderr=theirs, cwd=folder, env=ENVIRONMENT | variables
    )
    os.close(theirs)
    output = b""
    with contextlib.suppress(OSError):  # Linux ends a terminal's output with an error.
        while chunk := os.read(ours, 65536):
            output += chunk
    os.close(ours)
    process.wait()
    return output.decode()


def rows(out):
    return list(csv.DictReader(io.StringIO(out.removeprefix("\ufeff"))))

"""Running the command as a user does."""

import contextlib
import os
import pty
import subprocess
import sys

from tests.support.data import ROOT

COMMAND = [sys.executable, "-m", "maycrawl"]
ENVIRONMENT = {"PYTHONPATH": str(ROOT / "layers/matcher"), "TERM": "xterm", "PYTHONUTF8": "1"}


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

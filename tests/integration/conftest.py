import shlex
import subprocess

import pytest

from tests.support.cli import COMMAND, ENVIRONMENT
from tests.support.data import WORDPRESS


@pytest.fixture
def file(tmp_path):
    (tmp_path / "robots.txt").write_text(WORDPRESS)
    return tmp_path / "robots.txt"


@pytest.fixture
def cli(file):
    def run(line, stdin=""):
        done = subprocess.run(
            [*COMMAND, *shlex.split(line)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            cwd=file.parent,
            env=ENVIRONMENT,
        )
        assert b"Traceback" not in done.stderr, done.stderr.decode()
        return done.returncode, done.stdout.decode(), done.stderr.decode()

    return run

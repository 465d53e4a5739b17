import shlex
import subprocess

import pytest

from maycrawl_api.aws import clients
from tests.support.cli import COMMAND, ENVIRONMENT
from tests.support.data import WORDPRESS
from tests.support.dynamodb import FakeDynamoDB
from tests.support.site import running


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


@pytest.fixture
def dynamodb(monkeypatch):
    with running(FakeDynamoDB()) as server:
        monkeypatch.setenv("AWS_ENDPOINT_URL", server.url)
        clients.client.cache_clear()
        yield server

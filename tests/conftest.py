import os
import shlex

import pytest

from maycrawl._net.fetcher import Fetcher
from maycrawl_api.aws.cache import FileCache
from maycrawl_api.service import Service
from maycrawl_stack import clients
from tests.support.api import Client
from tests.support.cli import run_here
from tests.support.data import WORDPRESS
from tests.support.dynamodb import FakeDynamoDB
from tests.support.proxy import Proxy
from tests.support.site import FakeNetwork, Site, running

NOWHERE = "http://127.0.0.1:9"
EMULATOR_URL = pytest.StashKey[str | None]()


def pytest_configure(config):
    """No test may find real credentials, or ask the metadata address for some."""
    given = os.environ.get("AWS_ENDPOINT_URL")
    config.stash[EMULATOR_URL] = None if given == NOWHERE else given  # A worker inherits what is set here.
    for name in [name for name in os.environ if name.startswith("AWS_") or name.endswith("_TABLE")]:
        del os.environ[name]
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        del os.environ[name]  # Or a fetch from a test's own site would go there.
    os.environ.update(
        AWS_EC2_METADATA_DISABLED="true",
        AWS_ACCESS_KEY_ID="test",
        AWS_SECRET_ACCESS_KEY="test",
        AWS_DEFAULT_REGION="us-east-1",
        AWS_ENDPOINT_URL=NOWHERE,
        AWS_CONFIG_FILE=os.devnull,
        AWS_SHARED_CREDENTIALS_FILE=os.devnull,
    )


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as failed")
    parser.addoption("--exhaustive", action="store_true", help="also run the slow cases that repeat a test")


def pytest_collection_modifyitems(config, items):
    """The folders with the longest files go first, so that no worker is left alone with one at the end."""
    if not config.getoption("--exhaustive"):
        config.hook.pytest_deselected(items=[one for one in items if one.get_closest_marker("exhaustive")])
        items[:] = [one for one in items if not one.get_closest_marker("exhaustive")]
    items.sort(key=lambda one: one.path.parent.name not in ("stack", "service", "browser"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", report.longrepr[2]
    return report


@pytest.fixture(scope="session")
def given_emulator(pytestconfig):
    """AWS_ENDPOINT_URL as the user set it."""
    return pytestconfig.stash[EMULATOR_URL]


@pytest.fixture
def site():
    with running(Site()) as server:
        yield server


@pytest.fixture
def net(site):
    return FakeNetwork(site)


@pytest.fixture
def proxy(site, monkeypatch):
    """The environment names it, for both schemes."""
    with running(Proxy(site)) as server:
        monkeypatch.setenv("HTTP_PROXY", server.address)
        monkeypatch.setenv("https_proxy", f"http://me:p%40ss@{server.address}")
        yield server


@pytest.fixture
def fetcher(net):
    return Fetcher(network=net.network)


@pytest.fixture
def api(fetcher):
    return Client(Service(FileCache(fetch=fetcher.fetch)))


@pytest.fixture
def file(tmp_path):
    (tmp_path / "robots.txt").write_text(WORDPRESS)
    return tmp_path / "robots.txt"


@pytest.fixture
def cli(file):
    """Runs a command line in the file's folder, and gives its status, output and errors."""

    def run(line, stdin=""):
        status, out, err = run_here(shlex.split(line), file.parent, stdin)
        assert "Traceback" not in err, err
        return status, out, err

    return run


@pytest.fixture
def dynamodb(monkeypatch):
    with running(FakeDynamoDB()) as server:
        monkeypatch.setenv("AWS_ENDPOINT_URL", server.url)
        clients.client.cache_clear()
        yield server

"""`maycrawl mcp`: the tools over standard input and output."""

import json
import subprocess
import threading

import pytest

from maycrawl._service import stdio
from maycrawl.cli.mcp import CONFIGURATION
from tests.support.cli import COMMAND, ENVIRONMENT
from tests.support.data import ROOT
from tests.support.site import SITE_FILES, TDMREP, reply
from tests.support.waiting import until

OPEN, CLOSED = "User-agent: *\nAllow: /\n", "User-agent: *\nDisallow: /\n"


def line(id, method, **params):
    return (
        json.dumps({"jsonrpc": "2.0", "method": method, "params": params} | ({"id": id} if id else {})) + "\n"
    )


class Server:
    def __init__(self, process):
        self.process = process

    def send(self, *given, **params):
        self.process.stdin.write(line(*given, **params))
        self.process.stdin.flush()

    def read(self):
        return json.loads(self.process.stdout.readline())

    def call(self, name, **arguments):
        self.send(1, "tools/call", name=name, arguments=arguments)
        return self.read()["result"]["structuredContent"]

    def row(self, page, **arguments):
        return self.call("check", urls=[page], user_agents=["AcmeBot"], **arguments)["checks"][0]


@pytest.fixture
def server():
    command = [*COMMAND, "mcp", "--allow-private"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=ENVIRONMENT, text=True
    ) as process:
        yield Server(process)


@pytest.fixture
def held(site):
    """The site answers once this is set."""
    released = threading.Event()
    site.pages["/robots.txt"] = lambda stream: released.wait(30) and stream.write(reply(OPEN))
    yield released
    released.set()


def test_checks_share_one_fetch_of_each_file_and_heed_tdmrep(server, site):
    site.pages |= {"/robots.txt": reply(OPEN), TDMREP: reply('[{"location": "/", "tdm-reservation": 1}]')}
    rows = [server.row(f"{site.url}/a"), server.row(f"{site.url}/b"), server.row("/c", url=site.url)]
    assert ([row["allowed"] for row in rows], rows[0]["uses"]["ai-train"]) == ([True] * 3, "refused")
    assert site.paths == SITE_FILES
    assert rows[2]["uses"]["ai-train"] == "refused"


def test_a_check_by_one_sites_file_heeds_its_tdmrep_as_well(server, site):
    site.pages["/robots.txt"] = reply(f"{OPEN}Dsiallow: /b\n")
    site.pages[TDMREP] = reply('[{"location": "/paid", "tdm-reservation": 1}]')
    asked = {"urls": ["/paid/a", "/free", "https://other.test/paid"], "user_agents": ["A"], "use": "ai-train"}
    found = server.call("check", url=site.url, **asked)
    assert ([row["uses"]["ai-train"] for row in found["checks"]], found["refused"]) == (
        ["refused", "unstated"],
        1,
    )
    assert ([one["code"] for one in found["doubts"]], len(found["warnings"])) == (["other-origin"], 1)
    assert (server.call("check", robots=OPEN, **asked)["refused"], site.paths) == (0, SITE_FILES)


def test_neither_a_slow_older_fetch_nor_a_passing_refusal_undoes_a_block(server, site, held):
    server.send(2, "tools/call", name="check", arguments={"urls": [site.url], "user_agents": ["A"]})
    until(lambda: site.paths, "the first fetch")
    site.pages["/robots.txt"] = reply(CLOSED)
    server.call("audit", url=site.url)
    held.set()
    assert server.read()["id"] == 2
    site.pages["/robots.txt"] = reply(status=403)
    assert server.call("audit", url=site.url)["state"] == "forbidden"
    assert server.row(site.url)["allowed"] is False


def test_an_audit_sees_an_upload_at_once_and_checks_then_follow_it(server, site):
    site.pages["/robots.txt"] = reply(OPEN)
    assert server.row(f"{site.url}/a")["allowed"] is True
    site.pages["/robots.txt"] = reply(CLOSED)
    assert server.call("audit", url=f"{site.url}/blog/robots.txt")["summary"]["search"]["blocked_on_path"] > 0
    checked = server.call("check", urls=[f"{site.url}/a"], user_agents=["AcmeBot"])
    assert (checked["allowed"], checked["doubts"], site.paths.count("/robots.txt")) == (False, [], 2)
    assert checked["fetched_at"].startswith("20")


@pytest.mark.parametrize("by_url", [False, True])
def test_an_outage_is_no_permission_and_the_site_is_left_alone_for_a_while(server, site, by_url):
    site.pages["/robots.txt"] = reply(status=503)
    rows = [server.row(f"{site.url}/a", **({"url": site.url} if by_url else {})) for _ in range(2)]
    assert ({(row["allowed"], row["state"]) for row in rows}, site.paths) == (
        {(False, "unreachable")},
        ["/robots.txt"],
    )


def test_the_local_server_goes_through_the_guard(cli, site):
    calls = [("check", {"urls": [f"{site.url}/a"], "user_agents": ["AcmeBot"]}), ("audit", {"url": site.url})]
    given = "".join(line(name, "tools/call", name=name, arguments=arguments) for name, arguments in calls)
    results = {one["id"]: one["result"] for one in map(json.loads, cli("mcp", given)[1].splitlines())}
    [row] = results["check"]["structuredContent"]["checks"]
    assert (row["allowed"], row["state"], results["audit"]["isError"], site.paths) == (
        False,
        "address-refused",
        True,
        [],
    )


def test_a_slow_site_holds_up_nothing_else_and_a_cancelled_call_gets_no_reply(server, site, held):
    for id in ("kept", "cancelled"):
        server.send(id, "tools/call", name="check", arguments={"urls": [site.url], "user_agents": ["A"]})
    server.send(None, "notifications/cancelled", requestId="cancelled")
    assert server.call("diff", old="", new="")["equivalent"] is True
    held.set()
    server.process.stdin.close()
    assert ([json.loads(one)["id"] for one in server.process.stdout], server.process.wait()) == (["kept"], 0)


def test_bad_lines_and_a_crash_end_nothing_and_only_messages_are_printed(cli, monkeypatch):
    def crash(*_, **__):
        print("a stray line")
        raise KeyError

    monkeypatch.setattr(stdio, "call_tool", crash)
    monkeypatch.setattr(stdio.traceback, "print_exc", lambda: None)
    lines = [
        "x" * 40_000_000 + "\n",
        line(9, "ping", a="x" * 2**21),
        "\r\n",
        "\xff\n",
        "\xef\xbb\xbf" + line(1, "ping").replace("\n", "\r\n"),
    ]
    status, out, err = cli(
        "mcp", "".join([*lines, line(2, "tools/call", name="diff").strip()]).encode("latin-1")
    )
    told = [(one.get("id"), one.get("error", {}).get("code")) for one in map(json.loads, out.splitlines())]
    assert (status, told, err) == (
        0,
        [(None, -32600), (9, -32600), (None, -32700), (1, None), (2, -32603)],
        "a stray line\n",
    )


@pytest.mark.parametrize("page", ["README.md", "docs/mcp.md", "docs/guides/crawler.md"])
def test_the_docs_show_the_commands_own_line(page):
    assert CONFIGURATION in (ROOT / page).read_text()

"""Auditing many sites in one run."""

import json
import signal
import subprocess
import threading
import time

import pytest

from tests.support.cli import COMMAND, ENVIRONMENT, on_terminal, rows
from tests.support.data import WORDPRESS
from tests.support.site import reply

HOSTILE = (
    "User-agent: =cmd|x\nUser-agent: *\nLicense: https://a.test/;=1+1|<script>\nDisallow: <img/src=x>\n"
    "Disallow: /é\n"
)


def test_several_sites_are_fetched_side_by_side_and_a_failure_stops_nothing(cli, site):
    barrier = threading.Barrier(2)

    def when_both_have_asked(stream):
        barrier.wait(5)
        stream.write(reply(WORDPRESS))

    site.pages["/robots.txt"] = when_both_have_asked
    status, out, err = cli(f"audit {site.url} absent.txt {site.url}/b --allow-private --json")
    first, second, third = json.loads(out)
    assert (status, first["robots"]["state"], second["error"]["code"], third["robots"]["state"]) == (
        2,
        "ok",
        "invalid-parameter",
        "ok",
    )
    assert "absent.txt" in err


def test_ctrl_c_ends_an_audit_without_waiting_and_keeps_what_is_done(file, site):
    asked, released = threading.Event(), threading.Event()
    site.pages["/robots.txt"] = lambda _: (released.wait(1), asked.set(), released.wait(30))
    arguments = ["audit", site.url, "robots.txt", "--allow-private", "--format", "csv"]
    with subprocess.Popen(
        [*COMMAND, *arguments],
        cwd=file.parent,
        env=ENVIRONMENT,
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A background job ignores it.
    ) as process:
        assert asked.wait(30)
        process.send_signal(signal.SIGINT)
        rows = process.communicate()[0].splitlines()
    released.set()
    assert process.returncode == 130
    assert ("was stopped" in rows[1], rows[2].startswith("robots.txt,ok")) == (True, True)


@pytest.mark.parametrize("name", ["text", "json", "csv", "markdown", "html"])
def test_a_clients_name_is_in_every_format(cli, file, site, name):
    (file.parent / "clients.csv").write_text(
        f"Client,Site\nAcme Hats,{site.url}\nBad Boots,ftp://127.0.0.1\n"
    )
    out = cli(f"audit --sites clients.csv --format {name} --allow-private")[1]
    assert ("Acme Hats" in out, "Bad Boots" in out) == (True, True)


def test_every_site_gets_its_row_in_order_and_a_host_two_requests_at_most(cli, site):
    lock, open_now, seen = threading.Lock(), [], []

    def slowly(stream):
        with lock:
            open_now.append(1)
            seen.append(len(open_now))
        time.sleep(0.03)
        open_now.pop()
        stream.write(reply(WORDPRESS))

    site.pages |= {"/robots.txt": slowly, "/llms.txt": slowly}
    listed = ["robots.txt", *(f"{site.url}/{n}" for n in range(12))]
    status, out, _ = cli("audit --sites - --format csv --allow-private", "\n".join(listed))
    found = rows(out)
    assert (status, out.startswith("source,state,"), [row["source"] for row in found]) == (2, True, listed)
    assert (found[0]["cause"], found[1]["search"], max(seen)) == (
        '"robots.txt" is no site address.',
        "mostly-open",
        2,
    )


def test_a_sites_text_stays_text_in_each_format(cli, file):
    file.write_text(HOSTILE)
    (file.parent / "=1+é.txt").write_text(HOSTILE)
    out = cli("audit robots.txt =1+é.txt --format csv")[1]
    assert (out[0], rows(out)[1]["source"], ";=" in out) == ("\ufeff", "'=1+é.txt", False)
    table = cli("audit robots.txt --format markdown")[1].splitlines()
    assert (len({line.replace("\\|", "").count("|") for line in table}), "<" in table[2]) == (1, False)
    page = cli("audit robots.txt --format html")[1]
    assert (page.count("<script>"), "<img" in page, "&lt;img" in page) == (1, False, True)


def test_a_terminal_gets_a_progress_bar(file):
    assert "2/2" in on_terminal("audit robots.txt robots.txt --format csv", file.parent)

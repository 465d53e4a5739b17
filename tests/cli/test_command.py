import json
import os
import re
import signal
import subprocess
import threading

import pytest

from tests.support import hostile
from tests.support.cli import COMMAND, ENVIRONMENT, on_terminal
from tests.support.data import TRAINERS, WORDPRESS
from tests.support.site import reply

ESCAPES = "User-agent: *\nDisallow: /\nDisallow: /\x1b[2J[bold]\u202e\x9b\n\x1b]0;x\x07: [/]\n"


def test_check(cli):
    status, out, _ = cli("check robots.txt /wp-admin/x / -a GPTBot")
    assert (status, out.splitlines()) == (
        1,
        [
            "blocked  /wp-admin/x  line 2: Disallow: /wp-admin/  (GPTBot; group *)",
            "allowed  /  no rule matches  (GPTBot; group *)",
        ],
    )
    assert cli("check -", WORDPRESS)[0] == 0


def test_json_is_the_apis(cli, api):
    report = json.loads(cli("lint robots.txt --json")[1])
    assert api.post("/v1/robots", WORDPRESS).json.items() <= report.items()
    audit = json.loads(cli("audit robots.txt --json")[1])
    assert audit["crawlers"] == api.post("/v1/audit", WORDPRESS).json["crawlers"]
    assert (
        json.loads(cli("fix robots.txt --block search --json")[1])
        == api.post("/v1/fix", WORDPRESS, block="search").json
    )


@pytest.mark.parametrize(
    "text", ["/a\n/wp-admin/\n", '\ufeff# list\r\n\r\n /a \r\n"/wp-admin/"', "/a\r/wp-admin/\r"]
)
def test_a_list_of_urls_as_people_save_it(cli, text):
    status, out, _ = cli("check robots.txt --urls - --json", text)
    assert (status, [check["url"] for check in json.loads(out)["checks"]]) == (1, ["/a", "/wp-admin/"])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("check absent.txt", "No such file"),
        ("lint public/robots.txt", "No such file"),
        ("lint .", "Is a directory"),
        ("lint /dev/zero", "over 32 MiB"),
        ("check robots.txt --urls -", "holds no URL"),
        ("check robots.txt --dialect bing", "no dialect"),
        ("diff - -", "only once"),
        ("audit robots.txt --expect ai-traning=blocked", "mistyped purpose"),
        ("fix robots.txt", "Name a purpose"),
        ("fix - --block search --write", "needs a file"),
    ],
)
def test_bad_usage_names_its_cause(cli, line, cause):
    status, out, err = cli(line)
    assert (status, out) == (2, "")
    assert cause in err


def test_a_site_on_loopback_needs_the_switch(cli, site):
    site.pages["/robots.txt"] = reply(WORDPRESS)
    assert (cli(f"check {site.url}")[0], site.requests) == (2, [])
    assert cli(f"check {site.url} /wp-admin/ --allow-private")[0] == 1
    assert cli(f"diff robots.txt {site.url} --allow-private")[0] == 0


@pytest.mark.parametrize("status", [403, 503])
@pytest.mark.parametrize(
    "line",
    ["check {}", "lint {}", "audit {} --expect search=blocked", "diff robots.txt {}", "fix {} --block seo"],
)
def test_an_unreadable_file_gives_no_sure_answer(cli, site, line, status):
    site.pages["/robots.txt"] = reply(status=status)
    assert cli(line.format(site.url) + " --allow-private")[0] == 3


def test_audit_gates_on_expectations(cli):
    status, out, _ = cli("audit robots.txt --expect ai-training=blocked --expect search=allowed")
    assert status == 1
    assert f"AI training: All {len(TRAINERS)} let in" in out
    assert "Expected ai-training=blocked, but found partial: GPTBot" in out
    cli("fix robots.txt --block ai-training --write")
    assert cli("audit robots.txt --expect ai-training=blocked --expect search=allowed")[0] == 0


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


def test_the_apis_size_limit_does_not_cut_the_json(cli, file):
    file.write_bytes(hostile.repeats(500_000))
    report = json.loads(cli("audit robots.txt --json")[1])["robots"]
    assert (report["omitted"], len(report["groups"][0]["rules"])) == ([], file.read_text().count("Allow"))


def test_lint(cli):
    assert cli("lint robots.txt")[:2] == (0, "robots.txt: no problems found.\n")
    status, out, _ = cli("lint -", "User-agent: *\nDisallow: admin\n")
    assert (status, out.startswith("<stdin>:2: error [path-without-slash]")) == (1, True)
    assert [cli(f"lint - {flag}", "User-agent: *\nDisallow: /\n")[0] for flag in ("", "--strict")] == [0, 1]


def test_diff(cli):
    assert cli("diff robots.txt -", "# same\n" + WORDPRESS)[0] == 0
    status, out, _ = cli("diff robots.txt -", WORDPRESS + "Disallow: /products/\n")
    assert (status, out.count("/products/ is now blocked")) == (1, 1)


def test_a_diff_that_cannot_be_finished_is_no_sure_answer(cli, file):
    text = hostile.plain(400_000).decode().replace("/part", "/*/part")
    file.write_text(text)
    assert cli("diff robots.txt -", text.replace("*/", "**/"))[0] == 3


def test_fix_prints_the_file_or_a_diff_and_leaves_the_source(cli, file):
    added = "\nUser-agent: GPTBot\nDisallow: /\n"
    assert cli("fix robots.txt --block GPTBot")[:2] == (0, WORDPRESS + added)
    assert cli("fix robots.txt --block GPTBot --diff")[1].endswith("+\n+User-agent: GPTBot\n+Disallow: /\n")
    assert file.read_text() == WORDPRESS


def test_write_replaces_the_file_and_keeps_its_mode_and_links(cli, file):
    file.write_bytes(b"# caf\xe9\r\n")
    file.chmod(0o640)
    (file.parent / "link.txt").symlink_to(file)
    inode = file.stat().st_ino
    assert cli("fix link.txt --block GPTBot --write")[:2] == (0, "")
    assert file.read_bytes() == b"# caf\xe9\r\n\r\nUser-agent: GPTBot\r\nDisallow: /\r\n"
    assert (file.stat().st_mode & 0o777, file.stat().st_ino != inode) == (0o640, True)
    assert sorted(os.listdir(file.parent)) == ["link.txt", "robots.txt"]


def test_write_makes_a_new_file_and_a_refusal_changes_nothing(cli, file):
    assert cli("fix new.txt --block GPTBot --write")[0] == 0
    assert (file.parent / "new.txt").read_text() == "User-agent: GPTBot\nDisallow: /\n"
    file.write_text("<html>")
    assert (cli("fix robots.txt --block GPTBot --write")[0], file.read_text()) == (3, "<html>")
    assert cli("fix - --allow GPTBot", "User-agent: *\nDisallow: /\n")[0] == 3


@pytest.mark.parametrize(
    "line", ["lint", "audit", "audit --json", "diff /dev/null", "fix --block seo", "fix --block seo --diff"]
)
def test_a_files_text_is_never_markup_or_an_escape(file, line):
    file.write_text(ESCAPES.replace("Disallow: /\n", "") if "diff" in line else ESCAPES)
    output = on_terminal(f"{line} robots.txt", file.parent)
    assert "Traceback" not in output
    assert "[bold]" in output or "[/]" in output
    assert all(c.isprintable() or c in "\r\n" for c in re.sub(r"\x1b\[[0-9;]*m", "", output))


def test_colour_is_for_terminals_that_want_it(cli, file):
    assert "\x1b[32m" in on_terminal("check robots.txt", file.parent)
    assert "\x1b[32m" not in on_terminal("check robots.txt", file.parent, NO_COLOR="1")
    assert "\x1b" not in cli("audit robots.txt")[1]


def test_a_pages_address_tests_that_page(cli, site):
    site.pages["/robots.txt"] = reply(WORDPRESS)
    status, out, _ = cli(f"check {site.url}/wp-admin/x --allow-private")
    assert (status, f"blocked  {site.url}/wp-admin/x" in out) == (1, True)
    assert json.loads(cli(f"audit {site.url}/wp-admin/x --allow-private --json")[1])["path"] == "/wp-admin/x"


def test_a_repeated_option_is_honoured_or_refused(cli):
    out = cli("check robots.txt /a -a GPTBot -a CCBot,bingbot --json")[1]
    assert [one["user_agent"] for one in json.loads(out)["checks"]] == ["GPTBot", "CCBot", "bingbot"]
    for line in (
        "audit robots.txt --path /a --path /b",
        "check robots.txt --dialect google --dialect=rfc9309",
    ):
        status, _, err = cli(line)
        assert (status, "more than once" in err) == (2, True)


def test_a_crawler_or_a_file_is_not_read_as_something_else(cli):
    assert "Write -a GPTBot" in cli("check robots.txt GPTBot")[2]
    assert "Cannot read report.docx" in cli("check report.docx")[2]


def test_lint_names_each_source_and_goes_on_after_a_bad_one(cli):
    status, out, _ = cli("lint absent.txt robots.txt --json")
    assert (status, [(one["source"], "error" in one) for one in json.loads(out)]) == (
        2,
        [("absent.txt", True), ("robots.txt", False)],
    )


def test_each_typed_url_on_another_origin_is_a_doubt(cli, site):
    report = json.loads(cli(f"check {site.url} /a https://b.test/ https://c.test/ --json --allow-private")[1])
    assert [one["code"] for one in report["doubts"]] == ["check-on-other-origin"] * 2


def test_counts_are_the_true_ones(cli):
    out = cli("lint -", "User-agent: *\n" + "".join(f"Disallow: a{n}/\n" for n in range(25)))[1]
    assert "<stdin>: 25 errors." in out


@pytest.mark.parametrize(
    ("script", "status"),
    [
        ("check robots.txt /wp-admin/ >/dev/full", 2),
        ("audit robots.txt --json >/dev/full 2>&1", 2),
        ("check robots.txt >&-", 2),
        ("check robots.txt 2>&-", 0),
        ("check - <&-", 2),
        ("fix loop --block seo --write", 2),
        ("check loop", 2),
        ("fix robots.txt/x --block seo", 2),
        ("audit robots.txt --json | true; exit ${PIPESTATUS[0]}", 141),
    ],
)
def test_status_1_is_always_a_finding(file, script, status):
    (file.parent / "loop").symlink_to("loop")
    done = subprocess.run(
        ["/bin/bash", "-c", f"{' '.join(COMMAND)} {script}"],
        cwd=file.parent,
        env=ENVIRONMENT,
        capture_output=True,
        text=True,
    )
    assert (
        done.returncode,
        "Traceback" in done.stderr,
        "did not exist" in done.stderr or "pipe" in done.stderr,
    ) == (
        status,
        False,
        False,
    )


def test_write_leaves_a_read_only_file(cli, file):
    file.chmod(0o444)
    status, _, err = cli("fix robots.txt --block seo --write")
    assert (status, "read-only" in err, file.read_text()) == (2, True, WORDPRESS)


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

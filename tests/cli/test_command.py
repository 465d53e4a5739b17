import json
import re
import subprocess

import pytest

from tests.support import hostile
from tests.support.cli import COMMAND, ENVIRONMENT, on_terminal
from tests.support.data import WORDPRESS
from tests.support.site import reply

ESCAPES = "User-agent: *\nDisallow: /\nDisallow: /\x1b[2J[bold]\u202e\x9b\n\x1b]0;x\x07: [/]\n"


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


def test_the_apis_size_limit_does_not_cut_the_json(cli, file):
    file.write_bytes(hostile.repeats(500_000))
    report = json.loads(cli("audit robots.txt --json")[1])["robots"]
    assert (report["omitted"], len(report["groups"][0]["rules"])) == ([], file.read_text().count("Allow"))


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


@pytest.mark.parametrize(
    "line",
    [
        *(f"check {{}} --format {name}" for name in ("text", "json", "csv")),
        *(f"audit {{}} --format {name}" for name in ("text", "json", "csv", "markdown", "html")),
        *(f"lint {{}} --format {name}" for name in ("text", "json", "github", "sarif")),
        *(f"diff robots.txt {{}} --format {name}" for name in ("text", "json", "markdown")),
        "fix {} --block seo --json",
        "watch {} --state state",
        "watch {} --state state --json",
    ],
)
def test_a_doubt_shows_in_every_format(cli, site, line):
    site.pages["/robots.txt"] = reply(WORDPRESS)
    status, out, err = cli(line.format(f"{site.url}/blog/robots.txt") + " --allow-private")
    assert (status, "the root counts" in (err if line.endswith("check {} --format text") else out)) == (
        3,
        True,
    )


def test_several_sources_give_the_lowest_status_above_0(cli, file, site):
    site.pages["/robots.txt"] = reply(status=503)
    (file.parent / "faulty.txt").write_text("User-agent: *\nDisallow: a\n")
    lines = (f"robots.txt {site.url}", f"{site.url} absent.txt", f"absent.txt faulty.txt {site.url}")
    assert [cli(f"lint {line} --allow-private")[0] for line in lines] == [3, 2, 1]


@pytest.mark.parametrize("output", ["text", "github", "json", "sarif"])
def test_no_text_becomes_a_command_for_a_ci_runner(cli, file, output):
    (file.parent / "::error::##[error]##vso[a].txt").write_text("User-agent: *\nDisallow: a\n")
    out = cli(f"lint '::error::##[error]##vso[a].txt' --format {output}")[1]
    assert ("vso" in out, re.findall(r"##\w*\[|^\s*::error::", out, re.MULTILINE)) == (True, [])


def test_another_kind_of_file_passes_nothing(cli):
    assert [
        cli(line, "example.com\n")[0] for line in ("lint -", "check -", "audit - --expect search=allowed")
    ] == [1, 3, 3]


def test_the_widget_command_prints_what_the_api_serves(cli, api):
    assert cli("widget")[:2] == (0, api.get("/widget.js").body.decode())

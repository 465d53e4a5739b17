"""Lint, diff and audit as a gate in CI."""

import json

import pytest

from tests.support.data import WORDPRESS

STAGING = "User-agent: *\nDisallow: /\n"
FAULTY = "User-agent: *\nDisallow: a\nDisallow: b\nDisallow:\nNoindex: /c\n"


def test_notes_are_counted_and_findings_with_one_cause_are_one_entry(cli):
    out = cli("lint -", FAULTY)[1]
    assert (out.count("[path-without-slash]"), "The same on line 3." in out, "empty-disallow" in out) == (
        1,
        True,
        False,
    )
    assert "2 errors, 1 warning, 1 note" in out
    assert "empty-disallow" in cli("lint - --min-severity info", FAULTY)[1]
    assert len(json.loads(cli("lint - --json", FAULTY)[1])["warnings"]) == 4


@pytest.mark.parametrize(
    ("flags", "status"),
    [
        ("", 1),
        ("--min-severity error", 1),
        ("--fail-on search-blocked", 1),
        ("--ignore path-without-slash", 0),
        ("--ignore path-without-slash --fail-on warning", 1),
        ("--ignore path-without-slash --fail-on empty-disallow", 1),
        ("--ignore path-without-slash,unsupported-directive --strict", 0),
    ],
)
def test_what_fails(cli, flags, status):
    assert cli(f"lint - {flags}", FAULTY)[0] == status


def test_a_comment_silences_its_own_line_only(cli):
    text = "User-agent: *\nDisallow: a # maycrawl: ignore path-without-slash\n"
    assert [cli("lint -", text)[0], cli("lint -", text + "Disallow: b\n")[0]] == [0, 1]
    assert cli("fix - --repair all", text)[1] == text


@pytest.mark.parametrize(
    ("name", "heading"), [("maycrawl.toml", "\ufeff"), ("pyproject.toml", "[tool.maycrawl]\n")]
)
def test_the_configuration_file(cli, file, name, heading):
    settings = (
        'ignore = ["path-without-slash"]\nfail-on = "search-blocked"\nexpect = ["ai-training=closed"]\n'
    )
    (file.parent / name).write_text(heading + settings)
    assert [cli("lint -", FAULTY)[0], cli("lint -", STAGING)[0]] == [0, 1]
    assert [cli("audit robots.txt")[0], cli("audit robots.txt --expect search=allowed")[0]] == [1, 0]
    assert cli("audit -", STAGING + "Allow: /ads.txt\n")[0] == 0


@pytest.mark.parametrize(
    ("flags", "config", "hint"),
    [
        ("--ignore empty-disalow", "", "Did you mean empty-disallow?"),
        ("--fail-on warnings", "", "Did you mean warning?"),
        ("--format sarrif", "", "Did you mean sarif?"),
        ("", 'fail_on = ["warning"]', "Did you mean fail-on?"),
        ("", 'ignore = ["serch-blocked"]', "Did you mean search-blocked?"),
        ("", "ignore = [", "maycrawl.toml"),
    ],
)
def test_an_unknown_word_is_an_error_that_suggests_the_right_one(cli, file, flags, config, hint):
    (file.parent / "maycrawl.toml").write_text(config)
    status, _, err = cli(f"lint robots.txt {flags}")
    assert (status, hint in err) == (2, True)


def test_a_files_text_cannot_start_a_workflow_command(cli, file):
    name = file.parent / "a,b.txt"
    name.write_text(WORDPRESS + "::stop-commands::x%0A::error::y\u2028::error::z\n")
    [line] = cli("lint a,b.txt --format github")[1].splitlines()
    assert line.startswith("::error file=a%2Cb.txt,line=6,title=invisible-character::")
    assert "%0A" not in line.replace("%250A", "")


def test_sarif_has_places_rules_and_fixes(cli, file):
    file.write_text(FAULTY)
    [run] = json.loads(cli("lint robots.txt absent.txt --format sarif")[1])["runs"]
    first = run["results"][0]
    assert first["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "robots.txt"},
        "region": {"startLine": 2},
    }
    assert first["fixes"][0]["artifactChanges"][0]["replacements"][0]["insertedContent"] == {
        "text": "Disallow: /a\n"
    }
    assert [rule["id"] for rule in run["tool"]["driver"]["rules"]] == [
        "path-without-slash",
        "unsupported-directive",
    ]
    assert not run["invocations"][0]["executionSuccessful"]


@pytest.mark.parametrize(
    ("kind", "line"),
    [
        ("sitemap", "Sitemap: https://a.test/b"),
        ("delay", "Crawl-delay: 1"),
        ("preference", "Content-Signal: search=no"),
    ],
)
def test_a_diff_can_fail_on_other_changes(cli, kind, line):
    assert [
        cli(f"diff robots.txt - {flags}", WORDPRESS + line)[0]
        for flags in ("", "--fail-on setting", f"--fail-on {kind}")
    ] == [0, 0, 1]


def test_a_diff_as_markdown(cli):
    out = cli("diff robots.txt - --format markdown", WORDPRESS + "Disallow: /<b>[a](b)@team\n")[1]
    assert "\n- /&lt;b&gt;\\[a\\](b)@&#8203;team is now blocked" in out


def test_another_kind_of_file_passes_nothing(cli):
    assert [
        cli(line, "example.com\n")[0] for line in ("lint -", "check -", "audit - --expect search=allowed")
    ] == [1, 3, 3]


def test_repair_writes_and_reports(cli, file, api):
    file.write_text(FAULTY)
    status, _, err = cli("fix robots.txt --repair all --write")
    assert (status, "/a is now blocked" in err, cli("lint robots.txt")[0]) == (0, True, 0)
    assert api.post("/v1/fix", FAULTY, repair="all").json["text"] == file.read_text()

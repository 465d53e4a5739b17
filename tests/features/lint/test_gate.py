"""Lint as a gate in CI."""

import json

import pytest

from tests.support.data import WORDPRESS
from tests.support.site import reply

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


def test_sarif_gives_a_fetched_file_a_path(cli, site):
    site.pages["/robots.txt"] = reply("User-agent: *\nDisallow: a\n")
    [run] = json.loads(cli(f"lint {site.url} --format sarif --allow-private")[1])["runs"]
    place = run["results"][0]["locations"][0]["physicalLocation"]["artifactLocation"]
    assert place == {"uri": f"127.0.0.1_{site.port}/robots.txt"}


def test_lint(cli):
    assert cli("lint robots.txt")[:2] == (0, "robots.txt: no problems found.\n")
    status, out, _ = cli("lint -", "User-agent: *\nDisallow: admin\n")
    assert (status, out.startswith("<stdin>: 1 error.\n<stdin>:2: error [path-without-slash]")) == (1, True)
    assert [cli(f"lint - {flag}", "User-agent: *\nDisallow: /\n")[0] for flag in ("", "--strict")] == [0, 1]


def test_lint_names_each_source_and_goes_on_after_a_bad_one(cli):
    status, out, _ = cli("lint absent.txt robots.txt --json")
    assert (status, [(one["source"], "error" in one) for one in json.loads(out)]) == (
        2,
        [("absent.txt", True), ("robots.txt", False)],
    )


def test_counts_are_the_true_ones(cli):
    out = cli("lint -", "User-agent: *\n" + "".join(f"Disallow: a{n}/\n" for n in range(25)))[1]
    assert "<stdin>: 25 errors." in out

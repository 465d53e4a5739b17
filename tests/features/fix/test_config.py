"""Finding and reading the configuration."""

import re
import subprocess

import pytest
import yaml

import maycrawl
from tests.support.data import ROOT

STAGING = "User-agent: *\nDisallow: /\n"
FAULTY = "User-agent: *\nDisallow: a\nDisallow: b\nDisallow:\nNoindex: /c\n"


@pytest.mark.parametrize(
    "command", ["audit robots.txt --expect search=let-in", "lint robots.txt", "fix robots.txt --block seo"]
)
@pytest.mark.parametrize(
    ("name", "cause"), [("absent.toml", "No such file"), ("pyproject.toml", "[tool.maycrawl]")]
)
def test_a_named_configuration_must_be_there(cli, file, command, name, cause):
    (file.parent / "pyproject.toml").write_text("[tool.ruff]\n")
    status, _, err = cli(f"{command} --config {name}")
    assert (status, cause in err) == (2, True)


@pytest.mark.parametrize(
    ("name", "heading"), [("maycrawl.toml", "\ufeff"), ("pyproject.toml", "[tool.maycrawl]\n")]
)
def test_the_configuration_file(cli, file, name, heading):
    settings = (
        'ignore = ["path-without-slash"]\nfail-on = "search-blocked"\nexpect = ["ai-training=closed"]\n'
    )
    (file.parent / name).write_text(heading + settings)
    assert [cli("lint -", FAULTY)[0], cli("lint -", STAGING)[0]] == [0, 1]
    assert [cli("audit robots.txt")[0], cli("audit - --expect search=allowed")[0]] == [1, 0]
    assert cli("audit -", STAGING + "Allow: /ads.txt\n")[0] == 0


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("pyproject.toml", '[tool.maycrawll]\nexpect = ["search=let-in"]\n'),
        ("pyproject.toml", '[maycrawl]\nexpect = ["search=let-in"]\n'),
        (".maycrawl.toml", 'expect = ["search=let-in"]\n'),
    ],
)
def test_settings_in_nearly_the_right_place_are_an_error(cli, file, name, text):
    (file.parent / name).write_text(text)
    status, _, err = cli(f"audit {file.name}")
    assert status == 2
    assert name in err


def test_audit_tells_of_a_policy_only_until_it_is_applied(cli, file):
    (file.parent / "maycrawl.toml").write_text('[policy]\nblock = ["GPTBot"]\n')
    assert "does not follow the [policy]" in cli(f"audit {file.name}")[2]
    cli(f"fix {file.name} --write")
    assert "[policy]" not in cli(f"audit {file.name}")[2]


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        ("robots.txt --expect Googlebot=let-in", 1),
        ("robots.txt --expect ai-training=let-in", 0),
        ("- --expect Googlebot=let-in", 0),
    ],
)
def test_an_expectation_in_an_option_adds_to_those_of_the_files_own_configuration(
    cli, file, arguments, status
):
    (file.parent / "maycrawl.toml").write_text('expect = ["ai-training=closed"]\n')
    assert cli(f"audit {arguments}", file.read_text())[0] == status


@pytest.fixture
def sites(file):
    """A repository whose root and two sites each have a configuration."""
    subprocess.run(["git", "init", "-q"], cwd=file.parent, check=True)
    (file.parent / ".gitignore").write_text("built\n")
    for folder, settings in {
        ".": '[policy]\nblock = ["seo"]\n',
        "sites/a": 'fail-on = ["search-blocked"]\nexpect = ["search=let-in"]\n[policy]\nblock = ["GPTBot"]\n',
        "sites/b": '[policy]\nblock = ["CCBot"]\n',
    }.items():
        for place in ("public", "built"):
            (file.parent / folder / place).mkdir(parents=True)
            (file.parent / folder / place / "robots.txt").write_text(STAGING)
        (file.parent / folder / "maycrawl.toml").write_text(settings)
    return file.parent / "sites"


def test_each_file_has_the_nearest_configuration_above_it(cli, sites):
    a, b = "sites/a/public/robots.txt", "sites/b/public/robots.txt"
    assert [cli(f"{command} {one}")[0] for command in ("lint", "audit") for one in (a, b)] == [1, 0, 1, 0]
    assert cli(f"fix {a} {b} robots.txt --write")[0] == 0
    files = (sites.parent / one for one in (a, b, "robots.txt"))
    assert [maycrawl.load(one).policy.block for one in files] == [("GPTBot",), ("CCBot",), ("seo",)]
    assert "CCBot" not in cli(f"rules {a} --for nginx")[1].partition("Refused where")[2].splitlines()[0]
    assert cli(f"fix {a} --check --config maycrawl.toml")[0] == 1


def test_the_working_folders_policy_is_not_applied_to_a_file_elsewhere(cli, sites, tmp_path_factory):
    (elsewhere := tmp_path_factory.mktemp("elsewhere") / "robots.txt").write_text(STAGING)
    status, _, err = cli(f"fix {elsewhere} --write")
    assert (status, "--config" in err, elsewhere.read_text()) == (2, True, STAGING)


@pytest.mark.parametrize(
    "hook", yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text()), ids=lambda one: one["id"]
)
def test_a_hook_that_gets_a_changed_configuration_checks_the_files_that_use_it(cli, sites, hook):
    assert all(re.search(hook["files"], name) for name in ("sites/a/maycrawl.toml", "pyproject.toml"))
    command = hook["entry"].removeprefix("maycrawl ")
    status, out, err = cli(f"{command} sites/a/maycrawl.toml")
    assert (status, set(re.findall(r"\S*/robots.txt", out + err))) == (1, {"sites/a/public/robots.txt"})
    assert "sites/" not in "".join(cli(f"{command} maycrawl.toml")[1:])
    (sites / "pyproject.toml").write_text("[tool.ruff]\n")
    assert cli(f"{command} sites/pyproject.toml")[:2] == (0, "")
    (sites / "a/public/robots.txt").unlink()
    assert cli(f"{command} sites/a/maycrawl.toml")[0] == 2


def test_no_configuration_is_passed_over_without_a_word(cli, sites):
    file = "sites/a/public/robots.txt"
    assert cli(f"fix {file} --write")[0] == 0
    (sites / "a/pyproject.toml").write_text('[tool.maycrawl.policy]\nblock = ["CCBot"]\n')
    assert "both have settings" in cli(f"fix {file} --check")[2]
    (sites / "a/pyproject.toml").write_text("[tool.ruff]\n")
    (sites / "a/maycrawl.toml").write_text("ignore = []\n")
    assert "has no [policy], so the recorded one is applied" in cli(f"fix {file} --check")[2]
    (sites / "a/maycrawl.toml").unlink()
    assert cli("fix sites/a/pyproject.toml --check")[0] == 1

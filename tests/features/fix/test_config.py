"""Finding and reading the configuration."""

import pytest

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
    assert [cli("audit robots.txt")[0], cli("audit robots.txt --expect search=allowed")[0]] == [1, 0]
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


def test_audit_says_that_it_does_not_check_a_policy(cli, file):
    (file.parent / "maycrawl.toml").write_text('[policy]\nblock = ["GPTBot"]\n')
    assert "fix --check" in cli(f"audit {file.name}")[2]
    assert "fix --check" not in cli(f"audit {file.name} --expect search=let-in")[2]

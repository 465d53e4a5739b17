"""The docs' links, test names and examples are true."""

import os
import re
import shlex
import signal
import subprocess

import pytest
import typer.main
import yaml

import maycrawl
from maycrawl.cli import app
from reference import reference
from tests.support import guides
from tests.support.data import ROOT, WORDPRESS
from tests.support.docs import blocks, shell

GUIDES = sorted((ROOT / "docs/guides").glob("*.md"))
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")), *GUIDES]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text()):
        if file.startswith("https://"):
            continue
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub("[`.]", "", heading).lower().replace(" ", "-") for heading in headings]
    assert page.name == "README.md" or f"({page.relative_to(ROOT)})" in PAGES[0].read_text()


def test_each_promise_names_a_real_test():
    tests = "".join(file.read_text() for file in (ROOT / "tests").rglob("*.py"))
    names = re.findall(r"`([a-z]+_[a-z_]+)`", (ROOT / "docs/security.md").read_text())
    assert len(names) > 25
    assert [name for name in names if f"def {name}(" not in tests] == []


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """The address of a real `make serve`, which fetches from the guides' stand-in sites."""
    if not (ROOT / ".tools/layer/ready").exists():
        pytest.skip("`make test` sets up what `make serve` needs")
    with guides.stand_ins(tmp_path_factory.mktemp("served")) as environment:
        paths = f"{environment['PYTHONPATH']}:layers/matcher:functions/api"
        command = ["make", "-s", "serve", "PORT=0", f"LAYER=PYTHONPATH={paths} .tools/layer/bin/python"]
        with subprocess.Popen(
            command, cwd=ROOT, env=environment, stdout=subprocess.PIPE, text=True, start_new_session=True
        ) as server:
            try:
                yield re.search(r"http://127.0.0.1:\d+", server.stdout.readline())[0]
            finally:
                os.killpg(server.pid, signal.SIGTERM)


@pytest.mark.parametrize(
    "page", ["README.md", "docs/policy.md", *(f"docs/guides/{path.name}" for path in GUIDES)]
)
def test_every_command_prints_what_the_page_shows(page, served, tmp_path):
    guides.assert_true(page, tmp_path, api=served)


def test_the_library_reference_is_complete_and_current():
    text = (ROOT / "docs/library.md").read_text()
    names = [name for name in maycrawl.__all__ if name != "__version__"]
    assert sorted(re.findall(r"^### `(\w+)`", text, re.MULTILINE)) == names
    for name in names:
        first_line = (getattr(maycrawl, name).__doc__ or "").partition("\n")[0]
        assert first_line.endswith("."), name
    assert text == reference(), "Run `make reference`."


def test_each_command_has_help_whose_example_parses():
    for name, command in typer.main.get_command(app).commands.items():
        example = command.epilog.rpartition(f"maycrawl {name} ")[2].partition(">")[0]
        assert command.make_context(name, shlex.split(example)).command.help


@pytest.mark.parametrize("page", ["docs/cli.md", "docs/policy.md"])
def test_the_library_example(page):
    [example] = blocks(page, "python")
    names = {}
    exec(example, names)
    assert "User-agent: GPTBot" in names["fixed"].text


def test_the_gate_stops_a_staging_file_and_an_error_and_passes_an_ordinary_file(tmp_path):
    config = yaml.safe_load(blocks("docs/ci.md", "yaml")[-1])
    entries = {
        hook["id"]: hook["entry"] for hook in yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    }
    hooks = [
        " ".join([entries[hook["id"]], *hook.get("args", []), "public/robots.txt"])
        for hook in config["repos"][0]["hooks"][:2]
    ]
    steps = blocks("docs/ci.md", "sh")[0].split("\n", 2)

    def statuses(text):
        (tmp_path / "public/robots.txt").write_text(text)
        return [shell(script, tmp_path).returncode for script in hooks + steps]

    (tmp_path / "public").mkdir()
    (tmp_path / "public/robots.txt").write_text(WORDPRESS)
    base = (
        "git init -q; git add .; git -c user.name=a -c user.email=a@a.test commit -qm a; git tag origin/main"
    )
    assert shell(base, tmp_path).returncode == 0
    assert statuses("User-agent: *\nDisallow: /\n") == [0, 1, 0, 1, 0]
    assert statuses("User-agent: *\nDisallow: /\nAllow: /$\n") == [0, 1, 0, 1, 0]
    assert statuses(WORDPRESS + "Disallow: secret\n") == [1, 0, 1, 0, 0]
    assert statuses(WORDPRESS + "\nUser-agent: PetalBot\nUser-agent: Diffbot\nDisallow: /\n") == [0] * 5
    assert "PetalBot" in shell(steps[-1], tmp_path).stdout


def test_the_policys_hook(tmp_path):
    config = yaml.safe_load(blocks("docs/ci.md", "yaml")[-1])
    hooks = {
        hook["id"]: hook["entry"] for hook in yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    }
    hook = f"{hooks[config['repos'][0]['hooks'][-1]['id']]} public/robots.txt"
    (tmp_path / "public").mkdir()
    (tmp_path / "public/robots.txt").write_text(WORDPRESS)
    (tmp_path / "maycrawl.toml").write_text('[policy]\nblock = ["ai-training"]\n')
    assert shell(hook, tmp_path).returncode == 1
    assert shell(f"maycrawl fix public/robots.txt --write; {hook}", tmp_path).returncode == 0


def test_the_configuration_example(tmp_path):
    (tmp_path / "maycrawl.toml").write_text(blocks("docs/ci.md", "toml")[0])
    (tmp_path / "robots.txt").write_text(WORDPRESS + "\nUser-agent: PetalBot\nDisallow: /\n")
    assert shell("maycrawl audit robots.txt", tmp_path).returncode == 1
    script = "maycrawl fix robots.txt --block ai-training --write && maycrawl audit robots.txt"
    assert shell(f"{script} && maycrawl lint robots.txt", tmp_path).returncode == 0

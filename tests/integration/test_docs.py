"""The docs' links, test names and examples are true."""

import re

import pytest
import yaml

from serve import Gateway
from tests.support.data import ROOT, WORDPRESS
from tests.support.docs import blocks, shell
from tests.support.site import running

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
    assert page.name == "README.md" or f"(docs/{page.name})" in PAGES[0].read_text()


def test_each_promise_names_a_real_test():
    tests = "".join(file.read_text() for file in (ROOT / "tests").rglob("*.py"))
    names = re.findall(r"`([a-z]+_[a-z_]+)`", (ROOT / "docs/security.md").read_text())
    assert len(names) > 25
    assert [name for name in names if f"def {name}(" not in tests] == []


def test_the_readmes_request(api, tmp_path):
    with running(Gateway(0, api.handler)) as gateway:
        output = shell(
            blocks("README.md", "sh")[1].replace("http://127.0.0.1:8000", gateway.url), tmp_path
        ).stdout
    assert re.search(r"The reply says `(.*?)`", PAGES[0].read_text())[1] in output


def test_the_library_example():
    [example] = blocks("docs/cli.md", "python")
    names = {}
    exec(example, names)
    assert "User-agent: GPTBot" in names["fixed"].text


def test_the_gate_stops_a_staging_file_and_an_error_and_passes_an_ordinary_file(tmp_path):
    config, workflow = map(yaml.safe_load, blocks("docs/ci.md", "yaml"))
    entries = {
        hook["id"]: hook["entry"] for hook in yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    }
    hooks = [
        " ".join([entries[hook["id"]], *hook.get("args", []), "public/robots.txt"])
        for hook in config["repos"][0]["hooks"]
    ]
    steps = [step["run"] for step in workflow["jobs"]["check"]["steps"] if "name" in step]

    def statuses(text):
        (tmp_path / "public/robots.txt").write_text(text)
        variables = {"GITHUB_BASE_REF": "main", "GITHUB_STEP_SUMMARY": "summary.md"}
        return [shell(script, tmp_path, **variables).returncode for script in hooks + steps]

    (tmp_path / "public").mkdir()
    (tmp_path / "public/robots.txt").write_text(WORDPRESS)
    base = (
        "git init -q; git add .; git -c user.name=a -c user.email=a@a.test commit -qm a; git tag origin/main"
    )
    assert shell(base, tmp_path).returncode == 0
    assert statuses("User-agent: *\nDisallow: /\n") == [0, 1, 0, 1, 0]
    assert statuses(WORDPRESS + "Disallow: secret\n") == [1, 0, 1, 0, 0]
    assert statuses(WORDPRESS + "\nUser-agent: PetalBot\nUser-agent: Diffbot\nDisallow: /\n") == [0] * 5
    assert "PetalBot" in (tmp_path / "summary.md").read_text()


def test_the_configuration_example(tmp_path):
    (tmp_path / "maycrawl.toml").write_text(blocks("docs/ci.md", "toml")[0])
    (tmp_path / "robots.txt").write_text(WORDPRESS + "\nUser-agent: PetalBot\nDisallow: /\n")
    assert shell("maycrawl audit robots.txt", tmp_path).returncode == 1
    script = "maycrawl fix robots.txt --block ai-training --write && maycrawl audit robots.txt"
    assert shell(f"{script} && maycrawl lint robots.txt", tmp_path).returncode == 0

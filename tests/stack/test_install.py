"""The package as users get it, installed outside the checkout."""

import json
import shutil
import subprocess
import sys
import tomllib

import pytest

import build
from tests.support import guides
from tests.support.cases import exhaustive
from tests.support.data import ROOT, outside, outside_json
from tests.support.docs import blocks
from tests.support.mcp import ERAS, SIGNALLED, spoken_by_official_client
from tests.support.site import reply

COMMANDS = {
    "check": 2,
    "check --help": 0,
    "check - --urls a.xml": 0,
    "audit -": 0,
    "audit - --format html": 0,
    "audit - --path /a --path /b": 2,
    "watch 127.0.0.1:9 --state state": 2,
}


def run(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


def installed(folder, *requirements, python=sys.executable):
    """The command, in an environment of its own."""
    run(build.UV, "venv", "--python", python, folder / "venv")
    run(
        build.UV,
        "pip",
        "install",
        "--python",
        folder / "venv/bin/python",
        "--compile-bytecode",
        *requirements,
    )
    return folder / "venv/bin/maycrawl"


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    if not build.UV.exists() or not shutil.which("git") or not (ROOT / ".git").exists():
        pytest.skip("this takes a git checkout and the tools that make test installs")
    folder = tmp_path_factory.mktemp("wheel")
    run(build.UV, "build", "--out-dir", folder, ROOT)  # By way of the sdist, which is thus tested too.
    return next(folder.glob("*.whl"))


def newest_python():
    """The one that .ci/run installs, or else the newest on this machine."""
    if (newest := ROOT / ".tools/newest/bin/python").exists():
        return newest
    found = json.loads(run(build.UV, "python", "list", "--only-installed", "--output-format", "json"))
    return found[0]["path"]


@pytest.mark.parametrize(
    ("kind", "is_newest"),
    [("wheel", False), ("git", False), ("lowest", False), *exhaustive(("wheel", True), ("git", True))],
)
def test_the_installed_command_runs_the_first_guide_and_gives_googles_verdicts(
    wheel, kind, is_newest, tmp_path
):
    verdicts = [one for one in outside_json("real-verdicts.json") if one["file"] == "2025-www.bild.de.txt"]
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    lowest = [one.split(",")[0].replace(">=", "==") for one in declared]
    requirements = {"wheel": [wheel], "git": [f"git+{ROOT.as_uri()}"], "lowest": [*lowest, ROOT]}[kind]
    installed(tmp_path, *requirements, python=newest_python() if is_newest else sys.executable)
    guides.assert_true("docs/guides/owner.md", tmp_path, installed=tmp_path / "venv/bin/maycrawl")
    for line, status in COMMANDS.items():
        (tmp_path / "a.xml").write_text("<urlset><url><loc>/a</loc></url></urlset>")
        done = subprocess.run(
            [tmp_path / "venv/bin/maycrawl", *line.split()],
            cwd=tmp_path,
            env={},
            input="",
            capture_output=True,
            text=True,
        )
        assert (done.returncode, "Traceback" in done.stderr) == (status, False), (line, done.stderr)
    for expected in (True, False):
        case = next(one for one in verdicts if one["google"] is expected)
        command = [tmp_path / "venv/bin/maycrawl", "check", outside("real") / case["file"], case["url"]]
        options = ["--user-agent", case["user_agent"], "--dialect", "google"]
        done = subprocess.run([*command, *options], cwd=tmp_path, env={}, capture_output=True, text=True)
        assert (done.returncode, done.stdout.split()[0]) == ((0, "allowed") if expected else (1, "blocked"))


def test_the_official_mcp_client_starts_the_installed_server_by_the_documented_line(wheel, site, tmp_path):
    site.pages["/robots.txt"] = reply(SIGNALLED)
    [server] = json.loads(blocks("docs/mcp.md", "json")[0])["mcpServers"].values()
    server["args"].append("--allow-private")
    server["env"] = {"PATH": str(installed(tmp_path, wheel).parent), "PYTHONPATH": ""}
    for mode, version in ERAS:
        assert spoken_by_official_client(tmp_path, server, mode, site.url) == version

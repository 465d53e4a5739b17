"""A stand-in for GitHub: a repository, its pull requests, and a runner for action.yml's own steps."""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import yaml

from tests.support.data import ROOT

ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
_NO_SETTINGS = {"GIT_CONFIG_GLOBAL": os.devnull}
_GIT = _NO_SETTINGS | {
    f"GIT_{role}_{part}": "a@a.test" for role in ("AUTHOR", "COMMITTER") for part in ("NAME", "EMAIL")
}


def git(folder, *arguments):
    return subprocess.check_output(["git", *arguments], cwd=folder, env=os.environ | _GIT, text=True).strip()


class Repository:
    def __init__(self, folder, files):
        self.folder = folder / "origin"
        git(folder, "init", "-qb", "main", self.folder)
        git(self.folder, "config", "uploadpack.allowAnySHA1InWant", "true")
        self.commit(files)

    def commit(self, files):
        """None deletes a file, and a path makes it a link."""
        for name, text in files.items():
            (path := self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            path.unlink(missing_ok=True)
            if text is not None:
                path.symlink_to(text) if isinstance(text, Path) else path.write_bytes(text.encode())
        git(self.folder, "add", "--all")
        git(self.folder, "commit", "-q", "--allow-empty", "-m", "A change")
        return git(self.folder, "rev-parse", "HEAD")

    def pull_request(self, files, meanwhile=None):
        """Its event. The branches `pull` and `merge` then hold its head and its trial merge."""
        base = git(self.folder, "rev-parse", "main")
        git(self.folder, "switch", "-qC", "pull")
        head = self.commit(files)
        git(self.folder, "switch", "-q", "main")
        if meanwhile:
            self.commit(meanwhile)
        git(self.folder, "switch", "-qC", "merge")
        git(self.folder, "merge", "-q", "--no-ff", "-m", "A merge", "pull")
        git(self.folder, "switch", "-q", "main")
        return {"pull_request": {"base": {"sha": base}, "head": {"sha": head}}}

    def checkout(self, branch, depth=1):
        work = Path(tempfile.mkdtemp(dir=self.folder.parent))
        git(work, "clone", "-q", f"--depth={depth}", "--branch", branch, self.folder.as_uri(), ".")
        return work


class Run(NamedTuple):
    status: int
    log: str
    summary: str
    outputs: dict

    @property
    def errors(self):
        return re.findall(r"^::error (.*)", self.log, re.MULTILINE)


def run_step(step, work, values, variables):
    """As the runner does. `values` are those of the expressions."""
    own = {
        name: re.sub(r"\$\{\{ (\S+) }}", lambda found: values[found[1]], text)
        for name, text in step.get("env", {}).items()
    }
    command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]]
    path = {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    return subprocess.run(
        command, cwd=work, env=os.environ | _NO_SETTINGS | path | variables | own, capture_output=True
    )


def run_action(temporary, work, event, steps=ACTION["runs"]["steps"], **inputs):
    folder = Path(tempfile.mkdtemp(dir=temporary))
    files = {name: folder / name for name in ("GITHUB_EVENT_PATH", "GITHUB_STEP_SUMMARY", "GITHUB_OUTPUT")}
    for name, file in files.items():
        file.write_text(json.dumps(event) if name == "GITHUB_EVENT_PATH" else "")
    variables = files | {"RUNNER_TEMP": temporary, "GITHUB_ACTION_PATH": ROOT}
    values = {f"inputs.{name}": inputs.pop(name, one["default"]) for name, one in ACTION["inputs"].items()}
    assert not inputs
    log = ""
    for step in steps:
        done = run_step(step, work, values, variables)
        log += (done.stdout + done.stderr).decode()
        if done.returncode:
            break
    assert "Traceback" not in log, log
    written = dict(line.split("=", 1) for line in files["GITHUB_OUTPUT"].read_text().splitlines())
    outputs = {
        name: written.get(one["value"].split()[1].rpartition(".")[2])
        for name, one in ACTION["outputs"].items()
    }
    return Run(done.returncode, log, files["GITHUB_STEP_SUMMARY"].read_text(), outputs)

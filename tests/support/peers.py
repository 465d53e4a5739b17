"""Running other people's programs, in an environment of their own."""

import os
import shutil
import subprocess

import pytest

from tests.support.data import ROOT


def only_loopback():
    """The start of a command whose processes have no other network, and end with it."""
    command = ["unshare", "-npf" if os.geteuid() == 0 else "-rnpf", "--mount-proc", "--kill-child"]
    command += [shutil.which("sh"), "-c", f'{shutil.which("ip")} link set lo up && "$@"', "sh"]
    if (
        not (unshare := shutil.which("unshare"))
        or subprocess.run([*command, "true"], capture_output=True).returncode
    ):
        pytest.skip("this machine cannot make a network namespace (it takes unshare and ip)")
    return [unshare, *command[1:]]


def run_peer(folder, script, *arguments, within=()):
    python = ROOT / ".tools/peers/bin/python"
    if not python.exists():
        pytest.skip("`make test` installs the MCP client and datatrove")
    (folder / "peer.py").write_text(script)
    environment = {"PYTHONPATH": str(ROOT / "layers/matcher"), "HF_HUB_OFFLINE": "1", "HOME": str(folder)}
    done = subprocess.run(
        [*within, python, "peer.py", *arguments],
        cwd=folder,
        env=environment,
        capture_output=True,
        text=True,
        timeout=180,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout

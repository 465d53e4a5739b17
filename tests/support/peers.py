"""Running other people's programs, in an environment of their own."""

import subprocess

import pytest

from tests.support.data import ROOT


def run_peer(folder, script, *arguments):
    python = ROOT / ".tools/peers/bin/python"
    if not python.exists():
        pytest.skip("`make test` installs the MCP client and datatrove")
    (folder / "peer.py").write_text(script)
    environment = {"PYTHONPATH": str(ROOT / "layers/matcher"), "HF_HUB_OFFLINE": "1", "HOME": str(folder)}
    done = subprocess.run(
        [python, "peer.py", *arguments], cwd=folder, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout

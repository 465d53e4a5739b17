"""Running the examples in the docs."""

import os
import re
import subprocess
import sys

from tests.support.data import ROOT


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


def shell(script, folder, **variables):
    prelude = f'maycrawl() {{ "{sys.executable}" -m maycrawl "$@"; }}\n'
    environment = {"PATH": os.environ["PATH"], "PYTHONPATH": str(ROOT / "layers/matcher")} | variables
    return subprocess.run(
        ["bash", "-ec", prelude + script], cwd=folder, env=environment, capture_output=True, text=True
    )

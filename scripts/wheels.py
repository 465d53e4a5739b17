"""Check that all that the README's commands and `make deploy` install has wheels, so needs no compiler."""

import subprocess
import sys
from collections.abc import Iterator
from itertools import product

from build import ROOT, UV

_MACOS = ("x86_64-apple-darwin", "aarch64-apple-darwin")
_LINUX = ("x86_64-manylinux_2_28", "aarch64-manylinux_2_28")
_TRIAL = "install --dry-run --only-binary :all: --target .tools/nowhere --requirements -".split()
_TOOLS_PYTHONS = ("3.11", "3.12", "3.13")
"""As TOOLS_PYTHON in the Makefile."""
_ALL_PYTHONS = (*_TOOLS_PYTHONS, "3.14", "3.15")
_FOR_ANY_PYTHON = ("uv.txt", "layer.txt", "action.txt", "pyproject.toml")


def _uv_pip(*arguments: str, given: str = "") -> subprocess.CompletedProcess[str]:
    command = [str(UV), "pip", *arguments, "--quiet", "--python", str(UV.with_name("python"))]
    return subprocess.run(command, input=given, cwd=ROOT, capture_output=True, text=True)


def faults() -> Iterator[str]:
    pins = {file.name: file.read_text() for file in sorted(ROOT.glob("requirements/*.txt"))}
    package = _uv_pip("compile", "pyproject.toml", "--universal")  # The newest versions, as pip takes them.
    package.check_returncode()
    for name, text in {**pins, "pyproject.toml": package.stdout}.items():
        platforms = _LINUX if name == "runtime.txt" else _MACOS + _LINUX  # Its test runs on Linux only.
        pythons = _ALL_PYTHONS if name in _FOR_ANY_PYTHON else _TOOLS_PYTHONS
        for platform, python in product(platforms, pythons):
            done = _uv_pip(*_TRIAL, "--python-platform", platform, "--python-version", python, given=text)
            if done.returncode:
                yield f"{name}, on {platform} with Python {python}:\n{done.stderr}"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)

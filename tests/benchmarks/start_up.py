"""How long `maycrawl check` takes on a small local file, against the least that a typer program takes."""

import sys
import tempfile
from pathlib import Path

from tests.support.data import WORDPRESS

from .processes import best_of, timed
from .report import confirmed, judged, table

_TYPER = "import typer\ndef main(name: str = 'a'): print(name)\ntyper.run(main)"


def _rows():
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "robots.txt")).write_text(WORDPRESS)
        ours, theirs = best_of(
            20,
            lambda: timed(sys.executable, "-m", "maycrawl", "check", file, "/wp-admin/", "-a", "GPTBot"),
            lambda: timed(sys.executable, "-c", _TYPER, "--name", "b"),
        )
    assert (ours.status, theirs.out) == (1, "b\n"), ours.err
    ratio = ours.seconds / theirs.seconds
    row = [
        *(f"{one.seconds * 1000:.0f} ms" for one in (ours, theirs)),
        judged(f"{ratio:.2f}", ratio <= 1.5),
        "1.5",
    ]
    return [row]


def run():
    return table(
        "Start-up",
        ["maycrawl check", "A typer program with one option", "Ratio", "At most"],
        confirmed(_rows),
    )

"""All output goes through here, so that no text from a file acts as markup or a terminal escape."""

import codecs
import json
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import IO

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress
from rich.table import Table
from rich.text import Text

from .._base.values import RobotsWarning, Rule
from .._base.wording import listed, printable
from .._formats.changes import TextLine
from .._jobs.lint_gate import by_cause
from .._lint import MAX_REPEATS

STYLES = {
    "allowed": "green",
    "open": "green",
    "partial": "yellow",
    "mostly-open": "green",
    "mostly-closed": "red",
    "heading": "bold",
    "": "",
    "blocked": "red",
    "unknown": "magenta",
    "error": "bold red",
    "warning": "yellow",
    "info": "cyan",
}

Part = str | tuple[str, str]
"""Text, or text and its style."""


def styled(word: str, width: int = 0) -> Part:
    return word.ljust(width), STYLES[word]


def verdict_word(allowed: bool) -> str:
    return "allowed" if allowed else "blocked"


def cite(rule: Rule | None) -> str:
    return f"line {rule.line}: {rule}" if rule else "no rule matches"


def say(*parts: Part, aside: bool = False) -> None:
    """One line, never wrapped. An aside goes to standard error."""
    stream = sys.stderr if aside else sys.stdout
    if stream is None:
        return
    pieces = [(part, "") if isinstance(part, str) else part for part in parts]
    pieces = [(_encodable(printable(text), stream.encoding), style) for text, style in pieces]
    if stream.isatty():
        Console(file=stream, soft_wrap=True).print(Text.assemble(*pieces))
    else:
        print("".join(text for text, _ in pieces).rstrip(), file=stream)


def _encodable(text: str, encoding: str) -> str:
    return text.encode(encoding, "backslashreplace").decode(encoding)


def complain(message: str) -> None:
    say(("maycrawl: ", "bold red"), message, aside=True)


def say_json(document: object) -> None:
    """In ASCII, which leaves no control character for a terminal to act on."""
    print(json.dumps(document, indent=2))


def say_file(data: bytes) -> None:
    """The very bytes for a pipe or a file. A terminal gets them as text."""
    if sys.stdout.isatty():
        for line in data.splitlines():
            say(line.decode("utf-8-sig", "replace").expandtabs())
    else:
        sys.stdout.flush()
        sys.stdout.buffer.write(data)


@contextmanager
def whole_output(is_csv: bool = False) -> Iterator[IO[str]]:
    """For a long result, which goes out in UTF-8 and only once it is complete.

    Excel needs a byte-order mark to read UTF-8, and scripts are better off without. So a CSV gets one only
    where it is not ASCII.
    """
    with (
        tempfile.TemporaryFile() as file,
        open(file.fileno(), "w", encoding="utf-8", errors="replace", newline="", closefd=False) as text,
    ):
        yield text
        text.flush()
        sys.stdout.flush()
        file.seek(0)
        if is_csv and not all(map(bytes.isascii, file)):
            sys.stdout.buffer.write(codecs.BOM_UTF8)
        file.seek(0)
        shutil.copyfileobj(file, sys.stdout.buffer)


def say_lines(lines: Iterable[TextLine], aside: bool = False) -> None:
    for line in lines:
        say(("  " * line.depth + line.text, STYLES[line.tone]), aside=aside)


def say_table(headings: Sequence[str], rows: Iterable[Sequence[Part]]) -> None:
    """Off a terminal, no cell is wrapped."""
    table = Table(*headings, box=None, pad_edge=False)
    for column in table.columns:
        column.overflow = "fold"
    for row in rows:
        pieces = [(part, "") if isinstance(part, str) else part for part in row]
        table.add_row(
            *(Text(_encodable(printable(text), sys.stdout.encoding), style) for text, style in pieces)
        )
    console = Console(width=None if sys.stdout.isatty() else 10_000, force_terminal=sys.stdout.isatty())
    with console.capture() as drawn:
        console.print(table)
    print("\n".join(line.rstrip() for line in drawn.get().splitlines()))


@contextmanager
def progress(total: int) -> Iterator[Callable[[], None]]:
    """A bar on a terminal, and the call that advances it."""
    is_shown = total > 1 and sys.stderr is not None and sys.stderr.isatty()
    if not is_shown:
        yield lambda: None
        return
    with Progress(BarColumn(), MofNCompleteColumn(), console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=total)
        yield lambda: bar.advance(task)


def say_warnings(name: str, warnings: Iterable[RobotsWarning], aside: bool = False) -> None:
    """One entry for each cause, and at most ten entries of a code."""
    entries: Counter[str] = Counter()
    left_out: Counter[str] = Counter()
    for first, *others in by_cause(warnings):
        entries[first.code] += 1
        if entries[first.code] > MAX_REPEATS:
            left_out[first.code] += 1 + len(others)
            continue
        place = f"{name}:{first.line}" if first.line else name
        say(f"{place}: ", styled(first.severity), f" [{first.code}] {first.message}", aside=aside)
        say((f"    {first.fix}", "dim"), aside=aside)
        if lines := [str(one.line) for one in others if one.line]:
            say((f"    The same on line{'s' * (len(lines) > 1)} {listed(lines, 20)}.", "dim"), aside=aside)
    for code, count in left_out.items():
        say(f"{name}: {count:,} more of [{code}] are not listed.", aside=aside)

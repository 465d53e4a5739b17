"""All output goes through here, so that no text from a file acts as markup or a terminal escape."""

import codecs
import os
import stat
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import IO, TYPE_CHECKING

import maycrawl

from .._base.escaping import as_json_text, for_log, is_command
from .._base.results import Doubt, Result
from .._base.values import RobotsWarning, Rule
from .._base.wording import listed, printable
from .._jobs.lint.text import entries_of

if TYPE_CHECKING:
    from .._jobs.diff.text import TextLine

MOST_LISTED = 100
"""Verdicts. A longer result is summed up."""
_CHUNK_BYTES = 1 << 16
STYLES = {
    **dict.fromkeys(("allowed", "open", "mostly-open"), "green"),
    **dict.fromkeys(("blocked", "mostly-closed"), "red"),
    **dict.fromkeys(("partial", "warning"), "yellow"),
    "unknown": "magenta",
    "error": "bold red",
    "info": "cyan",
    "heading": "bold",
    "": "",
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
    if is_command("".join(text for text, _ in pieces)):
        pieces.insert(0, ("\\", ""))
    if stream.isatty():
        from rich.console import Console  # rich takes longer to load than a check takes to run.
        from rich.text import Text

        Console(file=stream, soft_wrap=True).print(Text.assemble(*pieces))
    else:
        print("".join(text for text, _ in pieces).rstrip(), file=stream)


def _encodable(text: str, encoding: str) -> str:
    return text.encode(encoding, "backslashreplace").decode(encoding)


def complain(message: str, *lines: str) -> None:
    say(("maycrawl: ", "bold red"), message, aside=True)
    for line in lines:
        say(line, aside=True)


def say_notes(notes: Iterable[str]) -> None:
    for note in notes:
        say(("Note: ", "cyan"), note, aside=True)


def say_hint(text: str) -> None:
    """How to see more, or to go on."""
    say((text, "dim"), aside=True)


def say_doubts(doubts: Iterable[Doubt], aside: bool = True) -> None:
    for doubt in doubts:
        say(("Not sure: ", "bold magenta"), doubt.message, (f" [{doubt.code}]", "dim"), aside=aside)


def say_json(document: object) -> None:
    print(as_json_text(document))


def say_result(result: Result) -> None:
    say_json(maycrawl.to_json(result))


def say_file(data: bytes) -> None:
    """The very bytes for a file. A terminal gets them as text."""
    if sys.stdout.isatty():
        for line in data.splitlines():
            say(line.decode("utf-8-sig", "replace").expandtabs())
    else:
        _put([data])


def _put(chunks: Iterable[bytes], are_commands: bool = False) -> None:
    """Each chunk is whole lines. A pipe may lead to a CI job's log, so it gets nothing to obey."""
    sys.stdout.flush()
    is_exact, is_escaped = are_commands or _is_file(sys.stdout), False
    for chunk in chunks:
        safe = chunk if is_exact else for_log(chunk)
        is_escaped |= safe != chunk
        sys.stdout.buffer.write(safe)
    if is_escaped:
        sys.stdout.flush()
        say_notes(
            [
                "Text that a CI runner or a terminal would obey is escaped. Redirect the output to a file "
                "for the very bytes."
            ]
        )


def _is_file(stream: IO[str]) -> bool:
    try:
        return stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
    except (OSError, ValueError):
        return False


@contextmanager
def whole_output(is_csv: bool = False, are_commands: bool = False) -> Iterator[IO[str]]:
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
        file.seek(0)
        if is_csv and not all(map(bytes.isascii, file)):
            _put([codecs.BOM_UTF8])
        file.seek(0)
        _put(iter(lambda: b"".join(file.readlines(_CHUNK_BYTES)), b""), are_commands)


def say_lines(lines: Iterable["TextLine"], aside: bool = False) -> None:
    for line in lines:
        say(("  " * line.depth + line.text, STYLES[line.tone]), aside=aside)


def say_table(headings: Sequence[str], rows: Iterable[Sequence[Part]]) -> None:
    """Off a terminal, no cell is wrapped."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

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
    print("\n".join("\\" * is_command(line) + line.rstrip() for line in drawn.get().splitlines()))


@contextmanager
def progress() -> Iterator[Callable[[int, int], None] | None]:
    """A bar on a terminal, and the call that tells it how many are done, and of how many."""
    if sys.stderr is None or not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    bar = Progress(BarColumn(), MofNCompleteColumn(), console=Console(stderr=True), transient=True)
    task = bar.add_task("")

    def advance(done: int, total: int) -> None:
        bar.update(task, completed=done, total=total)
        if total > 1:
            bar.start()

    try:
        yield advance
    finally:
        if bar.live.is_started:
            bar.stop()


def say_warnings(name: str, warnings: Iterable[RobotsWarning], aside: bool = False) -> None:
    entries, left_out = entries_of(warnings)
    for first, *others in entries:
        place = f"{name}:{first.line}" if first.line else name
        say(f"{place}: ", styled(first.severity), f" [{first.code}] {first.message}", aside=aside)
        say((f"    {first.fix}", "dim"), aside=aside)
        for risk in dict.fromkeys(one.edit.risk for one in (first, *others) if one.edit and one.edit.risk):
            say((f"    Risk: {risk}", "yellow"), aside=aside)
        if lines := [str(one.line) for one in others if one.line]:
            say((f"    The same on line{'s' * (len(lines) > 1)} {listed(lines, 20)}.", "dim"), aside=aside)
    for code, count in left_out.items():
        say(f"{name}: {count:,} more of [{code}] are not listed.", aside=aside)


def is_stdout(path: str) -> bool:
    """Whether the output is redirected to this very file."""
    try:
        return os.path.isfile(path) and os.path.samestat(os.stat(path), os.fstat(sys.stdout.fileno()))
    except (OSError, ValueError):
        return False

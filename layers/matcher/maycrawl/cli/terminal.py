"""All output goes through here, so that no text from a file acts as markup or a terminal escape."""

import json
import sys
from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from .._base.values import RobotsWarning, Rule

STYLES = {
    "allowed": "green",
    "open": "green",
    "partial": "yellow",
    "blocked": "red",
    "unknown": "magenta",
    "error": "bold red",
    "warning": "yellow",
    "info": "cyan",
}

Part = str | tuple[str, str]
"""Text, or text and its style."""


def printable(text: str) -> str:
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode("ascii") for c in text)


def styled(word: str, width: int = 0) -> Part:
    return word.ljust(width), STYLES[word]


def verdict_word(allowed: bool) -> str:
    return "allowed" if allowed else "blocked"


def cite(rule: Rule | None) -> str:
    return f"line {rule.line}: {rule}" if rule else "no rule matches"


def say(*parts: Part, aside: bool = False) -> None:
    """One line, never wrapped. An aside goes to standard error."""
    stream = sys.stderr if aside else sys.stdout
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
    print(json.dumps(document, indent=2).replace("\x7f", "\\u007f"))


def say_file(data: bytes) -> None:
    """The very bytes for a pipe or a file. A terminal gets them as text."""
    if sys.stdout.isatty():
        for line in data.splitlines():
            say(line.decode("utf-8-sig", "replace").expandtabs())
    else:
        sys.stdout.flush()
        sys.stdout.buffer.write(data)


def say_warnings(name: str, warnings: Iterable[RobotsWarning], aside: bool = False) -> None:
    for warning in warnings:
        place = f"{name}:{warning.line}" if warning.line else name
        say(f"{place}: ", styled(warning.severity), f" [{warning.code}] {warning.message}", aside=aside)
        say((f"    {warning.fix}", "dim"), aside=aside)

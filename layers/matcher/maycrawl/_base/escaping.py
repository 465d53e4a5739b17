"""Keeping a site's text as text in a spreadsheet, in Markdown, in printed JSON and in a CI job's log."""

import json
import re
from collections.abc import Iterable

from .results import Doubt
from .wording import printable, without_ci_commands

_FORMULA = re.compile(r"(^|;)(?= *+\"? *+[=+@-])")
"""Where the list separator is a semicolon, Excel starts a cell after each."""
_MARKDOWN = re.compile(r"[\\`*_\[\]|~$!#]|:(?=//)|(?<=www)\.", re.IGNORECASE)
"""The last two would make GitHub turn a bare address into a link."""
_COMMAND = re.compile(r"(?<![^\r\n])(?=(?:[^\S\r\n]|\ufeff)*+::)")
"""GitHub's runner obeys a line that starts with two colons, after any white space."""


def is_command(line: str) -> bool:
    return _COMMAND.match(line) is not None


def for_log(lines: bytes) -> bytes:
    """All other bytes stay as they are, whatever their encoding."""
    if not any(sign in lines for sign in (b"::", b"##", b"\x1b")):
        return lines
    text = _COMMAND.sub(r"\\", without_ci_commands(lines.decode("utf-8", "surrogateescape")))
    return text.replace("\x1b", "\\x1b").encode("utf-8", "surrogateescape")


def cell(text: str) -> str:
    return _FORMULA.sub(r"\1'", printable(text))


def markdown(text: str) -> str:
    """A zero-width space after @ keeps a pull request from notifying whoever a file names."""
    plain = printable(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return re.sub(r"(?<=@)(?=\w)", "&#8203;", _MARKDOWN.sub(r"\\\g<0>", plain))


def as_json_text(document: object, indent: int | None = 2) -> str:
    """In ASCII and without `##`, which leaves nothing for a terminal or a CI runner to act on."""
    return json.dumps(document, indent=indent).replace("##", "#\\u0023")


def doubts_text(doubts: Iterable[Doubt], most: int = 3) -> str:
    messages = [doubt.message for doubt in doubts]
    return " ".join(messages[:most]) + f" There are {len(messages) - most:,} more." * (len(messages) > most)

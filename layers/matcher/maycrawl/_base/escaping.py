"""Keeping a site's text as text in a spreadsheet, in Markdown and in printed JSON."""

import json
import re
from collections.abc import Iterable

from .results import Doubt
from .wording import printable

_FORMULA = re.compile(r"(^|;)(?= *+\"? *+[=+@-])")
"""Where the list separator is a semicolon, Excel starts a cell after each."""
_MARKDOWN = re.compile(r"[\\`*_\[\]|~$!#]")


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

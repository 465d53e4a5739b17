"""Keeping a site's text as text in a spreadsheet and in Markdown."""

import re

from .._base.wording import printable

_FORMULA = re.compile(r"(^|;)(?= *+\"? *+[=+@-])")
"""Where the list separator is a semicolon, Excel starts a cell after each."""
_MARKDOWN = re.compile(r"[\\`*_\[\]|~$!#]")


def cell(text: str) -> str:
    return _FORMULA.sub(r"\1'", printable(text))


def markdown(text: str) -> str:
    """A zero-width space after @ keeps a pull request from notifying whoever a file names."""
    plain = printable(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return re.sub(r"(?<=@)(?=\w)", "&#8203;", _MARKDOWN.sub(r"\\\g<0>", plain))

"""Telling a URL, a path or a site from the other things that lists and tables hold."""

import re

from .._base.errors import InvalidParameter
from .._base.paths import first_part, split_url

_START = re.compile(
    r"https?://[^/?#\s]+(?:[/?#]|$)|/|[^\s/:]+[./]\S*(?: |$)|[^\s/:]+:[0-9]+(?:[/?#]|$)", re.IGNORECASE
)
_FOREIGN = re.compile(r"""[<>"\x00-\x1f]|^[{\['|]|\s\s| (?:[/|#-]|https?://|HTTP/|[0-9][0-9:.-]*$)""")
"""Markup, JSON, and the further fields of a table or a log. One space may stand in a file's name."""
_SITE = re.compile(r"(https?://)?([^\s/?#@,;|<>\"]+)(?:[/?#].*)?", re.IGNORECASE)


def url_fault(cell: str) -> str | None:
    """What is wrong with it, to end a sentence with."""
    if not _START.match(cell) or _FOREIGN.search(cell) or (" " in cell and "/" not in cell.partition(" ")[0]):
        return "is no URL or path."
    try:
        split_url(cell)
    except InvalidParameter as error:
        return f"cannot be tested. {error}"
    return None


def is_site_cell(cell: str) -> bool:
    found = _SITE.fullmatch(cell)
    if not found:
        return False
    name, _, port = found[2].partition(":")
    is_dotted = "." in name.strip(".") and (not port or port.isdigit())
    return bool(found[1]) or (is_dotted and first_part(name, False) != "file")

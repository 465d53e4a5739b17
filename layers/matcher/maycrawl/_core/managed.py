"""The lines that Cloudflare puts before a site's own robots.txt."""

import re
from itertools import takewhile
from typing import NamedTuple

from .document import Document

_MARKER = re.compile(
    r"[ \t]*+#[ \t]*+(BEGIN|END) Cloudflare (Managed content|Bot Preference Sync)[ \t]*+", re.IGNORECASE
)
_PREAMBLE = ("# As a condition of accessing this website", "# NOTICE: The collection of content")
"""How its terms begin, which stand in comments before the first marker."""
_SWITCHES = {"managed content": "managed robots.txt", "bot preference sync": "Bot Preference Sync"}


class Managed(NamedTuple):
    lines: range
    """With its terms before, and the blank lines after. Without an end, it stops at its marker."""
    switch: str
    """What Cloudflare's settings call the feature."""
    has_end: bool = True


def managed_parts(document: Document) -> list[Managed]:
    if b"cloudflare" not in document.data.lower():
        return []
    parts: list[Managed] = []
    preamble = 0
    for line in document.lines:
        marker, last = _MARKER.fullmatch(line.content), parts[-1] if parts else None
        if marker and marker[1].upper() == "BEGIN":
            lines = range(preamble or line.number, line.number + 1)
            parts.append(Managed(lines, _SWITCHES[marker[2].lower()], has_end=False))
        elif last and (line.is_blank and line.number == last.lines.stop if last.has_end else marker):
            parts[-1] = Managed(range(last.lines.start, line.number + 1), last.switch)
        if marker or line.directive:
            preamble = 0
        elif line.content.startswith(_PREAMBLE):
            preamble = preamble or line.number
    return parts


def managed_lines(parts: list[Managed]) -> set[int]:
    return {number for part in parts if part.has_end for number in part.lines}


def leading_lines(document: Document) -> int:
    """How many of the file's first lines are Cloudflare's. The site's own file is the rest."""
    numbers = managed_lines(managed_parts(document))
    start = takewhile(lambda line: line.is_blank or line.number in numbers, document.lines if numbers else ())
    return max((line.number for line in start if line.number in numbers), default=0)

"""Characters that make a line read otherwise than it looks."""

import re
from collections.abc import Iterator

from .._base.octets import readable
from .._core.lines import Line
from .registry import Subject

INVISIBLE = re.compile(
    "[\0-\x08\x0b-\x1f\x7f-\xa0\xad\u2000-\u200f\u2028-\u202f\u205f-\u206f\u3000\ufeff\u2010\u2011]"
)
LOOK_ALIKE_HYPHEN = re.compile("[\u2010-\u2015\u2212\ufe63\uff0d]")


def hidden_character(line: Line) -> str | None:
    text = readable(line.directive)
    key = text.partition(":")[0]
    # A dash may well belong in a path, but never in a key or a name.
    found = INVISIBLE.search(text) or LOOK_ALIKE_HYPHEN.search(text if "agent" in key.lower() else key)
    return found[0] if found else None


def legible_lines(file: Subject, screen: re.Pattern[str]) -> Iterator[Line]:
    """A hidden character explains whatever else is odd about its line, and has a warning of its own."""
    return (line for line in file.lines_like(screen) if not hidden_character(line))

"""The RSL `License` lines of a file, and the crawlers to which each speaks."""

import re
from bisect import bisect_left
from functools import cache
from typing import NamedTuple

from .._base.octets import readable
from .._base.paths import ABSOLUTE_URL
from .parser import Addressee, Reading
from .section import Section, numbered

_MOST = 100
_BLANK_LINE = re.compile(r"\n[ \t]*+(?=\n)")


class Licence(NamedTuple):
    """An RSL `License` line. It grants nothing itself, and the terms that it links to are not read."""

    url: str
    line: int
    user_agents: tuple[str, ...]
    """The names of the group that it stands in. Empty where it stands above all groups."""


class Licences:
    def __init__(self, reading: Reading) -> None:
        sections, own_end = reading.sections, cache(_own_end)
        starts = [section.line for section in sections] if reading.licenses else []
        self._in_groups: list[tuple[Section, Licence]] = []
        self._for_all: list[Licence] = []
        for _, url, line in reading.licenses[:_MOST]:
            if not ABSOLUTE_URL.match(url):
                continue
            section = sections[above - 1] if (above := bisect_left(starts, line)) else None
            licence = Licence(readable(url), line, section.names if section else ())
            if section:
                self._in_groups.append((section, licence))
            if not section or line > own_end(section, section is sections[-1]):
                self._for_all.append(licence)

    def to(self, addressee: Addressee) -> tuple[Licence, ...]:
        """Those in the crawler's own groups, or else those that may be meant for everyone."""
        own = set(addressee.sections) if self._in_groups else set()
        return tuple([one for section, one in self._in_groups if section in own] or self._for_all)


def _own_end(section: Section, is_last: bool) -> int:
    """The last line that is surely the group's. Below it, people add lines that are meant for everyone."""
    rules, first = section.written_rules, section.agents[-1].line
    last = rules[-1][0].line if rules else first
    blanks = (line for line, _ in numbered(_BLANK_LINE, section.body, first + 1) if line > last)
    return last if is_last and rules else next(blanks, section.last_line)

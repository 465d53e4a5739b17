"""A file's groups as one dialect marks them out. A group's rules and settings are read on demand."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from .._base.octets import readable
from .._base.values import Group, Rule
from .dialects import Dialect
from .dialects.dialect import Syntax, strict_line

SETTING_KEYS = ("crawl-delay", "content-signal", "content-usage", "request-rate", "visit-time")
SETTING_LINE = strict_line("|".join(SETTING_KEYS))
_VERSION = re.compile(r"/v?[0-9][0-9A-Za-z.]*")
_SECONDS = re.compile(r"[0-9]{1,9}(?:\.[0-9]*)?|\.[0-9]+")


class Directive(NamedTuple):
    key: str
    value: str
    line: int


class AgentLine(NamedTuple):
    name: str
    """The value as the dialect cuts it. Empty where the line names nothing."""
    value: str
    line: int

    @property
    def is_whole(self) -> bool:
        """Nothing follows the name, or only a version."""
        return self.value == self.name or _VERSION.fullmatch(self.value, len(self.name)) is not None


def numbered(
    pattern: re.Pattern[str], octets: str, first_line: int = 1
) -> Iterator[tuple[int, re.Match[str]]]:
    """Each match of a pattern that starts with a line's LF, and that line's number."""
    line, position = first_line, 0
    for found in pattern.finditer(octets):
        start = found.start()
        line += octets.count("\n", position, start)
        position = start
        yield line, found


def find_lines(
    pattern: re.Pattern[str], octets: str, first_line: int = 1, blanks: str = " \t"
) -> list[Directive]:
    """Every line of one kind, with its key in lower case and its value in octets."""
    return [
        Directive(found[1].lower(), found[2].strip(blanks), line)
        for line, found in numbered(pattern, octets, first_line)
    ]


def parse_delay(value: str) -> float | None:
    if not _SECONDS.fullmatch(value):
        return None
    seconds = float(value)
    return int(seconds) if seconds.is_integer() else seconds


class Section:
    """The lines of one group: a run of User-agent lines, and all that follows up to the next run."""

    def __init__(self, syntax: Syntax, line: int, head: str, body: str, names: tuple[str, ...]) -> None:
        """`head` ends with the last User-agent line. Only `body` can hold rules, since a rule ends a run."""
        self._syntax = syntax
        self.line = line
        self.head = head
        self.body = body
        self.names = names

    @cached_property
    def agents(self) -> list[AgentLine]:
        agents = []
        for line, found in numbered(self._syntax.agent_line, self.head, self.line):
            value = found[2].rstrip(self._syntax.blanks)
            name = self._syntax.token.match(value)
            agents.append(AgentLine(name[0] if name else "", value, line))
        return agents

    @cached_property
    def last_line(self) -> int:
        return self.agents[-1].line + self.body.rstrip("\n \t").count("\n")

    def names_in(self, dialect: Dialect) -> tuple[str, ...]:
        if dialect.needs_whole_name:
            return tuple(agent.name for agent in self.agents if agent.name and agent.is_whole)
        return self.names

    @cached_property
    def written_rules(self) -> list[tuple[Rule, str]]:
        """Each rule with its pattern in octets."""
        rules, line, blanks = [], self.line + self.head.count("\n") - 1, self._syntax.blanks
        parts = iter(self._syntax.rule_line.split(self.body))
        for skipped, key, value in zip(parts, parts, parts, strict=False):
            line += 1 + skipped.count("\n")
            pattern = value.rstrip(blanks)
            rule = Rule("allow" if key.lower() == "allow" else "disallow", readable(pattern), line)
            rules.append((rule, pattern))
        return rules

    @property
    def rules(self) -> tuple[Rule, ...]:
        return tuple(rule for rule, _ in self.written_rules)

    @cached_property
    def settings(self) -> list[Directive]:
        """The lines other than rules that belong to the group: delays and usage preferences."""
        return find_lines(SETTING_LINE, self.head + self.body, self.line, self._syntax.blanks)

    @cached_property
    def delays(self) -> dict[str, float]:
        """Each name's Crawl-delay: the first one after its own line, or else the group's last."""
        stated = [
            (line, seconds)
            for key, value, line in self.settings
            if key == "crawl-delay" and (seconds := parse_delay(value)) is not None
        ]
        delays: dict[str, float] = {}
        index = 0
        for agent in self.agents if stated else ():
            while index < len(stated) - 1 and stated[index][0] < agent.line:
                index += 1
            delays.setdefault(agent.name.lower(), stated[index][1])
        return delays

    def as_group(self, dialect: Dialect) -> Group:
        return Group(self.names_in(dialect), self.line, next(iter(self.delays.values()), None), self.rules)


class Outline(NamedTuple):
    """What one syntax sees of a file."""

    octets: str
    sections: list[Section]


def outline(octets: str, syntax: Syntax) -> Outline:
    visible = syntax.visible(octets)
    return Outline(visible, list(_sections(visible, syntax)))


def _sections(octets: str, syntax: Syntax) -> Iterator[Section]:
    names: list[str] = []
    line, start, end = 1, 0, 0  # Of the run that is being read.
    for found in syntax.agent_line.finditer(octets):
        position = found.start()
        if not end or syntax.rule_line.search(octets, end, position):
            if end:
                yield Section(syntax, line, octets[start:end], octets[end:position], tuple(names))
            line, start, names = line + octets.count("\n", start, position), position, []
        if name := syntax.token.match(found[2]):
            names.append(name[0])
        end = found.end()
    if end:
        yield Section(syntax, line, octets[start:end], octets[end:], tuple(names))

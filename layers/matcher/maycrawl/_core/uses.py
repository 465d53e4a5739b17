"""What a file says to one crawler about using one page: for AI training, as input to AI, and for search."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from .._base.errors import InvalidParameter
from .._base.results import Doubt
from .._base.values import Rule
from .._base.wording import unknown
from .._catalog import PREFERENCE_PREFIX
from .agents import Agent
from .dialects import RFC9309
from .document import Document
from .licences import Licence, Licences
from .matcher import Clause, Policy, RuleSet, decide
from .parser import Addressee, Audience
from .section import numbered
from .signals import CONTENT_USAGE, SIGNALS, Signal, read_statement


class Consent(StrEnum):
    """What a site states about one use. It equals its word, and only `refused` is false in an `if`."""

    PERMITTED = "permitted"
    REFUSED = "refused"
    UNSTATED = "unstated"

    def __bool__(self) -> bool:
        return self is not Consent.REFUSED

    def __repr__(self) -> str:
        return repr(self.value)


USES = {"ai-training": "ai-train", "ai-input": "ai-input", "search": "search"}
"""From the names that the signals share to those that a crawler's author sees."""

_KEY = rf"[ \t]*+(?:{'|'.join(SIGNALS)})[ \t]*+:"
_SIGNAL_LINE = re.compile(rf"\n{_KEY}[ \t]*+[^\s#]", re.IGNORECASE | re.ASCII)
_MISSPELT_LINE = re.compile(
    rf"\n(?!{_KEY})(?:[^a-z\n#]*+content[^a-z\n#]*+(?:sig|usage)"
    r"|(?:[^\n#]*?[ \t:])??(?:ai[_-]?(?:train(?:ing)?|input|use)|train[_-]?ai|search)"
    r"[ \t]*+[=:][ \t]*+(?:no?|false)\b)",
    re.IGNORECASE | re.ASCII,
)
"""A line that is no signal, but has a key like a signal's, or a refusal in a signal's words."""


class Statement(NamedTuple):
    """One thing that a site says about one use of a page, and where it says so."""

    use: str
    permitted: bool
    where: str


def use_named(word: str) -> str:
    use = USES.get(word.lower(), word.lower())
    if use not in USES.values():
        raise InvalidParameter(unknown("use", word, USES.values()))
    return use


def consent_in(statements: Iterable[Statement]) -> dict[str, Consent]:
    """Any refusal wins."""
    answers = dict.fromkeys(USES.values(), Consent.UNSTATED)
    for use, permitted, _ in statements:
        if answers[use]:
            answers[use] = Consent.PERMITTED if permitted else Consent.REFUSED
    return answers


class _Lines(NamedTuple):
    """The lines of one signal that say the same, ready to be matched like rules."""

    signal: Signal
    use: str | None
    """None for lines that state nothing of our uses. A longer path still lets them win."""
    permitted: bool
    patterns: RuleSet


class _UsageGroup(NamedTuple):
    use: str
    name: str
    policy: Policy


class Said(NamedTuple):
    """All that a file says to one name about uses. It holds on to nothing else of the file."""

    lines: list[_Lines]
    groups: list[_UsageGroup]
    doubts: tuple[Doubt, ...]
    licences: tuple[Licence, ...]

    def statements(self, path: str, may_crawl: bool) -> Iterator[Statement]:
        """Of each signal, the lines with the longest matching path count."""
        if not (self.lines or self.groups):
            return
        path = RFC9309.normalise(path)
        for use, name, policy in self.groups:
            if clause := decide(policy, path):
                yield Statement(
                    use, clause.allows, f"the {name} group on line {clause.rule.line} of robots.txt"
                )
        matches = [(one, clause) for one in self.lines if (clause := one.patterns.match(path))]
        for signal in SIGNALS.values():
            if signal is CONTENT_USAGE and not may_crawl:  # Its draft gives such a URL no preference.
                continue
            longest = max((clause.strength for one, clause in matches if one.signal is signal), default=0)
            for one, clause in matches:
                if one.signal is signal and one.use and clause.strength == longest:
                    yield Statement(
                        one.use, one.permitted, f"{signal.name} on line {clause.rule.line} of robots.txt"
                    )

    @property
    def depends_on_path(self) -> bool:
        return bool(self.groups) or any(one.patterns.clauses[0].strength for one in self.lines)

    @property
    def rule_sets(self) -> list[RuleSet]:
        return [
            *(one.patterns for one in self.lines),
            *(one for group in self.groups for one in group.policy),
        ]

    @property
    def worst_steps(self) -> int:
        names = sum(len(one.user_agents) for one in self.licences)
        return sum(one.worst_steps for one in self.rule_sets) + names // 10


class FileUses:
    """Reads a file's signals, once for all the crawlers that share a group."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._reading = document.reading(RFC9309)
        self._lines: dict[Audience, tuple[list[_Lines], list[int]]] = {}
        self._said: dict[Addressee, Said] = {}
        self._licences = Licences(self._reading)
        groups = {use: self._reading.named(PREFERENCE_PREFIX + name) for name, use in USES.items()}
        self._groups = [
            _UsageGroup(use, one.spelling, one.policy) for use, one in groups.items() if one.spelling
        ]

    def to(self, agent: Agent) -> Said:
        addressee = self._document.addressee(agent)
        if addressee not in self._said:
            audiences = addressee.audiences if self._reading.has_settings else []
            lines = [one for audience in audiences for one in self._of(audience)[0]]
            faulty = [line for audience in audiences for line in self._of(audience)[1]]
            doubts = self._doubts(addressee, faulty)
            self._said[addressee] = Said(lines, self._groups, doubts, self._licences.to(addressee))
        return self._said[addressee]

    def _doubts(self, addressee: Addressee, faulty: list[int]) -> tuple[Doubt, ...]:
        for section in addressee.sections if self._misspelt else ():
            after = bisect_left(self._misspelt, section.line)
            faulty += (line for line in self._misspelt[after : after + 1] if line <= section.last_line)
        faults = [(line, "is malformed") for line in sorted(faulty)[:1]]
        faults += [(line, "stands before any User-agent line") for line in self._above_groups]
        message = "The signal on line {} of robots.txt {}, and may be meant as a refusal."
        return tuple(Doubt("signal-not-read", message.format(*fault)) for fault in faults)

    @cached_property
    def _misspelt(self) -> list[int]:
        return [line for line, _ in numbered(_MISSPELT_LINE, self._reading.octets)]

    @cached_property
    def _above_groups(self) -> list[int]:
        """The first signal, if it is in no group."""
        signals = (line for line, _ in islice(numbered(_SIGNAL_LINE, self._reading.octets), 1))
        lines, sections = sorted([*signals, *self._misspelt[:1]]), self._reading.sections
        return [line for line in lines[:1] if not sections or line < sections[0].line]

    def _of(self, audience: Audience) -> tuple[list[_Lines], list[int]]:
        """Its signals, and the numbers of the lines that could not be read."""
        if audience not in self._lines:
            clauses: dict[tuple[str, str | None, bool], list[Clause]] = {}
            faulty = []
            for key, value, line in (one for section in audience.sections for one in section.settings):
                if key in SIGNALS:
                    statement = read_statement(key, value)
                    if statement.fault:
                        faulty.append(line)
                    rule = Rule("disallow", statement.path, line)
                    [clause] = RFC9309.clauses(rule, statement.path) or [Clause(0, -line, "*", False, rule)]
                    said: list[tuple[str | None, bool]] = [
                        (USES[use], word == SIGNALS[key].yes)
                        for use, word in statement.values.items()
                        if use in USES
                    ]
                    for use, permitted in said or [(None, False)]:
                        clauses.setdefault((key, use, permitted), []).append(clause)
            lines = [
                _Lines(SIGNALS[key], use, yes, RuleSet(found)) for (key, use, yes), found in clauses.items()
            ]
            self._lines[audience] = lines, faulty
        return self._lines[audience]

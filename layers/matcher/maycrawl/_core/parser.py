"""One dialect's reading of a file: its groups, and the names that they address.

A name's groups are gathered when someone asks about it. Their rules are compiled then too, once for all the
crawlers that they name.
"""

from collections.abc import KeysView
from functools import cached_property
from urllib.parse import unquote

from .._base.octets import readable
from .._base.values import Basis, Group
from .agents import Agent
from .dialects import Dialect
from .dialects.dialect import strict_line
from .matcher import Clause, Policy, RuleSet
from .section import SETTING_LINE, Directive, Outline, Section, find_lines

_LICENSE_LINE = strict_line("license")


class Audience:
    """The groups that name exactly the same crawlers. They share one rule set."""

    def __init__(self, dialect: Dialect, sections: list[Section]) -> None:
        self._dialect = dialect
        self.sections = sections

    @cached_property
    def clauses(self) -> list[Clause]:
        return [clause for one in self.sections for clause in self._dialect.compile(one.written_rules)]

    @cached_property
    def rule_set(self) -> RuleSet:
        return RuleSet(self.clauses)


class Addressee:
    """One name in the file, with all that is addressed to it."""

    def __init__(self, spelling: str, audiences: list[Audience]) -> None:
        self.spelling = spelling
        self.audiences = audiences

    @cached_property
    def policy(self) -> Policy:
        return tuple(audience.rule_set for audience in self.audiences)

    @property
    def sections(self) -> list[Section]:
        return sorted(
            (one for audience in self.audiences for one in audience.sections), key=lambda one: one.line
        )

    @cached_property
    def delay(self) -> float | None:
        """The first Crawl-delay in its groups."""
        return next((one.delays[self.spelling.lower()] for one in self.sections if one.delays), None)


NOBODY = Addressee("", [])
"""What a crawler gets when no group applies to it."""


class Reading:
    def __init__(self, outline: Outline, dialect: Dialect) -> None:
        self.dialect = dialect
        self.octets, self.sections = outline
        self._sections_of: dict[str, list[tuple[str, Section]]] = {}
        """By lower-case name, in the file's order: each group that names it, with the spelling there."""
        for section in self.sections:
            for name in section.names_in(dialect):
                self._sections_of.setdefault(name.lower(), []).append((name, section))
        self._addressees: dict[str, Addressee] = {}
        self._audience_of: dict[Section, Audience] = {}

    @property
    def names(self) -> KeysView[str]:
        """Those that have a group, in lower case."""
        return self._sections_of.keys()

    @cached_property
    def addressees(self) -> dict[str, Addressee]:
        """By lower-case name, in the file's order."""
        return {token: self.named(token) for token in self._sections_of}

    @cached_property
    def audiences(self) -> list[Audience]:
        every = dict.fromkeys(its for one in self.addressees.values() for its in one.audiences)
        return sorted(every, key=lambda audience: audience.sections[0].line)

    def named(self, name: str) -> Addressee:
        """With no falling back."""
        token = name.lower()
        if token not in self._sections_of:
            return NOBODY
        return self._addressees.get(token) or self._addressees.setdefault(token, self._gathered(token))

    def _gathered(self, token: str) -> Addressee:
        """Groups with the same names all have this one, so its own groups tell each audience."""
        found = self._sections_of[token] if self.dialect.merges_groups else self._sections_of[token][:1]
        sections = dict.fromkeys(section for _, section in found)
        alike: dict[frozenset[str], list[Section]] = {}
        for section in sections:
            if section not in self._audience_of:
                tokens = frozenset(map(str.lower, section.names_in(self.dialect)))
                alike.setdefault(tokens, []).append(section)
        for theirs in alike.values():
            self._audience_of |= dict.fromkeys(theirs, Audience(self.dialect, theirs))
        return Addressee(found[0][0], list(dict.fromkeys(map(self._audience_of.__getitem__, sections))))

    def select(self, agent: Agent) -> tuple[Basis, Addressee]:
        """What a crawler finds for itself."""
        for token, basis in agent.candidates:
            if token in self._sections_of:
                return basis, self._addressees.get(token) or self.named(token)
        return "no-group", NOBODY

    @cached_property
    def has_settings(self) -> bool:
        return SETTING_LINE.search(self.octets) is not None

    @cached_property
    def rule_characters(self) -> frozenset[str]:
        """Each character that a rule holds, or stands for by an escape. No group is compiled for this."""
        patterns = " ".join(pattern for _, pattern in self.dialect.syntax.rule_line.findall(self.octets))
        return frozenset(patterns + unquote(patterns))

    @cached_property
    def groups(self) -> tuple[Group, ...]:
        return tuple(section.as_group(self.dialect) for section in self.sections)

    @cached_property
    def sitemap_lines(self) -> list[Directive]:
        return find_lines(self.dialect.syntax.sitemap_line, self.octets, blanks=self.dialect.syntax.blanks)

    @cached_property
    def sitemaps(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(readable(line.value) for line in self.sitemap_lines if line.value))

    @cached_property
    def licenses(self) -> list[Directive]:
        return find_lines(_LICENSE_LINE, self.octets)

"""One dialect's reading of a file: its groups, and the names that they address.

A group's rules are compiled when someone asks about it, once for all the crawlers that it names.
"""

from collections.abc import Callable
from functools import cached_property
from urllib.parse import unquote

from .._base.octets import readable
from .._base.values import Basis, Group
from .agents import Agent
from .dialects import Dialect
from .dialects.dialect import Syntax, strict_line
from .matcher import Clause, Policy, RuleSet
from .section import SETTING_LINE, Directive, Outline, Section, find_lines

_LICENSE_LINE = strict_line("license")


class Audience:
    """The groups that name exactly the same crawlers. They share one rule set."""

    def __init__(self, dialect: Dialect) -> None:
        self._dialect = dialect
        self.sections: list[Section] = []

    @cached_property
    def clauses(self) -> tuple[Clause, ...]:
        """The strongest first."""
        rules = (rule for one in self.sections for rule in one.written_rules)
        return tuple(sorted(self._dialect.compile(rules), reverse=True))

    @cached_property
    def rule_set(self) -> RuleSet:
        return RuleSet(self.clauses)


class Addressee:
    """One name in the file, with all that is addressed to it."""

    def __init__(self, spelling: str) -> None:
        self.spelling = spelling
        self.audiences: list[Audience] = []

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


NOBODY = Addressee("")
"""What a crawler gets when no group applies to it."""


class Reading:
    def __init__(self, outline_in: Callable[[Syntax], Outline], dialect: Dialect) -> None:
        self.dialect = dialect
        self.octets, self.sections = outline_in(dialect.syntax)
        self.addressees: dict[str, Addressee] = {}
        """By lower-case name, in the file's order."""
        audiences: dict[frozenset[str], Audience] = {}
        for section in self.sections:
            names = section.names_in(dialect)
            tokens = frozenset(map(str.lower, names))
            if tokens not in audiences:
                audiences[tokens] = self._new_audience(names)
            elif not dialect.merges_groups:
                continue
            audiences[tokens].sections.append(section)
        self.audiences = [audience for tokens, audience in audiences.items() if tokens]

    def _new_audience(self, names: tuple[str, ...]) -> Audience:
        audience = Audience(self.dialect)
        for name in names:
            addressee = self.addressees.get(name.lower())
            if addressee is None:
                addressee = self.addressees[name.lower()] = Addressee(name)
            elif not self.dialect.merges_groups or addressee.audiences[-1] is audience:
                continue
            addressee.audiences.append(audience)
        return audience

    def named(self, name: str) -> Addressee:
        """With no falling back."""
        return self.addressees.get(name.lower(), NOBODY)

    def select(self, agent: Agent) -> tuple[Basis, Addressee]:
        """What a crawler finds for itself."""
        for token, basis in agent.candidates:
            if token in self.addressees:
                return basis, self.addressees[token]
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

"""One robots.txt: its bytes, its lines, each dialect's reading of it, and the one path to a verdict.

Everything is worked out on first use and never changes afterwards, so threads can share a document.
"""

import hashlib
import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from .._base.addresses import Origin
from .._base.errors import FileUnreadable, InvalidParameter
from .._base.octets import mark_length, to_octets, within_limit
from .._base.paths import split_url
from .._base.values import MAX_USER_AGENT_LENGTH, Basis, Fetched, Rule, State
from .._catalog import TOKEN, by_token, without_contacts
from .agents import Agent, identify
from .dialects import RFC9309, Dialect
from .dialects.dialect import Syntax
from .headers import BROWSER_TOKENS
from .kinds import Kind, Template, kind_of, template_in
from .lines import Line, split_lines
from .matcher import Clause, Match, Policy, RuleSet, decide
from .names import mistake_in
from .parser import Addressee, Reading
from .section import Outline, outline

_LINE_END = re.compile(rb"\r\n|\r|\n")


class Decision(NamedTuple):
    allowed: bool
    basis: Basis
    group: str | None
    rule: Rule | None


@dataclass(slots=True)
class Access:
    """What decides one crawler's verdicts. It holds on to nothing else of the file."""

    state: State
    dialect: Dialect
    policy: Policy

    def allows(self, path: str, match: Match = RuleSet.match) -> tuple[bool, Clause | None]:
        """Every verdict comes from here."""
        if self.state != "ok":
            return self.state != "unreachable", None
        path = self.dialect.normalise(path)
        if path == "/robots.txt" and self.dialect.exempts_robots_txt:
            return True, None
        clause = decide(self.policy, path, match)
        return clause is None or clause.allows, clause


class Document:
    def __init__(self, given: bytes, source: Fetched | None = None) -> None:
        self.given = given
        self.source = source
        self.state: State = source.state if source else "ok"
        self.data = within_limit(given)
        """The bytes that crawlers read."""
        self.truncated = len(self.data) < len(given) or bool(source and source.truncated)
        self.octets = to_octets(self.data)
        self._outlines: dict[Syntax, Outline] = {}
        self._readings: dict[Dialect, Reading] = {}

    def __reduce__(self) -> tuple[type["Document"], tuple[bytes, Fetched | None]]:
        return Document, (self.given, self.source)

    def reading(self, dialect: Dialect) -> Reading:
        if dialect not in self._readings:
            if dialect.syntax not in self._outlines:
                self._outlines.setdefault(dialect.syntax, outline(self.octets, dialect.syntax))
            self._readings.setdefault(dialect, Reading(self._outlines[dialect.syntax], dialect))
        return self._readings[dialect]

    @property
    def mark(self) -> bytes:
        """The byte-order mark, which belongs to no line."""
        return self.data[: mark_length(self.data)]

    @cached_property
    def sha256(self) -> str:
        return hashlib.sha256(self.given).hexdigest()

    @cached_property
    def lines(self) -> list[Line]:
        return split_lines(self.data[len(self.mark) :])

    def line(self, number: int) -> Line:
        return self.lines[number - 1]

    @cached_property
    def line_end(self) -> str:
        """The first one, which new lines get too."""
        found = _LINE_END.search(self.data)
        return found[0].decode() if found else "\n"

    @cached_property
    def kind(self) -> Kind:
        return kind_of(self.data, self.octets)

    @cached_property
    def template(self) -> Template | None:
        """Where a file that was not served turns out to be the source from which a robots.txt is built."""
        return None if self.source else template_in(self.octets, self.kind)

    @cached_property
    def conflict_line(self) -> int | None:
        """Where a file that was not served has an unresolved merge conflict."""
        start = -1 if self.source else self.octets.find("\n<<<<<<< ")
        return None if start < 0 else self.octets.count("\n", 0, start + 1)

    @cached_property
    def may_have_marks(self) -> bool:
        """Those of a policy's block. Few files have any, and the others need not load the code for it."""
        return (
            self.state == "ok" and self.is_quotable and not self.template and b"maycrawl" in self.data.lower()
        )

    @property
    def is_readable(self) -> bool:
        """False when we could not see what crawlers see. A missing file is a sure answer."""
        return self.state in ("ok", "missing")

    @property
    def is_mistaken(self) -> bool:
        """The user gave some other file. What a site serves is what crawlers get, whatever it is."""
        return self.source is None and self.kind == "other"

    @property
    def is_quotable(self) -> bool:
        return self.source is None or self.source.quotable

    @cached_property
    def origins(self) -> tuple[Origin, ...]:
        """Those that it is known to govern: the one asked, and one whose own robots.txt that redirects to."""
        if not self.source:
            return ()
        final = self.source.final_url
        urls = (self.source.url, final) if split_url(final)[1] == "/robots.txt" else (self.source.url,)
        return tuple(dict.fromkeys(map(Origin.parse, urls)))

    def governs(self, url: str) -> bool:
        """A file that was not fetched is taken to govern any URL."""
        return not self.origins or any(origin.governs(url) for origin in self.origins)

    def require_readable(self) -> None:
        if self.source and not self.is_readable:
            raise FileUnreadable(f"{self.source.url} is {self.state}, so its rules are not known.")

    def identify(self, user_agent: str | bytes, dialect: str | None = None) -> Agent:
        """The crawler that a name or header stands for. A purpose or a URL in its place is refused."""
        agent = self._settled(user_agent, dialect)
        mistake = mistake_in(user_agent)
        if mistake and self.reading(agent.dialect).select(agent)[0] != "named":
            raise InvalidParameter(mistake)
        return agent

    @property
    def names(self) -> Collection[str]:
        """Those that have a group, in lower case."""
        return self.reading(RFC9309).names

    def _settled(self, user_agent: str | bytes, dialect: str | None = None) -> Agent:
        """Of the words in a header that may be the name, the first for which this file has a group."""
        agent = identify(user_agent, dialect)
        for name in agent.rivals:
            if name.lower() in self.names:
                return identify(name, dialect)
        return agent

    def identify_sent(self, header: str | bytes) -> Agent:
        """For a header that a crawler really sends. Of a very long one, the name is looked for all along."""
        text = header if isinstance(header, str) else header.decode("utf-8", "replace")
        if len(text) > MAX_USER_AGENT_LENGTH:
            named = self.reading(RFC9309).names - BROWSER_TOKENS
            words = TOKEN.findall(without_contacts(text))
            text = next((word for word in words if word.lower() in by_token() or word.lower() in named), text)
        return self._settled(text[:MAX_USER_AGENT_LENGTH])

    def addressee(self, agent: Agent) -> Addressee:
        return self.reading(agent.dialect).select(agent)[1]

    def policy(self, agent: Agent) -> Policy:
        return self.addressee(agent).policy

    def access(self, agent: Agent) -> Access:
        return Access(self.state, agent.dialect, self.reading(agent.dialect).select(agent)[1].policy)

    def allows(self, agent: Agent, path: str, match: Match = RuleSet.match) -> tuple[bool, Clause | None]:
        """The verdict on an encoded path, and the clause that decides it."""
        return self.access(agent).allows(path, match)

    def decision(self, agent: Agent, path: str, match: Match = RuleSet.match) -> Decision:
        allowed, clause = self.allows(agent, path, match)
        if self.state != "ok":
            return Decision(allowed, "no-file" if allowed else "unreachable", None, None)
        basis, addressee = self.reading(agent.dialect).select(agent)
        return Decision(allowed, basis, addressee.spelling or None, clause.rule if clause else None)

    def crawl_delay(self, agent: Agent) -> float | None:
        reading = self.reading(agent.dialect)
        return reading.select(agent)[1].delay if reading.has_settings else None

"""A crawler's question about one URL: may I fetch it, and may I use it? No I/O."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from ..._base.errors import InvalidParameter
from ..._base.results import Doubt
from ..._base.values import Rule
from ..._base.wording import comma_list, quoted
from ..._catalog import PURPOSES, by_token, other_names, select, unconfirmed
from ..._core.agents import Agent, identify
from ..._core.delays import Delay, Delays
from ..._core.document import Access, Document
from ..._core.matcher import RuleSet
from ..._core.names import likely_meant
from ..._core.uses import Consent, FileUses, Said, Statement, consent_in
from ..._robots import Robots, document_of
from .result import Permission

_USE_OF_PURPOSE = {
    "ai-training": "ai-train",
    "ai-search": "ai-input",
    "ai-user-fetch": "ai-input",
    "search": "search",
}


def read_heed(words: Iterable[str] | str) -> dict[str, str]:
    """From names and purposes to each name, with the use that a block of it is taken to refuse."""
    heeded = {}
    for word in comma_list(words):
        if word.lower() in PURPOSES and word.lower() not in _USE_OF_PURPOSE:
            raise InvalidParameter(f"heed takes names, or one of: {', '.join(_USE_OF_PURPOSE)}.")
        if word.lower() not in PURPOSES and (meant := likely_meant(word)):
            raise InvalidParameter(f"{quoted(word)} in heed looks like a misspelling of {meant}.")
        for name in ("*",) if word == "*" else (*select(word), *unconfirmed(word.lower())):
            known, other = by_token().get(name.lower()), other_names().get(name.lower())
            purpose = known.purpose if known else other and other.likely_purpose
            heeded[name] = _USE_OF_PURPOSE.get(purpose or "", "ai-train")
    return heeded


class Heeded(NamedTuple):
    """A crawler whose block, or whose group's signal, is taken as a refusal of its use."""

    name: str
    use: str
    access: Access
    said: Said


def judges_of(
    robots: Robots,
    agents: Sequence[Agent],
    heed: dict[str, str],
    doubts: Iterable[Doubt],
    retry_at: datetime | None,
) -> list["Judge"]:
    document = document_of(robots)
    uses, delays, shared = FileUses(document), Delays(document), (*robots.doubts, *doubts)
    heeded = _heeded(document, uses, heed, agents) if heed else []
    return [
        Judge(document, agent, uses.to(agent), delays.of(agent), heeded, shared, retry_at) for agent in agents
    ]


def _heeded(
    document: Document, uses: FileUses, heed: dict[str, str], agents: Sequence[Agent]
) -> list[Heeded]:
    """Crawlers that read the same groups are asked once, under the first of their names."""
    named = ((identify(name), use) for name, use in reversed(heed.items()))
    distinct = {(use, agent.dialect, document.addressee(agent)): agent for agent, use in named}
    # Dialects read most groups alike, and then one copy of the rules serves them all.
    sets = {tuple(one.clauses): one for agent in agents for one in document.policy(agent)}
    heeded = []
    for (use, _, _), agent in distinct.items():
        access = document.access(agent)
        policy = tuple(sets.setdefault(tuple(one.clauses), one) for one in access.policy)
        heeded.append(
            Heeded(
                agent.name,
                use,
                replace(access, policy=policy),
                Said(uses.to(agent).lines, [], (), ()),
            )
        )
    return heeded


class Judge:
    """One file's answers to one crawler. It keeps only the part of the file that those rest on."""

    def __init__(
        self,
        document: Document,
        agent: Agent,
        said: Said,
        delay: Delay,
        heeded: list[Heeded],
        doubts: tuple[Doubt, ...],
        retry_at: datetime | None,
    ) -> None:
        self._name, self.access, self.said, self._heeded = agent.name, document.access(agent), said, heeded
        self.depends_on_path = bool(heeded) or said.depends_on_path
        self._stated: dict[bool, tuple[dict[str, Consent], tuple[Statement, ...]]] = {}
        self._delay = delay.seconds
        digest = document.sha256 if document.state == "ok" else None
        fetched_at = document.source.fetched_at if document.source else None
        self._of_file = (said.licences, digest, fetched_at, (*doubts, *said.doubts, *delay.doubts), retry_at)

    @property
    def rule_sets(self) -> list[RuleSet]:
        heeded = (rule_set for one in self._heeded for rule_set in (*one.access.policy, *one.said.rule_sets))
        return [*self.access.policy, *self.said.rule_sets, *heeded]

    def permission(self, url: str, path: str) -> Permission:
        allowed, clause = self.access.allows(path)
        return self.explained(url, path, allowed, clause and clause.rule)

    def explained(self, url: str, path: str, allowed: bool, rule: Rule | None) -> Permission:
        """For a verdict that is known already."""
        if self.depends_on_path or not (stated := self._stated.get(allowed)):
            statements = self.statements(path, allowed)
            stated = self._stated[allowed] = consent_in(statements), statements
        state, uses = self.access.state, stated[0].copy()
        return Permission(url, self._name, allowed, state, rule, self._delay, uses, stated[1], *self._of_file)

    def statements(self, path: str, allowed: bool) -> tuple[Statement, ...]:
        return tuple(dict.fromkeys((*self.said.statements(path, allowed), *self._heeded_refusals(path))))

    def _heeded_refusals(self, path: str) -> Iterable[Statement]:
        for name, use, access, said in self._heeded:
            allowed, clause = access.allows(path)
            if clause and not allowed:
                yield Statement(use, False, f"line {clause.rule.line} of robots.txt, which blocks {name}")
            elif said.lines:
                yield from (
                    one for one in said.statements(path, True) if one.use == use and not one.permitted
                )

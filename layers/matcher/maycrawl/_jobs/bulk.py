"""Many URLs for many crawlers. Crawlers with the same rules are one cohort, which is matched once."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .._base.errors import InvalidParameter
from .._base.paths import split_url
from .._base.values import Rule
from .._base.wording import comma_list
from .._catalog import PURPOSES, TOKEN, select
from .._core.agents import Agent
from .._core.document import Document
from .._lint.registry import Question
from .._robots import Robots, document_of

MAX_CRAWLERS = 200
_EXAMPLES_KEPT = 3
_MAX_STEPS = 4_000_000
_CHARACTERS_A_STEP = 100

Answer = tuple[bool, Rule | None]


class UrlCheck(NamedTuple):
    url: str
    """As it was given."""
    user_agent: str
    allowed: bool
    rule: Rule | None


@dataclass(frozen=True, slots=True)
class Block:
    """The URLs that one line closes. Without a rule, it is an outage that closes them."""

    rule: Rule | None
    count: int
    examples: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class CohortTally:
    user_agents: tuple[str, ...]
    blocked: int
    blocks: tuple[Block, ...]


def user_agents_in(given: Iterable[str] | str) -> list[str]:
    """Each may be a purpose, a name, several of these with commas, or a whole header."""
    names: list[str] = []
    for text in [given] if isinstance(given, str) else given:
        words = comma_list(text)
        if words and all(word == "*" or TOKEN.fullmatch(word) for word in words):
            names += (
                name for word in words for name in (select(word) if word.lower() in PURPOSES else [word])
            )
        else:
            names.append(text)
    distinct = list({name.lower(): name for name in names}.values())
    if len(distinct) > MAX_CRAWLERS:
        raise InvalidParameter(f"{len(distinct):,} crawlers were given; the limit is {MAX_CRAWLERS}.")
    return distinct


class Cohorts:
    def __init__(self, document: Document, agents: Sequence[Agent]) -> None:
        self._document = document
        leaders: dict[object, int] = {}
        self.index = [leaders.setdefault((one.dialect, document.policy(one)), len(leaders)) for one in agents]
        """Each agent's cohort."""
        self._leaders = list(dict(zip(self.index, agents, strict=True)).values())

    def answers(self, url: str) -> list[Answer]:
        """One for each cohort."""
        path, allows = split_url(url)[1], self._document.allows
        found = [allows(agent, path) for agent in self._leaders]
        return [(allowed, clause.rule if clause else None) for allowed, clause in found]


class UrlChecker:
    """Checks URLs as they come, and keeps only counts."""

    def __init__(
        self, robots: Robots | bytes | str, user_agents: Iterable[str] | str, dialect: str | None = None
    ) -> None:
        self._document = document = document_of(robots)
        agents = [document.identify(name, dialect) for name in user_agents_in(user_agents)]
        self.user_agents = [agent.name for agent in agents]
        self._cohorts = Cohorts(document, agents)
        self._counts: Counter[tuple[int, Rule | None]] = Counter()
        self._examples: dict[tuple[int, Rule | None], list[str]] = {}
        self.checked = 0
        self.other_origins: Counter[str] = Counter()
        """The URLs that `governed` set apart, by their site."""

    def governed(self, urls: Iterable[str]) -> Iterator[str]:
        for url in urls:
            if self._document.governs(url):
                yield url
            else:
                self.other_origins[split_url(url)[0]] += 1

    def count(self, url: str) -> list[Answer]:
        answers = self._cohorts.answers(url)
        self.checked += 1
        for cohort, (allowed, rule) in enumerate(answers):
            if not allowed:
                self._counts[cohort, rule] += 1
                if self._counts[cohort, rule] <= _EXAMPLES_KEPT:
                    self._examples.setdefault((cohort, rule), []).append(url)
        return answers

    def check(self, urls: Iterable[str]) -> Iterator[UrlCheck]:
        members = list(zip(self.user_agents, self._cohorts.index, strict=True))
        for url in urls:
            answers = self.count(url)
            for name, cohort in members:
                yield UrlCheck(url, name, *answers[cohort])

    @property
    def all_allowed(self) -> bool:
        return not self._counts

    def summary(self) -> list[CohortTally]:
        """Crawlers for which the same lines close as many URLs are one entry. The most blocked come first."""
        blocks: dict[int, list[Block]] = {}
        for key, count in self._counts.most_common():
            blocks.setdefault(key[0], []).append(Block(key[1], count, tuple(self._examples[key])))
        alike: dict[tuple[Block, ...], list[str]] = {}
        for name, cohort in zip(self.user_agents, self._cohorts.index, strict=True):
            alike.setdefault(tuple(blocks.get(cohort, ())), []).append(name)
        tallies = (
            CohortTally(tuple(names), sum(one.count for one in theirs), theirs)
            for theirs, names in alike.items()
        )
        return sorted(tallies, key=lambda tally: -tally.blocked)


def bounded_checker(robots: Robots, question: Question) -> UrlChecker:
    """For a public service. Wildcard rules times URLs could take minutes, so that is refused beforehand."""
    document = document_of(robots)
    agents = map(document.identify, question.user_agents)
    policies = {(agent.dialect, document.policy(agent)) for agent in agents}
    per_path = sum(rule_set.worst_steps for _, policy in policies for rule_set in policy)
    if per_path * sum(1 + len(split_url(url)[1]) // _CHARACTERS_A_STEP for url in question.urls) > _MAX_STEPS:
        raise InvalidParameter(
            "This file has too many wildcard rules for so many URLs and crawlers. Send fewer at a time."
        )
    return UrlChecker(robots, question.user_agents)

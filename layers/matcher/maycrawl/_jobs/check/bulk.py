"""Many URLs for many crawlers. Crawlers with the same rules are one cohort, which is matched once."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from ..._base.arguments import texts
from ..._base.errors import InvalidParameter
from ..._base.paths import split_url
from ..._base.results import Doubt, Status, status_of
from ..._base.values import Question, Rule
from ..._base.wording import comma_list
from ..._catalog import PURPOSES, TOKEN, select
from ..._core.agents import Agent
from ..._core.document import Document
from ..._core.doubts import file_doubts, question_doubts
from ..._core.matcher import Clause, Policy, RuleSet
from ..._robots import Robots, document_of

MAX_CRAWLERS = 200
_EXAMPLES_KEPT = 3
Answers = tuple[tuple[bool, Clause | None], ...]
"""For one URL: each cohort's verdict, and the clause that decides it."""


class UrlCheck(NamedTuple):
    """One crawler's verdict on one URL of many."""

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
    """Crawlers that fare alike on many URLs, with the lines that block them."""

    user_agents: tuple[str, ...]
    blocked: int
    blocks: tuple[Block, ...]

    @property
    def who(self) -> tuple[str, ...]:
        """The crawlers in words, with a line for each purpose."""
        from ..diff.causes import who  # It brings the whole diff along, which a plain check does not need.

        return who(self.user_agents)


def user_agents_in(given: Iterable[str] | str) -> list[str]:
    """Each may be a purpose, a name, several of these with commas, or a whole header."""
    names: list[str] = []
    for text in texts(given, "user_agents"):
        words = comma_list(text)
        if words and all(word == "*" or TOKEN.fullmatch(word) for word in words):
            names += (
                name for word in words for name in (select(word) if word.lower() in PURPOSES else [word])
            )
        else:
            names.append(text)
    distinct = list({name.lower(): name for name in names}.values())
    if not distinct:
        raise InvalidParameter("Name at least one crawler or purpose.")
    if len(distinct) > MAX_CRAWLERS:
        raise InvalidParameter(f"{len(distinct):,} crawlers were given; the limit is {MAX_CRAWLERS}.")
    return distinct


class Cohorts:
    """Groups that say the same are one cohort too, wherever they stand. Its first member answers for all."""

    def __init__(self, document: Document, agents: Sequence[Agent]) -> None:
        self._document, self._agents = document, agents
        self._policies = [document.policy(agent) for agent in agents]
        wording, places = cache(_wording), dict[object, int]()
        self.index: list[int] = []
        """Each agent's cohort."""
        self._leaders: list[Agent] = []
        self._leading: list[Policy] = []
        for agent, policy in zip(agents, self._policies, strict=True):
            self.index.append(places.setdefault((agent.dialect, wording(policy)), len(places)))
            if len(places) > len(self._leaders):
                self._leaders.append(agent)
                self._leading.append(policy)
        self._twins = cache(_twins)

    def __reduce__(self) -> tuple[type["Cohorts"], tuple[Document, Sequence[Agent]]]:
        return Cohorts, (self._document, self._agents)

    @property
    def worst_steps(self) -> int:
        """What one short path can cost."""
        return sum(rule_set.worst_steps for policy in self._leading for rule_set in policy)

    def answers(self, url: str) -> Answers:
        path, allows = split_url(url)[1], self._document.allows
        return tuple([allows(agent, path) for agent in self._leaders])

    def rule_for(self, member: int, clause: Clause | None) -> Rule | None:
        """The member's own line, for the clause that decided in its cohort."""
        leader, own = self._leading[self.index[member]], self._policies[member]
        return clause and (clause.rule if own == leader else self._twins(leader[0], own[0])[clause])


def _wording(policy: Policy) -> object:
    """All that decides a verdict. Between several sets, ties go by line, so those stand for themselves."""
    if len(policy) != 1:
        return policy
    return "\n".join(f"{one.strength} {one.allows} {one.pattern}" for one in policy[0].clauses)


def _twins(leaders: RuleSet, own: RuleSet) -> dict[Clause, Rule]:
    return {theirs: ours.rule for theirs, ours in zip(leaders.clauses, own.clauses, strict=True)}


class UrlChecker:
    """Checks URLs for several crawlers as they come, and keeps only counts. `check` does a whole run."""

    def __init__(
        self, robots: Robots | bytes | str, user_agents: Iterable[str] | str, dialect: str | None = None
    ) -> None:
        self._document = document = document_of(robots)
        self.question = Question(user_agents=tuple(user_agents_in(user_agents)))
        self.agents = agents = [document.identify(name, dialect) for name in self.question.user_agents]
        self.user_agents = [agent.name for agent in agents]
        self.cohorts = Cohorts(document, agents)
        self._counts: Counter[tuple[int, Clause | None]] = Counter()
        self._examples: dict[tuple[int, Clause | None], list[str]] = {}
        self.checked = 0
        self.other_origins: Counter[str] = Counter()
        """The URLs that `governed` set apart, by their site."""

    def governed(self, urls: Iterable[str] | str) -> Iterator[str]:
        """Those that the file speaks for. The rest are counted in `other_origins`."""
        return filter(self.governs, texts(urls, "urls"))

    def governs(self, url: str) -> bool:
        is_governed = self._document.governs(url)
        if not is_governed:
            self.other_origins[split_url(url)[0]] += 1
        return is_governed

    def count(self, url: str) -> Answers:
        answers = self.cohorts.answers(url)
        self.checked += 1
        for cohort, (allowed, clause) in enumerate(answers):
            if not allowed:
                key = cohort, clause
                self._counts[key] = count = self._counts.get(key, 0) + 1
                if count <= _EXAMPLES_KEPT:
                    self._examples.setdefault(key, []).append(url)
        return answers

    def verdicts(self, answers: Answers) -> Iterator[tuple[str, bool, Rule | None]]:
        """What `count` gave, for each crawler."""
        for member, (name, cohort) in enumerate(zip(self.user_agents, self.cohorts.index, strict=True)):
            allowed, clause = answers[cohort]
            yield name, allowed, self.cohorts.rule_for(member, clause)

    def check(self, urls: Iterable[str] | str) -> Iterator[UrlCheck]:
        """A verdict for each URL and crawler."""
        return (
            UrlCheck(url, *verdict)
            for url in texts(urls, "urls")
            for verdict in self.verdicts(self.count(url))
        )

    @property
    def all_allowed(self) -> bool:
        return not self._counts

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        doubts = [*file_doubts(self._document), *question_doubts(self._document, self.question)]
        if not self.checked:
            why = ": all are on another origin" if self.other_origins else ""
            doubts.append(Doubt("nothing-checked", f"No URL was checked{why}."))
        return tuple(doubts)

    @property
    def status(self) -> Status:
        """A block that only an outage causes is no finding."""
        return status_of(not self.all_allowed and self._document.is_readable, self.doubts)

    def summary(self) -> list[CohortTally]:
        """Crawlers for which the same lines close as many URLs are one entry. The most blocked come first."""
        closing: dict[int, list[Clause | None]] = {}
        for (cohort, clause), _ in self._counts.most_common():
            closing.setdefault(cohort, []).append(clause)
        alike: dict[tuple[Block, ...], list[str]] = {}
        for member, (name, cohort) in enumerate(zip(self.user_agents, self.cohorts.index, strict=True)):
            blocks = tuple(
                Block(
                    self.cohorts.rule_for(member, one),
                    self._counts[cohort, one],
                    tuple(self._examples[cohort, one]),
                )
                for one in closing.get(cohort, ())
            )
            alike.setdefault(blocks, []).append(name)
        tallies = (
            CohortTally(tuple(names), sum(one.count for one in theirs), theirs)
            for theirs, names in alike.items()
        )
        return sorted(tallies, key=lambda tally: -tally.blocked)

"""One file's answers to several crawlers. Those with the same rules are a cohort, and are matched once."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache, cached_property

from ..._base.results import Doubt
from ..._base.values import Rule
from ..._core.agents import Agent, identify
from ..._core.document import Access
from ..._core.matcher import Clause, Policy, RuleSet
from ..._core.uses import consent_in
from ..._robots import Robots
from ..page.well_known import TDMREP
from .permissions import judges_of
from .result import Permission, UrlState

_BYTES_A_JUDGE = 2500

Answers = tuple[tuple[bool, Clause | None], ...]
"""For one path: each cohort's verdict, and the clause that decides it."""


class Cohorts:
    """Groups that say the same are one cohort too, wherever they stand. Its first member answers for all."""

    def __init__(self, members: Sequence[Access]) -> None:
        self._policies = [member.policy for member in members]
        wording, places = cache(_wording), dict[object, int]()
        self.index: list[int] = []
        """Each member's cohort."""
        self._leaders: list[Access] = []
        for member in members:
            self.index.append(places.setdefault((member.dialect, wording(member.policy)), len(places)))
            if len(places) > len(self._leaders):
                self._leaders.append(member)
        self._twins = cache(_twins)

    @property
    def worst_steps(self) -> int:
        return sum(rule_set.worst_steps for leader in self._leaders for rule_set in leader.policy)

    def answers(self, path: str) -> Answers:
        return tuple([leader.allows(path) for leader in self._leaders])

    def rule_for(self, member: int, clause: Clause | None) -> Rule | None:
        """The member's own line, for the clause that decided in its cohort."""
        leader, own = self._leaders[self.index[member]].policy, self._policies[member]
        return clause and (clause.rule if own == leader else self._twins(leader[0], own[0])[clause])


def _wording(policy: Policy) -> object:
    """All that decides a verdict. Between several sets, ties go by line, so those stand for themselves."""
    if len(policy) != 1:
        return policy
    return "\n".join(f"{one.strength} {one.allows} {one.pattern}" for one in policy[0].clauses)


def _twins(leaders: RuleSet, own: RuleSet) -> dict[Clause, Rule]:
    return {theirs: ours.rule for theirs, ours in zip(leaders.clauses, own.clauses, strict=True)}


@dataclass(frozen=True)
class Ruling:
    """Each crawler's permission, without the URL. Most URLs share theirs with many others."""

    permissions: tuple[Permission, ...]

    def on(self, url: str, use: str | None = None) -> Iterator[Permission]:
        return (
            Permission(url, *one[1:6], one.uses.copy(), *one[7:12], one.retry_at, use)
            for one in self.permissions
        )

    @property
    def is_set_apart(self) -> bool:
        return self.permissions[0].state == "other-origin"

    @cached_property
    def _hash(self) -> int:
        return hash(self.permissions)

    def __hash__(self) -> int:
        return self._hash


class Panel:
    def __init__(
        self,
        robots: Robots,
        agents: Sequence[Agent],
        heed: dict[str, str],
        doubts: Iterable[Doubt] = (),
        retry_at: datetime | None = None,
    ) -> None:
        self.judges = judges_of(robots, agents, heed, doubts, retry_at)
        self.permission = self.judges[0].permission
        """The first crawler's."""
        self.has_answered = robots.state != "unreachable"
        self._scoped = [member for member, judge in enumerate(self.judges) if judge.depends_on_path]
        self._rulings: dict[object, Ruling] = {}
        self._permissions: dict[object, Permission] = {}

    @property
    def closes_tdmrep(self) -> bool:
        return not any(judge.access.allows(TDMREP)[0] for judge in self.judges)

    @cached_property
    def _cohorts(self) -> Cohorts:
        return Cohorts([judge.access for judge in self.judges])

    @property
    def worst_steps(self) -> int:
        """What one short path can cost."""
        return self._cohorts.worst_steps + sum(judge.said.worst_steps for judge in self.judges)

    @property
    def size(self) -> int:
        """About the bytes that it takes before its first ruling."""
        rule_sets = {one for judge in self.judges for one in judge.rule_sets}
        licences = {one.line: one for judge in self.judges for one in judge.said.licences}.values()
        of_licences = sum(200 + 4 * len(one.url) + 80 * len(one.user_agents) for one in licences)
        return _BYTES_A_JUDGE * len(self.judges) + sum(one.size for one in rule_sets) + of_licences

    def ruling(self, path: str) -> Ruling:
        answers, index = self._cohorts.answers(path), self._cohorts.index
        stated = [self.judges[one].statements(path, answers[index[one]][0]) for one in self._scoped]
        if not (ruling := self._rulings.get(key := (answers, *stated))):
            ruling = self._rulings[key] = Ruling(tuple(self._permissions_for(path, answers)))
        return ruling

    def _permissions_for(self, path: str, answers: Answers) -> Iterator[Permission]:
        """Each is kept once, since cohorts with many rules each give a great many rulings."""
        for member, judge in enumerate(self.judges):
            allowed, clause = answers[self._cohorts.index[member]]
            found = judge.explained("", path, allowed, self._cohorts.rule_for(member, clause))
            yield self._permissions.setdefault((member, allowed, clause, found.statements), found)


class NoPanel:
    """Without a file to go by, the answer is no."""

    worst_steps, has_answered, closes_tdmrep = 0, False, True

    def __init__(self, user_agents: Iterable[str], state: UrlState, doubt: Doubt) -> None:
        no = Permission("", "", False, state, None, None, consent_in(()), (), (), None, None, (doubt,))
        self._ruling = Ruling(tuple(no._replace(user_agent=identify(name).name) for name in user_agents))
        self.size = 500 * len(self._ruling.permissions)

    def permission(self, url: str, path: str) -> Permission:
        return next(self._ruling.on(url))

    def ruling(self, path: str) -> Ruling:
        return self._ruling

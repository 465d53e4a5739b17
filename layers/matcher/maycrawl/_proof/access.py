"""What a policy does over the whole site: a crawler's access, and the rules that never decide anything."""

import heapq
from dataclasses import dataclass

from .._base.budget import Budget, Undecided
from .._base.values import Level, Rule, Stance
from .._catalog import crawlers
from .._core.agents import Agent, identify
from .._core.dialects import GENERAL_DIALECTS, Dialect
from .._core.document import Document
from .._core.matcher import Clause, Policy, RuleSet, allows
from .._core.parser import Addressee, Reading
from .reasoning import EVERY_PATH, Reasoner, shapes

FRONT_PAGE = "the front page"


@dataclass(frozen=True, slots=True)
class Access:
    level: Level
    stance: Stance
    """It splits `partial` by the path that no rule singles out."""
    allowed_example: str | None = None
    blocked_example: str | None = None
    exceptions: tuple[str, ...] = ()
    """Where it is mostly closed: the patterns that open something. Empty if the budget ran out."""


class Surveyor:
    """Works out crawlers' access to one site, once for each distinct policy."""

    def __init__(self, document: Document, reasoner: Reasoner) -> None:
        self._document = document
        self._reasoner = reasoner
        self._wording_reasoner = Reasoner(document, budget=Budget(reasoner.budget.left // 8))
        self._finder = ExampleFinder(reasoner)
        self._known: dict[Policy, Access] = {}
        self._by_name: dict[Addressee, Access] = {}

    def access(self, agent: Agent) -> Access:
        if not self._document.is_readable:
            return Access("blocked" if self._document.state == "unreachable" else "open", "unknown")
        addressee = self._document.addressee(agent)
        if addressee not in self._by_name:  # A name in thousands of groups has a policy that is slow to hash.
            self._by_name[addressee] = self._of_policy(addressee.policy, agent.dialect)
        return self._by_name[addressee]

    def _of_policy(self, policy: Policy, dialect: Dialect) -> Access:
        if policy not in self._known:
            try:
                self._known[policy] = self._work_out(policy, dialect)
            except Undecided:
                self._known[policy] = Access("unknown", "unknown")
        return self._known[policy]

    def _work_out(self, policy: Policy, dialect: Dialect) -> Access:
        self._reasoner.spend(400)
        blocked = self._finder.find(policy, dialect, allowed=False)
        if blocked is None:
            return Access("open", "open")
        allowed = self._finder.find(policy, dialect, allowed=True)
        if allowed is None:
            return Access("blocked", "blocked")
        if allows(self._reasoner.winner(policy, self._reasoner.general_path(EVERY_PATH))):
            return Access("partial", "mostly-open", allowed, blocked)
        return Access("partial", "mostly-closed", allowed, blocked, self._exceptions(policy, dialect))

    def _exceptions(self, policy: Policy, dialect: Dialect) -> tuple[str, ...]:
        """They only serve the wording, so they have a small budget of their own."""
        reasoner = self._wording_reasoner
        try:
            reasoner.spend(sum(len(rule_set.clauses) for rule_set in policy))
            opening = [
                clause.rule
                for rule_set in policy
                for clause in rule_set.clauses
                if clause.allows
                and not clause.pattern.startswith("/robots.txt")
                and any(
                    reasoner.winner(policy, reasoner.general_path(one)) == clause
                    for one in shapes(clause, dialect)
                )
            ]
        except Undecided:
            return ()
        patterns = (rule.pattern for rule in sorted(opening, key=lambda rule: rule.line))
        return tuple(dict.fromkeys(FRONT_PAGE if pattern == "/$" else pattern for pattern in patterns))


def survey(document: Document, budget: Budget | None = None) -> dict[str, Access]:
    """Every catalog crawler's access, by default on a budget of its own."""
    surveyor = Surveyor(document, Reasoner(document, budget=budget))
    return {crawler.token: surveyor.access(identify(crawler.token)) for crawler in crawlers()}


class ExampleFinder:
    def __init__(self, reasoner: Reasoner) -> None:
        self._reasoner = reasoner
        self._by_length: dict[tuple[RuleSet, bool], list[tuple[int, Clause]]] = {}

    def find(self, policy: Policy, dialect: Dialect, allowed: bool) -> str | None:
        """A short path with this verdict, if there is any."""

        def holds(path: str) -> bool:
            return allows(self._reasoner.winner(policy, path)) == allowed

        if allowed and (path := self._reasoner.example(EVERY_PATH, dialect, holds)):
            return path
        for _, clause in heapq.merge(*(self._shortest_first(rule_set, allowed) for rule_set in policy)):
            self._reasoner.spend(10 + len(clause.pattern) // 8)
            for shape in shapes(clause, dialect):
                if path := self._reasoner.example(shape, dialect, holds):
                    return path
        return None

    def _shortest_first(self, rule_set: RuleSet, allowed: bool) -> list[tuple[int, Clause]]:
        if (rule_set, allowed) not in self._by_length:
            self._by_length[rule_set, allowed] = sorted(
                (len(clause.pattern.removesuffix("$")) - clause.pattern.count("*"), clause)
                for clause in rule_set.clauses
                if allows(clause) == allowed
            )
        return self._by_length[rule_set, allowed]


def dead_rules(document: Document, reasoner: Reasoner) -> list[tuple[Rule, Rule]]:
    """Each rule that decides no path, for any name in any general dialect, with a rule that beats it."""
    first, *others = GENERAL_DIALECTS
    contests = _contests(document.reading(first), reasoner, None)
    beaten = {rule.line: (rule, victor) for rule, victor in contests.items() if victor != rule}
    for dialect in others if beaten else ():
        for rule, victor in _contests(document.reading(dialect), reasoner, set(beaten)).items():
            if victor == rule:
                del beaten[rule.line]
    return [beaten[line] for line in sorted(beaten)]


def _contests(reading: Reading, reasoner: Reasoner, lines: set[int] | None) -> dict[Rule, Rule]:
    """For each rule that can match at all: itself if it wins somewhere, or else a rule that beats it."""
    policies_with: dict[RuleSet, list[Policy]] = {}
    for policy in dict.fromkeys(addressee.policy for addressee in reading.addressees.values()):
        for rule_set in policy:
            policies_with.setdefault(rule_set, []).append(policy)
    victors: dict[Rule, Rule] = {}
    for rule_set, policies in policies_with.items():
        for clause in rule_set.clauses:
            rule = clause.rule
            if (lines is not None and rule.line not in lines) or victors.get(rule) == rule:
                continue
            reasoner.spend(25)
            paths = map(reasoner.general_path, shapes(clause, reading.dialect))
            for winner in (reasoner.winner(policy, path) for path in paths for policy in policies):
                assert winner  # The clause itself matches.
                victors[rule] = winner.rule
                if winner.rule == rule:
                    break
    return victors

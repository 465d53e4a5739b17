"""Changes as a person reads them: one entry for each cause, with its crawlers grouped by purpose."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import chain
from typing import NamedTuple

from ..._base.budget import Budget
from ..._base.values import Rule
from ..._base.wording import listed, quoted
from ..._catalog.who import who
from ..._core.agents import identify
from ..._core.document import Document
from ..._core.matcher import RuleSet
from ..._proof.access import Surveyor
from ..._proof.changes import Change
from ..._proof.reasoning import WORK_BUDGET, Reasoner
from .gists import Examples, Gists

_EXAMPLES_TOLD = 3
_COMPANIONS_ASKED = 5


@dataclass(frozen=True, slots=True)
class Effect:
    """One thing that a change does to some crawlers, with its cause and in a sentence."""

    allowed: bool
    """What the paths become."""
    everywhere: bool
    """The whole site is now so for these crawlers."""
    paths: tuple[str, ...]
    """An example for each rule that is involved."""
    cause: str
    text: str
    gist: str = ""
    """This and all effects like it, for all their crawlers, in plain words."""


@dataclass(frozen=True, slots=True)
class Affected:
    """The crawlers that a change affects in the same way, with its effects on them."""

    user_agents: tuple[str, ...]
    who: tuple[str, ...]
    """A line for each purpose."""
    effects: tuple[Effect, ...]


class _Cause(NamedTuple):
    allowed: bool
    everywhere: bool
    text: str


def by_cause(old: Document, new: Document, changes: Iterable[Change]) -> tuple[Affected, ...]:
    surveyor = Surveyor(new, Reasoner(new, budget=Budget(WORK_BUDGET // 4)))

    @cache
    def situation(name: str, dialect: str) -> tuple[str, str | None]:
        """Its access now, and the group that it has moved to."""
        agent = identify(name, dialect)
        was, now = old.addressee(agent), new.addressee(agent)
        moved = None
        if was.spelling and was.spelling.lower() != now.spelling.lower():
            moved = "no group applies to them now"
            if now.spelling:
                moved = f"they now read the group on line {now.audiences[0].sections[0].line}"
        return surveyor.access(agent).level, moved

    @cache
    def written(rule_set: RuleSet) -> frozenset[str]:
        return frozenset(str(clause.rule) for clause in rule_set.clauses)

    @cache
    def stands_for_others(rule: Rule, name: str, dialect: str, here: Document, there: Document) -> bool:
        """Whether another name in the rule's group has that rule in the other file too."""
        agent = identify(name, dialect)
        sections = here.reading(agent.dialect).sections
        section = sections[bisect(sections, rule.line, key=lambda one: one.line) - 1]
        return any(
            here.addressee(other).spelling.lower() == there.addressee(other).spelling.lower()
            and any(str(rule) in written(one) for one in there.policy(other))
            for other in (
                identify(one.value, dialect) for one in section.agents[:_COMPANIONS_ASKED] if one.value
            )
        )

    def cause(change: Change, name: str, level: str, moved: str | None) -> _Cause:
        before, after, allowed = change.before.rule, change.after.rule, change.after.allowed
        if level == "blocked":
            return _Cause(allowed, True, "")
        if moved:
            return _Cause(allowed, level == "open", moved)
        is_new = after and not any(
            str(after) in written(one) for one in old.policy(identify(name, change.dialect))
        )
        if after and (is_new or not before):
            if stands_for_others(after, name, change.dialect, new, old):
                return _Cause(allowed, level == "open", f"they have joined the group with {_cited(after)}")
            return _Cause(allowed, level == "open", f"{_cited(after)} is new")
        if level == "open" or not before:
            return _Cause(allowed, level == "open", "")
        if stands_for_others(before, name, change.dialect, old, new):
            return _Cause(allowed, False, f"they have left the group with {_cited(before)} of the old file")
        return _Cause(allowed, False, f"{_cited(before)} of the old file is gone")

    found: dict[_Cause, dict[str, list[str]]] = {}
    examples: Examples = defaultdict(dict)
    for change in changes:
        alike: dict[tuple[str, str | None], list[str]] = {}
        for name in change.user_agents:
            alike.setdefault(situation(name, change.dialect), []).append(name)
        for key, names in alike.items():
            one = cause(change, names[0], *key)
            paths_of, example_of = found.setdefault(one, {}), examples[one.allowed, one.everywhere]
            for name in names:
                paths_of.setdefault(name, []).append(change.path)
                example_of.setdefault(name, change.path)

    gist = cache(Gists(old, new, surveyor, examples).of)
    audiences: dict[frozenset[str], tuple[tuple[str, ...], list[Effect]]] = {}
    for one, paths_of in found.items():
        for paths, crawlers in _with_the_same_paths(one, paths_of):
            effect = _effect(one, paths, "*" in crawlers, gist(one.allowed, one.everywhere))
            audiences.setdefault(frozenset(crawlers), (tuple(crawlers), []))[1].append(effect)
    return tuple(Affected(names, who(names), tuple(effects)) for names, effects in audiences.values())


def _with_the_same_paths(
    cause: _Cause, paths_of: dict[str, list[str]]
) -> Iterable[tuple[tuple[str, ...], list[str]]]:
    """So that no crawler is named under a path that did not change for it."""
    if cause.everywhere:
        return [(tuple(dict.fromkeys(chain.from_iterable(paths_of.values()))), list(paths_of))]
    crawlers: dict[tuple[str, ...], list[str]] = {}
    for name, paths in paths_of.items():
        crawlers.setdefault(tuple(dict.fromkeys(paths)), []).append(name)
    return crawlers.items()


def _cited(rule: Rule) -> str:
    return f"{quoted(rule)} on line {rule.line}"


def _effect(cause: _Cause, paths: tuple[str, ...], is_general: bool, gist: str) -> Effect:
    word = "allowed" if cause.allowed else "blocked"
    examples = listed(paths, _EXAMPLES_TOLD, 90)
    if not cause.everywhere:
        text = f"{examples} {'is' if len(paths) == 1 else 'are'} now {word}"
    else:
        text = f"The whole site is now {word}{'' if is_general else ' for them'}" + (
            f", {examples} too" if cause.allowed and paths != ("/",) else ""
        )
    text += f": {cause.text}." if cause.text else "."
    return Effect(cause.allowed, cause.everywhere, paths, cause.text, text, gist)

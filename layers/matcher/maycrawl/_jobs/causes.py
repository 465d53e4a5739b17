"""Changes as a person reads them: one entry for each cause, with its crawlers grouped by purpose."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from .._base.values import Rule
from .._base.wording import listed, quoted
from .._catalog import MAJOR_SEARCH, PURPOSES, by_token, major_first, select
from .._core.agents import identify
from .._core.document import Document
from .._core.matcher import RuleSet
from .._proof.access import Surveyor
from .._proof.changes import Change
from .._proof.reasoning import WORK_BUDGET, Budget, Reasoner

_EXAMPLES_TOLD = 3


@dataclass(frozen=True, slots=True)
class Effect:
    allowed: bool
    """What the paths become."""
    everywhere: bool
    """The whole site is now so for these crawlers."""
    paths: tuple[str, ...]
    """An example for each rule that is involved."""
    cause: str
    text: str


@dataclass(frozen=True, slots=True)
class Affected:
    """Crawlers to which the same things happen."""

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
            moved = (
                f"they now read the group on line {now.audiences[0].sections[0].line}"
                if now.spelling
                else "no group applies to them now"
            )
        return surveyor.access(agent).level, moved

    @cache
    def written(rule_set: RuleSet) -> frozenset[str]:
        return frozenset(str(clause.rule) for clause in rule_set.clauses)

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
            return _Cause(allowed, level == "open", f"{_cited(after)} is new")
        if level == "open" or not before:
            return _Cause(allowed, level == "open", "")
        return _Cause(allowed, False, f"{_cited(before)} of the old file is gone")

    found: dict[_Cause, tuple[dict[str, None], dict[str, None]]] = {}
    for change in changes:
        alike: dict[tuple[str, str | None], list[str]] = {}
        for name in change.user_agents:
            alike.setdefault(situation(name, change.dialect), []).append(name)
        for key, names in alike.items():
            crawlers, paths = found.setdefault(cause(change, names[0], *key), ({}, {}))
            crawlers |= dict.fromkeys(names)
            paths[change.path] = None
    audiences: dict[frozenset[str], tuple[tuple[str, ...], list[Effect]]] = {}
    for one, (crawlers, paths) in found.items():
        audiences.setdefault(frozenset(crawlers), (tuple(crawlers), []))[1].append(_effect(one, tuple(paths)))
    return tuple(Affected(names, who(names), tuple(effects)) for names, effects in audiences.values())


def _cited(rule: Rule) -> str:
    return f"{quoted(rule)} on line {rule.line}"


def _effect(cause: _Cause, paths: tuple[str, ...]) -> Effect:
    word = "allowed" if cause.allowed else "blocked"
    examples = listed(paths, _EXAMPLES_TOLD, 90)
    if not cause.everywhere:
        text = f"{examples} {'is' if len(paths) == 1 else 'are'} now {word}"
    else:
        text = f"The whole site is now {word}" + (
            f", {examples} too" if cause.allowed and paths != ("/",) else ""
        )
    return Effect(
        cause.allowed, cause.everywhere, paths, cause.text, text + (f": {cause.text}." if cause.text else ".")
    )


def who(names: Iterable[str]) -> tuple[str, ...]:
    """A catalog crawler is named, or covered by "all". It is never left to a count."""
    by_purpose: dict[str, list[str]] = {purpose: [] for purpose in (*PURPOSES, "")}
    for name in major_first(names):
        crawler = by_token().get(name.lower())
        by_purpose[crawler.purpose if crawler else ""].append(name)
    others = sorted(by_purpose.pop(""), key=lambda name: name != "*")
    lines = []
    for purpose, theirs in by_purpose.items():
        if len(theirs) == len(select(purpose)):
            major = [name for name in theirs if name in MAJOR_SEARCH]
            lines.append(
                f"{PURPOSES[purpose]}: all {len(theirs)}" + (f", with {listed(major)}" if major else "")
            )
        elif theirs:
            lines.append(f"{PURPOSES[purpose]}: {listed(theirs, len(theirs))}")
    return (*lines, *([f"Not in the catalog: {listed(others, 8)}"] if others else []))

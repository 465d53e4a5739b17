"""Changes as a person reads them: one entry for each cause, with its crawlers grouped by purpose."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

from ..._base.budget import Budget
from ..._base.octets import excerpt
from ..._base.values import Rule
from ..._base.wording import counted, listed, quoted
from ..._catalog import MAJOR_SEARCH, by_token, major_first, purpose_of, select
from ..._catalog.who import who
from ..._core.agents import identify
from ..._core.document import Document
from ..._core.matcher import RuleSet
from ..._proof.access import Surveyor
from ..._proof.changes import Change, everyone
from ..._proof.reasoning import EVERY_PATH, WORK_BUDGET, Reasoner

_EXAMPLES_TOLD = 3
_COMPANIONS_ASKED = 5
_KINDS_OF_CRAWLER = {
    "ai-training": "AI training crawler",
    "ai-search": "AI search crawler",
    "ai-user-fetch": "user-triggered fetcher",
    "search": "search crawler",
    "ads": "advertising crawler",
    "preview": "link preview crawler",
    "seo": "SEO crawler",
}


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

    found: dict[_Cause, tuple[dict[str, None], dict[str, None]]] = {}
    examples: _Examples = defaultdict(dict)
    for change in changes:
        alike: dict[tuple[str, str | None], list[str]] = {}
        for name in change.user_agents:
            alike.setdefault(situation(name, change.dialect), []).append(name)
        for key, names in alike.items():
            one = cause(change, names[0], *key)
            for name in names:
                examples[one.allowed, one.everywhere].setdefault(name, change.path)
            crawlers, paths = found.setdefault(one, ({}, {}))
            crawlers |= dict.fromkeys(names)
            paths[change.path] = None

    gist = cache(_Gists(old, new, surveyor, examples).of)
    audiences: dict[frozenset[str], tuple[tuple[str, ...], list[Effect]]] = {}
    for one, (crawlers, paths) in found.items():
        effect = _effect(one, tuple(paths), "*" in crawlers, gist(one.allowed, one.everywhere))
        audiences.setdefault(frozenset(crawlers), (tuple(crawlers), []))[1].append(effect)
    return tuple(Affected(names, who(names), tuple(effects)) for names, effects in audiences.values())


_Examples = dict[tuple[bool, bool], dict[str, str]]
"""By what paths become and whether the whole site does: each such crawler, and a path that changes."""


class _Gists:
    """All the changes of one direction, in a sentence for each extent."""

    def __init__(self, old: Document, new: Document, surveyor: Surveyor, examples: _Examples) -> None:
        self._old, self._new, self._surveyor, self._examples = old, new, surveyor, examples
        self._match = cache(RuleSet.match)

    def of(self, allowed: bool, everywhere: bool) -> str:
        examples = self._examples[allowed, everywhere]
        if everywhere:
            level = "open" if allowed else "blocked"
            them = self._whom(
                list(examples), lambda name: self._surveyor.access(identify(name)).level == level
            )
            return f"This {'opens the whole site to' if allowed else 'blocks the whole site for'} {them}."
        ordinary = Reasoner(self._old, self._new).general_path(EVERY_PATH)
        by_extent: dict[bool, list[str]] = {True: [], False: []}
        for name in examples:
            by_extent[all(self._becomes(allowed, path, name) for path in ("/", ordinary))].append(name)
        sentences = []
        for is_most, names in by_extent.items():
            if names:
                path = ordinary if is_most else examples["*" if "*" in names else names[0]]
                what = "most of the site" if is_most else f"part of the site, such as {excerpt(path, 60)},"
                them = self._whom(names, partial(self._is_now, allowed, path))
                sentences.append(f"This {'opens' if allowed else 'closes'} {what} to {them}.")
        return " ".join(sentences)

    def _is_now(self, allowed: bool, path: str, name: str) -> bool:
        return self._new.allows(identify(name), path, self._match)[0] == allowed

    def _becomes(self, allowed: bool, path: str, name: str) -> bool:
        was = self._old.allows(identify(name), path, self._match)[0]
        return was != allowed and self._is_now(allowed, path, name)

    def _whom(self, names: list[str], is_so: Callable[[str], bool]) -> str:
        """A crawler for which it was so already is no exception."""
        if "*" not in names:
            return whom(names)
        told = set(names)
        return _all_but(
            [name for name in everyone(self._old, self._new) if not (name in told or is_so(name))]
        )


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


def _all_but(spared: list[str]) -> str:
    whole = (
        "Googlebot and every other crawler"
        if len(spared) > 3 and "Googlebot" not in spared
        else "every crawler"
    )
    return f"{whole} except {listed(major_first(spared), 3)}" if spared else whole


def whom(names: Sequence[str]) -> str:
    """Up to three crawlers by name, and more by their kinds."""
    if len(names) <= 3:
        return listed(major_first(names))
    parts, rest = [], len(names)
    for purpose, kind in _KINDS_OF_CRAWLER.items():
        theirs = set(select(purpose)).intersection(names)
        if theirs:
            is_all = len(theirs) == len(select(purpose)) > 1
            parts.append("all " * is_all + counted(len(theirs), kind))
            rest -= len(theirs)
    if reported := sum(name.lower() not in by_token() and bool(purpose_of(name)) for name in names):
        parts.append(
            f"{reported:,} more that third parties report" if parts else counted(reported, "reported crawler")
        )
        rest -= reported
    if rest:
        parts.append(counted(rest, "other crawler" if parts else "crawler"))
    major = [name for name in MAJOR_SEARCH if name in names]
    return listed(parts, len(parts), 60) + (f", including {listed(major)}" if major else "")

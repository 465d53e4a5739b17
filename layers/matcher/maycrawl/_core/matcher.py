"""Finding the rule that decides a path.

A clause is a rule made ready for matching. In its pattern `*` is any run, a final `$` anchors, and all
else is literal. Of the clauses that match, the greatest decides.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from math import isqrt
from typing import NamedTuple

from .._base.values import Rule


class Clause(NamedTuple):
    strength: int
    """Never negative. It says nothing of the line, so it can be compared between files."""
    earliness: int
    """The line's number, negated: of two equal rules, the earlier is named."""
    pattern: str
    allows: bool
    rule: Rule


def allows(clause: Clause | None) -> bool:
    return clause is None or clause.allows


def covers_everything(pattern: str) -> bool:
    return pattern != "" and not pattern.removeprefix("/").replace("*$", "*").strip("*")


def literal_parts(pattern: str) -> tuple[str, ...]:
    """The text between the stars. An unanchored pattern ends in an implied star, so in an empty part."""
    text = pattern[:-1] if pattern.endswith("$") else pattern.rstrip("*") + "*"
    parts = text.split("*")
    return (parts[0], *filter(None, parts[1:-1]), parts[-1]) if "**" in text else tuple(parts)


def fits(parts: Sequence[str], path: str) -> bool:
    """Taking each part at its first occurrence is always right, so nothing is ever retried."""
    if len(parts) == 1:
        return path == parts[0]
    if not path.startswith(parts[0]):
        return False
    position = len(parts[0])
    for part in parts[1:-1]:
        position = path.find(part, position)
        if position < 0:
            return False
        position += len(part)
    return path.endswith(parts[-1], position)


def length_factor(path: str) -> int:
    """How many short paths this one counts as, where work is reckoned in `worst_steps`."""
    return 1 + len(path) // 100


class RuleSet:
    """Clauses indexed for matching: plain prefixes in a sorted list, the rest screened by a literal part.

    Every listed prefix of a path is a prefix of the entry that sorts just before the path, so one search
    and a short walk find them all. A set never changes once it is made.
    """

    __slots__ = ("_best", "_prefixes", "_shorter", "_wildcards", "clauses")

    def __init__(self, clauses: Iterable[Clause]) -> None:
        self.clauses = sorted(clauses, reverse=True)
        self._wildcards: list[tuple[str, tuple[str, ...], Clause]] = []
        plain: dict[str, Clause] = {}
        for clause in self.clauses:
            text = clause.pattern.rstrip("*")
            if "*" in text or text.endswith("$"):
                parts = literal_parts(clause.pattern)
                self._wildcards.append((parts[-1] or parts[len(parts) - 2], parts, clause))
            else:
                plain.setdefault(text, clause)
        self._prefixes = sorted({"", *plain})
        self._shorter = shorter_than = {"": ""}
        """For each prefix, the longest other one that it starts with."""
        self._best = best = {"": None, **plain}
        """For each prefix, the best clause among its own and those of the shorter ones."""
        for shorter, prefix in pairwise(self._prefixes):
            while shorter and not prefix.startswith(shorter):
                shorter = shorter_than[shorter]
            shorter_than[prefix] = shorter
            if (rival := best[shorter]) and rival > plain[prefix]:
                best[prefix] = rival

    def match(self, path: str, on_try: Callable[[int], None] | None = None) -> Clause | None:
        """`on_try` hears the number of parts in each pattern that passes the screen, which is the cost."""
        prefix = self._prefixes[bisect_right(self._prefixes, path) - 1]
        while not path.startswith(prefix):
            prefix = self._shorter[prefix]
        best = self._best[prefix]
        for screen, parts, clause in self._wildcards:
            if screen in path:
                if best and best > clause:
                    break
                if on_try:
                    on_try(len(parts))
                if fits(parts, path):
                    return clause
        return best

    @property
    def size(self) -> int:
        """About the bytes that it takes, with its rules, and rather more than fewer."""
        parts = sum(2 + len(parts) for _, parts, _ in self._wildcards)
        return 800 + sum(420 + 3 * len(clause.pattern) for clause in self.clauses) + 70 * parts

    @property
    def worst_steps(self) -> int:
        """What `match` costs on a short path if it has to try every part."""
        return 20 + sum(len(parts) for _, parts, _ in self._wildcards)

    @property
    def screening_steps(self) -> int:
        """About what `match` costs on a short path before it tries any parts."""
        return 20 + isqrt(len(self._prefixes)) // 4 + len(self._wildcards) // 3


Policy = tuple[RuleSet, ...]
"""All the rules that one crawler follows. Sets are shared, never merged, so memory is not names x rules."""

Match = Callable[[RuleSet, str], Clause | None]
"""`RuleSet.match`. A job that asks for many crawlers wraps it in a cache, since they share sets."""


def decide(policy: Policy, path: str, match: Match = RuleSet.match) -> Clause | None:
    best = None
    for rule_set in policy:
        found = match(rule_set, path)
        if found and (best is None or found > best):
            best = found
    return best

"""The tools for reasoning over all paths at once. docs/reasoning.md gives the argument.

A *shape* is a set of paths, written as a pattern that must match whole: literal parts with `*` between.
Its most general path has, for each `*`, a filler that no rule contains. Any rule that matches that path
matches every path of the shape, so one path can speak for all of them.
"""

import re
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache, partial

from .._base.budget import Budget, Undecided
from .._core.dialects import GENERAL_DIALECTS, Dialect
from .._core.dialects.dialect import LITERAL_DOLLAR, LITERAL_STAR
from .._core.document import Document
from .._core.matcher import Clause, Policy, RuleSet, decide, literal_parts

WORK_BUDGET = 4_000_000
STEPS_PER_GROUP = 250
"""For reading and compiling a small group, where a job visits every one."""

# URL-safe, no hex digit, and nothing that a pattern or an escape gives a meaning. Plain ones come first.
_FILLERS = "xzqjkwyvXZQJKWYVghilmnoprstuGHILMNOPRSTU_~-!,'()@+=;:&"
_NEVER_SENT = re.compile(r"[\0- \x7f]")
"""A dialect with stand-ins has encoded these, and its control characters are the stand-ins."""

Shape = tuple[str, ...]
"""The literal parts, with a star between each two."""
EVERY_PATH: Shape = ("/", "")


def _charged_match(budget: Budget, rule_set: RuleSet, path: str) -> Clause | None:
    return rule_set.match(path, lambda parts: budget.spend(3 * parts * (1 + len(path) // 64)))


class Reasoner:
    """Holds the budget, the filler and all other state of one piece of work on one or more files."""

    def __init__(self, *documents: Document, budget: Budget | None = None) -> None:
        self.budget = budget or Budget(WORK_BUDGET)
        self.spend = self.budget.spend
        self._documents = documents
        self._match = lru_cache(maxsize=4096)(partial(_charged_match, self.budget))

    @cached_property
    def filler(self) -> str:
        readings = [document.reading(dialect) for document in self._documents for dialect in GENERAL_DIALECTS]
        for character in _FILLERS:
            if not any(character in reading.rule_characters for reading in readings):
                return character
        raise Undecided

    def winner(self, policy: Policy, path: str) -> Clause | None:
        """The deciding clause for a path that is already normalised."""
        self.spend(35 + sum([rule_set.screening_steps for rule_set in policy]) * (1 + len(path) // 64))
        return decide(policy, path, self._match)

    def general_path(self, shape: Shape) -> str:
        self.spend(len(shape))
        return self.filler.join(shape)

    def example(self, shape: Shape, dialect: Dialect, holds: Callable[[str], bool]) -> str | None:
        """The shortest path of the shape for which `holds` is true, as a person would type it.

        None when it is false for the most general path. /robots.txt itself is no example of anything.
        """
        general = self.general_path(shape)
        if general == "/robots.txt" or not holds(general):
            return None
        unpadded = self.filler.join(shape[:-1]) if len(shape) > 1 and not shape[-1] else general
        # An empty run between two slashes is a true example, but a baffling one.
        bare = "".join(shape) if "//" not in "".join(shape) else unpadded
        for path in (bare, unpadded, general):
            typed = as_typed(path)
            is_usable = path != "/robots.txt" and dialect.normalise(typed) == path
            if is_usable and (path == general or holds(path)):
                return typed
        raise Undecided  # Joining the parts made an escape, so no address has this very form.

    def overlaps(self, one: Shape, other: Shape) -> Iterator[Shape]:
        """The shapes that together hold exactly the paths that belong to both."""
        self.spend(3)
        if EVERY_PATH in (one, other):
            yield other if one == EVERY_PATH else one
            return
        if not (one[0].startswith(other[0]) or other[0].startswith(one[0])):
            return
        if not (one[-1].endswith(other[-1]) or other[-1].endswith(one[-1])):
            return
        # Walk both at once, a character at a time. None is a star, and "" is the end.
        left, right = _steps(one), _steps(other)
        self.spend(len(left) + len(right))
        start: tuple[int, int, Shape] = (0, 0, ("",))
        pending, seen = [start], {start}
        while pending:
            i, j, parts = pending.pop()
            self.spend(15 + len(parts) + len(parts[-1]) // 64)
            a, b = left[i], right[j]
            moves = []
            if a == b == "":
                yield parts
            elif a is None and b is None:
                moves = [(i + 1, j, (*parts, "")), (i, j + 1, (*parts, ""))]
            elif a is None or b is None:
                moves = [(i + (a is None), j + (b is None), parts)]
                if literal := a or b:
                    moves.append(
                        (i + (a is not None), j + (b is not None), (*parts[:-1], parts[-1] + literal))
                    )
            elif a == b:
                moves = [(i + 1, j + 1, (*parts[:-1], parts[-1] + a))]
            pending += [move for move in moves if move not in seen]
            seen.update(moves)


def _steps(shape: Shape) -> list[str | None]:
    steps: list[str | None] = []
    for part in shape:
        steps += [*part, None]
    steps[-1] = ""
    return steps


def shapes(clause: Clause, dialect: Dialect) -> list[Shape]:
    """The paths that a clause matches. Paths start with `/`, which a leading `*` may or may not cover."""
    if not dialect.hides_specials and _NEVER_SENT.search(clause.pattern):
        return []
    parts = literal_parts(clause.pattern)
    if parts[0].startswith("/"):
        return [parts]
    if parts[0] or len(parts) == 1:
        return []
    return [parts[1:], ("/", *parts[1:])] if parts[1].startswith("/") else [("/", *parts[1:])]


def as_typed(path: str) -> str:
    return path.replace(LITERAL_STAR, "*").replace(LITERAL_DOLLAR, "$")

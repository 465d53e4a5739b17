"""A file's warnings as people read them: grouped by cause, and counted in a sentence."""

from collections import Counter
from collections.abc import Iterable

from ..._base.values import RobotsWarning
from ..._base.wording import counted
from ..._core.outcomes import without_file
from ..._lint import MAX_REPEATS
from .result import Lint

_NOUNS = {"error": "error", "warning": "warning", "info": "note"}


def entries_of(warnings: Iterable[RobotsWarning]) -> tuple[list[list[RobotsWarning]], Counter[str]]:
    """One entry for each cause, and at most ten of a code. Then how many of each code are left out."""
    by_cause: dict[tuple[str, str, str], list[RobotsWarning]] = {}
    for one in warnings:
        by_cause.setdefault((one.code, one.severity, one.cause or one.message), []).append(one)
    entries, seen, left_out = [], Counter[str](), Counter[str]()
    for (code, _, _), alike in by_cause.items():
        seen[code] += 1
        if seen[code] > MAX_REPEATS:
            left_out[code] += len(alike)
        else:
            entries.append(alike)
    return entries, left_out


def lint_summary(lint: Lint) -> str:
    robots = lint.robots
    if not robots.readable:
        return f"{robots.state}, so its rules are not known."
    if robots.source and robots.state == "missing":
        return f"{without_file(robots.source)}. Every crawler may fetch everything."
    parts = [counted(count, _NOUNS[severity]) for severity, count in lint.counts.items() if count]
    hint = " (maycrawl lint --verbose shows all)" * (len(lint) < sum(lint.counts.values()))
    return f"{', '.join(parts)}{hint}." if parts else "no problems found."

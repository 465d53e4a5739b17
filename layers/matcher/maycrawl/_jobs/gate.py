"""Whether a result passes: expectations, and the status that each job ends with."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

from .._base.errors import FileUnreadable, FixRefused, InvalidParameter, MaycrawlError
from .._base.octets import excerpt
from .._base.values import Verdict
from .._catalog import select
from .._core.agents import identify
from .._lint import is_doubt
from .._proof.access import Surveyor
from .._proof.reasoning import Reasoner
from .._robots import Robots, document_of, lint
from .audit import Audit
from .diff import Diff
from .fix import Fix


class Status(IntEnum):
    GOOD = 0
    FOUND = 1
    BAD_USAGE = 2
    UNSURE = 3


@dataclass(frozen=True, slots=True)
class Miss:
    """A crawler that does not meet an expectation. `found` is `unknown` where there is no sure answer."""

    expectation: str
    user_agent: str
    found: str


@dataclass(frozen=True, slots=True)
class Expectation:
    """`open` and `blocked` speak of the whole site, `allowed` of the audited path."""

    target: str
    wanted: Literal["open", "allowed", "blocked"]

    @classmethod
    def parse(cls, text: str) -> "Expectation":
        target, _, wanted = (part.strip() for part in text.partition("="))
        match wanted.lower():
            case "open" | "allowed" | "blocked" as level:
                select(target)
                return cls(target, level)
        raise InvalidParameter(f"{excerpt(text)!r} is no expectation. Write NAME=open, =allowed or =blocked.")


def missed_expectations(result: Audit, expectations: list[Expectation]) -> list[Miss]:
    """As in a fix, a name beats a purpose: `ai-training=blocked` with `CCBot=open` makes one exception."""
    document = document_of(result.robots)
    surveyor = Surveyor(document, Reasoner(document))
    known = {row.crawler.token: row.access for row in result.crawlers}
    named = {one.target.lower() for one in expectations}
    misses = []
    for one in expectations:
        for name in select(one.target):
            if name.lower() in named and name.lower() != one.target.lower():
                continue
            found: str
            if not document.is_readable:
                found = "unknown"
            elif one.wanted == "allowed":
                found = "allowed" if document.decision(identify(name), result.path).allowed else "blocked"
            else:
                found = known.get(name) or surveyor.access(identify(name)).level
            if found != one.wanted:
                misses.append(Miss(f"{one.target}={one.wanted}", name, found))
    return misses


def overall(statuses: Iterable[Status]) -> Status:
    """A finding counts before a bad source, and that before a doubt."""
    return min(set(statuses) - {Status.GOOD}, default=Status.GOOD)


def error_status(error: MaycrawlError) -> Status:
    return Status.UNSURE if isinstance(error, FixRefused | FileUnreadable) else Status.BAD_USAGE


def check_status(robots: Robots, verdicts: Iterable[Verdict]) -> Status:
    if not robots.readable:
        return Status.UNSURE
    return Status.GOOD if all(verdict.allowed for verdict in verdicts) else Status.FOUND


def audit_status(result: Audit, misses: list[Miss]) -> Status:
    if any(miss.found != "unknown" for miss in misses):
        return Status.FOUND
    is_unsure = (
        misses or not result.robots.readable or any(row.access == "unknown" for row in result.crawlers)
    )
    return Status.UNSURE if is_unsure else Status.GOOD


def lint_status(robots: Robots, strict: bool) -> Status:
    failing = ("error", "warning") if strict else ("error",)
    if any(one.severity in failing and not is_doubt(one) for one in lint(robots)):
        return Status.FOUND
    return Status.UNSURE if any(map(is_doubt, lint(robots))) else Status.GOOD


def diff_status(result: Diff) -> Status:
    return Status.FOUND if result.changes else Status.GOOD if result.complete else Status.UNSURE


def fix_status(result: Fix) -> Status:
    return Status.UNSURE if result.unmet else Status.GOOD

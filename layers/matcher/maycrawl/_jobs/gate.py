"""Whether a result passes: expectations, and the status that each job ends with."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import get_args

from .._base.errors import FileUnreadable, FixRefused, Interrupted, InvalidParameter, MaycrawlError
from .._base.octets import excerpt
from .._base.wording import comma_list, unknown
from .._catalog import select
from .._core.agents import identify
from .._proof.access import Surveyor
from .._proof.reasoning import Reasoner
from .._proof.settings import Kind
from .._robots import Robots, document_of, inspection_of
from .audit import Audit
from .bulk import UrlChecker
from .diff import Diff
from .fix import Fix


class Status(IntEnum):
    GOOD = 0
    FOUND = 1
    BAD_USAGE = 2
    UNSURE = 3
    INTERRUPTED = 130


@dataclass(frozen=True, slots=True)
class Miss:
    """A crawler that does not meet an expectation. `found` is `unknown` where there is no sure answer."""

    expectation: str
    user_agent: str
    found: str


_WANTED = ("open", "allowed", "blocked", "closed", "any")


@dataclass(frozen=True, slots=True)
class Expectation:
    """`allowed` speaks of the audited path, and the others of the whole site. `any` makes an exception."""

    target: str
    wanted: str

    @classmethod
    def parse(cls, text: str) -> list["Expectation"]:
        targets, _, wanted = (part.strip() for part in text.partition("="))
        if wanted.lower() not in _WANTED or not comma_list(targets):
            raise InvalidParameter(
                f"{excerpt(text)!r} is no expectation. Write WHO=open, =allowed, =blocked, =closed or =any."
            )
        return [cls(target, wanted.lower()) for target in comma_list(targets) if select(target)]


def missed_expectations(result: Audit, expectations: list[Expectation]) -> list[Miss]:
    """As in a fix, a name beats a purpose: `search=allowed` with `PetalBot=any` makes one exception."""
    document = document_of(result.robots)
    surveyor, known = Surveyor(document, Reasoner(document)), inspection_of(result.robots).access

    def found(name: str, wanted: str) -> str:
        if not document.is_readable or document.is_mistaken:
            return "unknown"
        if wanted == "allowed":
            return "allowed" if document.decision(identify(name), result.path).allowed else "blocked"
        access = known.get(name) or surveyor.access(identify(name))
        if wanted == "closed":
            return "closed" if access.stance in ("blocked", "mostly-closed") else access.stance
        return access.level

    named = {one.target.lower() for one in expectations}
    return [
        Miss(f"{one.target}={one.wanted}", name, actual)
        for one in expectations
        for name in select(one.target)
        if one.wanted != "any"
        and (name.lower() not in named or name.lower() == one.target.lower())
        and (actual := found(name, one.wanted)) != one.wanted
    ]


def overall(statuses: Iterable[Status]) -> Status:
    """A finding counts before a bad source, and that before a doubt."""
    seen = set(statuses) - {Status.GOOD}
    return Status.INTERRUPTED if Status.INTERRUPTED in seen else min(seen, default=Status.GOOD)


def error_status(error: MaycrawlError) -> Status:
    if isinstance(error, Interrupted):
        return Status.INTERRUPTED
    return Status.UNSURE if isinstance(error, FixRefused | FileUnreadable) else Status.BAD_USAGE


def _is_in_doubt(robots: Robots) -> bool:
    return not robots.readable or document_of(robots).is_mistaken


def check_status(robots: Robots, checker: UrlChecker, has_gaps: bool) -> Status:
    """With pages that could not be listed, or none that the file governs, there is no all-clear."""
    if _is_in_doubt(robots):
        return Status.UNSURE
    if not checker.all_allowed:
        return Status.FOUND
    return Status.UNSURE if has_gaps or not checker.checked else Status.GOOD


def audit_status(result: Audit, misses: list[Miss]) -> Status:
    if any(miss.found != "unknown" for miss in misses):
        return Status.FOUND
    is_unsure = (
        misses or _is_in_doubt(result.robots) or any(row.access == "unknown" for row in result.crawlers)
    )
    return Status.UNSURE if is_unsure else Status.GOOD


def change_kinds(words: Iterable[str]) -> frozenset[str]:
    """What else, beside access, makes a diff fail."""
    kinds = {"access": (), "delay": ("crawl-delay",), "any": get_args(Kind)} | {
        kind: (kind,) for kind in get_args(Kind)
    }
    for word in comma_list(words):
        if word not in kinds:
            raise InvalidParameter(unknown("kind of change", word, kinds))
    return frozenset(kind for word in comma_list(words) for kind in kinds[word])


def diff_status(result: Diff, failing: frozenset[str] = frozenset(), has_gaps: bool = False) -> Status:
    if result.changes or any(other.kind in failing for other in result.other_changes):
        return Status.FOUND
    return Status.GOOD if result.complete and not has_gaps else Status.UNSURE


def fix_status(result: Fix) -> Status:
    return Status.UNSURE if result.unmet else Status.GOOD

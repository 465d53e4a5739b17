"""One row for each of many sites, and their totals."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from ..._base.results import Doubt, Gate, Status
from ..._base.values import KEPT_OUT, LET_IN, RobotsWarning, Severity
from ..._core.outcomes import is_absent, outcome
from ..._lint import capped
from ..._robots import inspection_of
from .answer import Answer
from .result import Audit
from .summary import PurposeSummary

_PREFERENCES_TOLD = 12
ADMISSIONS = ("All let in", "Some let in", "None let in", "Not known")


@dataclass(frozen=True, slots=True)
class SiteRow(Gate):
    """One of many audited sites, in the few facts that a table of them shows."""

    source: str
    state: str
    """The file's, or `error` where nothing was asked of the site."""
    cause: str = ""
    summary: dict[str, PurposeSummary] = field(default_factory=dict)
    preferences: tuple[str, ...] = ()
    llms: str = ""
    counts: dict[Severity, int] = field(default_factory=dict)
    problems: tuple[RobotsWarning, ...] = ()
    missed: tuple[str, ...] = ()
    name: str = ""
    """What the list of sites calls it, such as a client's name."""
    status: Status = Status.GOOD
    doubts: tuple[Doubt, ...] = ()
    audit: Audit | None = None
    answer: Answer | None = None

    def let_in(self, purpose: str) -> int | None:
        """How many of its crawlers may fetch an ordinary page. None where that is not known."""
        summary = self.summary.get(purpose)
        if not summary or not summary.is_policy or summary.counts["unknown"]:
            return None
        return sum(summary.counts[stance] for stance in LET_IN)

    def admission(self, purpose: str) -> str:
        """One of `ADMISSIONS`."""
        count = self.let_in(purpose)
        if count is None:
            return "Not known"
        if not count:
            return "None let in"
        return "All let in" if count == self.summary[purpose].total else "Some let in"

    def stance(self, purpose: str) -> str:
        """The one that all its crawlers share, or else `mixed`. Empty where no policy is known."""
        summary = self.summary.get(purpose)
        if not summary or not summary.is_policy:
            return ""
        stances = {stance for stance, count in summary.counts.items() if count}
        for broad, kinds in (("mostly-open", LET_IN), ("mostly-closed", KEPT_OUT)):
            if stances == set(kinds):
                return broad
        return stances.pop() if len(stances) == 1 else "mixed"


def site_row(source: str, result: Audit, keeps_audit: bool = True) -> SiteRow:
    robots, fetched = result.robots, result.robots.source
    stated = sorted((*result.preferences.statements, *result.preferences.elsewhere), key=lambda one: one.line)
    told = list(dict.fromkeys(one.text for one in stated))
    if len(told) > _PREFERENCES_TOLD:
        told[_PREFERENCES_TOLD:] = [f"{len(told) - _PREFERENCES_TOLD:,} more"]
    cause = "There is no robots.txt." if is_absent(fetched) else outcome(fetched) if fetched else ""
    return SiteRow(
        source=source,
        state=robots.state,
        cause="" if robots.state == "ok" else cause,
        summary=result.summary,
        preferences=tuple(told),
        llms="" if result.llms is None else result.llms.description,
        counts=inspection_of(robots).counts if robots.readable else {},
        problems=capped(one for one in inspection_of(robots).warnings if one.severity != "info"),
        missed=tuple(dict.fromkeys(miss.expectation for miss in result.missed)),
        status=result.status,
        doubts=result.doubts,
        audit=result if keeps_audit else None,
        answer=result.answer,
    )


def totals(rows: Iterable[SiteRow], purpose: str) -> list[tuple[str, int]]:
    counts = Counter(row.admission(purpose) for row in rows)
    return [(words, counts[words]) for words in ADMISSIONS if counts[words]]

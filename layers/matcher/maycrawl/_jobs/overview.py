"""One row for each of many sites, and their totals."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from .._base.errors import MaycrawlError
from .._base.octets import excerpt
from .._base.values import RobotsWarning, Severity
from .._base.wording import counted, listed
from .._core.llms import Llms
from .._core.outcomes import is_absent, outcome
from .._core.preferences import Preference
from .._lint import capped
from .._robots import inspection_of
from .audit import Audit
from .summary import PurposeSummary

_PREFERENCES_TOLD = 12


@dataclass(frozen=True, slots=True)
class SiteRow:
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

    def stance(self, purpose: str) -> str:
        """The one that all its crawlers share, or else `mixed`. Empty where no policy is known."""
        summary = self.summary.get(purpose)
        if not summary or not summary.is_policy:
            return ""
        stances = {stance for stance, count in summary.counts.items() if count}
        for broad, kinds in (
            ("mostly-open", {"open", "mostly-open"}),
            ("mostly-closed", {"blocked", "mostly-closed"}),
        ):
            if stances == kinds:
                return broad
        return stances.pop() if len(stances) == 1 else "mixed"


def site_row(source: str, result: Audit | MaycrawlError, missed: Iterable[str] = ()) -> SiteRow:
    if isinstance(result, MaycrawlError):
        return SiteRow(source, "error", str(result))
    robots, fetched = result.robots, result.robots.source
    stated = sorted((*result.preferences.statements, *result.preferences.elsewhere), key=lambda one: one.line)
    told = list(dict.fromkeys(map(preference_text, stated)))
    if len(told) > _PREFERENCES_TOLD:
        told[_PREFERENCES_TOLD:] = [f"{len(told) - _PREFERENCES_TOLD:,} more"]
    cause = "There is no robots.txt." if is_absent(fetched) else outcome(fetched) if fetched else ""
    return SiteRow(
        source=source,
        state=robots.state,
        cause="" if robots.state == "ok" else cause,
        summary=result.summary,
        preferences=tuple(told),
        llms=llms_text(result.llms) if result.llms else "",
        counts=inspection_of(robots).counts if robots.readable else {},
        problems=capped(one for one in inspection_of(robots).warnings if one.severity != "info"),
        missed=tuple(dict.fromkeys(missed)),
    )


def totals(rows: Iterable[SiteRow], purpose: str) -> list[tuple[str, int]]:
    return Counter(row.stance(purpose) or "not known" for row in rows).most_common()


def preference_text(one: Preference) -> str:
    scope = f" at {excerpt(one.scope)}" if one.scope else ""
    return f"{one.use}={excerpt(one.value)}{scope}" + (
        f" for {listed(one.user_agents)}" if one.user_agents else ""
    )


def llms_text(llms: Llms) -> str:
    if llms.problem or llms.state != "ok":
        return llms.state + (f" ({llms.problem})" if llms.problem else "")
    links = sum(len(section.links) for section in llms.sections)
    return f"ok: {excerpt(llms.title or 'no title')} ({counted(links, 'link')})"

"""Many crawlers in few words."""

from collections.abc import Iterable, Sequence

from .._base.wording import counted, listed
from . import MAJOR_SEARCH, PURPOSES, by_token, major_first, purpose_of, select

_KINDS_OF_CRAWLER = {
    "ai-training": "AI training crawler",
    "ai-search": "AI search crawler",
    "ai-user-fetch": "user-triggered fetcher",
    "search": "search crawler",
    "ads": "advertising crawler",
    "preview": "link preview crawler",
    "seo": "SEO crawler",
}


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
    for title, is_reported in (("Reported by third parties", True), ("Not in the catalog", False)):
        if theirs := [name for name in others if bool(purpose_of(name)) == is_reported]:
            lines.append(f"{title}: {listed(theirs, 8)}")
    return tuple(lines)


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

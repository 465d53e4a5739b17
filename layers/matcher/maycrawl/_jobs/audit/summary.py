"""An audit in a few words for each purpose. Every front end shows these, and none makes its own."""

from collections import Counter
from dataclasses import dataclass

from ..._base.values import LET_IN, STANCES, Stance
from ..._base.wording import listed
from ..._catalog import PURPOSES, Crawler, crawlers, major_first
from ..._core.document import Document
from ..._core.outcomes import is_absent, without_file
from ..._proof.access import Access

_NO_POLICY = {
    "other": ("No policy: not a robots.txt", "None of the file's lines is a directive."),
    "web-page": ("No policy: a web page", "robots.txt holds a web page, in which crawlers find no rule."),
    "rich-text": ("No policy: rich text", "The file was saved as RTF, whose markup breaks the rules."),
    "utf-16": ("No policy: unreadable", "The file is UTF-16, in which crawlers find no rule."),
}


@dataclass(frozen=True, slots=True)
class PurposeSummary:
    """How the crawlers of one purpose fare on the whole site, in counts and in words."""

    purpose: str
    title: str
    total: int
    counts: dict[Stance, int]
    headline: str
    detail: str
    is_policy: bool
    """False where the counts come from an outage, a refusal or a file that is no robots.txt."""
    blocked_on_path: int
    """How many may not fetch the audited path."""


def summarise(document: Document, access: dict[str, Access], kept_out: set[str]) -> dict[str, PurposeSummary]:
    summary = {}
    for purpose, title in PURPOSES.items():
        theirs = {crawler: access[crawler.token] for crawler in crawlers() if crawler.purpose == purpose}
        counts = Counter(one.stance for one in theirs.values())
        no_policy = _no_policy(document)
        headline, detail = no_policy or _in_words(theirs)
        if document.source and is_absent(document.source):
            detail = "There is no robots.txt, so the whole site is open to them."
        by_stance = {stance: counts[stance] for stance in STANCES}
        on_path = sum(crawler.token in kept_out for crawler in theirs)
        summary[purpose] = PurposeSummary(
            purpose, title, len(theirs), by_stance, headline, detail, not no_policy, on_path
        )
    return summary


def _no_policy(document: Document) -> tuple[str, str] | None:
    if not document.is_readable:
        return "Not known", f"robots.txt is {document.state}, so its rules are not known."
    if document.source and document.state == "missing" and not is_absent(document.source):
        return "No policy was served", f"Everything is allowed: {without_file(document.source)}."
    return _NO_POLICY.get(document.kind)


def _in_words(theirs: dict[Crawler, Access]) -> tuple[str, str]:
    def names(*stances: Stance) -> list[str]:
        return major_first(crawler.token for crawler, access in theirs.items() if access.stance in stances)

    total = len(theirs)
    blocked, nearly, unknown = names("blocked"), names("mostly-closed"), names("unknown")
    inside, limited = names(*LET_IN), names("mostly-open")
    closed = _closed([access for access in theirs.values() if access.stance == "mostly-closed"])
    parts = [(len(blocked), "blocked"), (len(nearly), closed), (len(unknown), "unknown")]
    (count, word), *rest = [part for part in parts if part[0]] or [(total, "let in")]
    opening = f"All {total} {word}" if count == total else f"{count} of {total} {word}"
    headline = ", ".join([opening, *(f"{count} {word}" for count, word in rest)])

    details = []
    if len(blocked) == total:
        details.append("The whole site is closed to them.")
    elif len(nearly) == total:
        details.append("All other paths are closed to them.")
    elif len(inside) == total:
        some = "them" if len(limited) == total else f"{len(limited)} of them"
        details.append(f"Some paths are closed to {some}." if limited else "The whole site is open to them.")
    else:
        groups = {"Blocked": blocked, "Mostly closed": nearly, "Let in": inside}
        groups["Too intricate to tell"] = unknown
        details += [f"{label}: {listed(group, 3)}." for label, group in groups.items() if group]
    if ignoring := sum(
        crawler.may_ignore_own_group for crawler in theirs if crawler.token in blocked + nearly
    ):
        details.append(f"{ignoring} may ignore the block.")
    return headline, " ".join(details)


def _closed(nearly: list[Access]) -> str:
    exceptions = {access.exceptions for access in nearly}
    if len(exceptions) != 1 or not (patterns := exceptions.pop()):
        return "mostly closed"
    return f"closed except {listed(patterns, 2)}"

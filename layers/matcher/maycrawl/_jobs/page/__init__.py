"""One page: all that robots.txt, its headers, its tags and TDMRep ask of each crawler."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from ..._base.paths import sent_path
from ..._base.values import Fetched, RobotsWarning, Rule
from ..._base.wording import listed, quoted
from ..._catalog import Crawler, crawlers, major_first
from ..._core.agents import identify
from ..._core.document import Document
from ..._core.outcomes import outcome
from ..._core.preferences import preferences
from ..._robots import Robots, document_of
from ..gate import Status
from .conflicts import contradictions, faults, warning
from .operators import NOT_DOCUMENTED, Asked, addressed_to, asked_of, has
from .signals import MAX_SIGNALS, Signal, file_signals, page_signals

_DOUBT = "not-read"


@dataclass(frozen=True, slots=True)
class PageVerdict:
    token: str
    allowed: bool | None
    """None where robots.txt could not be read, as `noindex` is where the page could not."""
    rule: Rule | None
    noindex: bool | None
    """Whether the page addresses that rule to the crawler, which may not read it."""
    indexing: str
    snippets: str
    ai_use: str


@dataclass(frozen=True, slots=True)
class PageReport:
    url: str
    """After redirects."""
    redirects: tuple[str, ...]
    http_status: int | None
    signals: tuple[Signal, ...]
    tdm_reserved: bool | None
    """The tag overrides the header, and that the file."""
    warnings: tuple[RobotsWarning, ...]
    crawlers: tuple[PageVerdict, ...]

    @property
    def status(self) -> Status:
        codes = {one.code for one in self.warnings}
        return Status.FOUND if codes - {_DOUBT} else Status.UNSURE if codes else Status.GOOD


def inspect_page(page: Fetched, robots: Robots, tdmrep: Fetched) -> PageReport:
    """`robots` and `tdmrep` are those of the origin at which the redirects end."""
    document, path = document_of(robots), sent_path(page.final_url)
    in_tdmrep, stated = file_signals(tdmrep, path), preferences(document, path)
    own = list(islice(page_signals(page), MAX_SIGNALS)) if page.state == "ok" else []
    signals = [*(in_tdmrep or []), *own]
    rows = tuple(_row(crawler, document, path, own if page.state == "ok" else None) for crawler in crawlers())
    deciding = sorted({row.rule for row in rows if row.rule}, key=lambda rule: rule.line)
    in_robots = [
        *(
            Signal("robots.txt", "robots.txt", f"robots.txt, line {one.line}", one.type, one.pattern)
            for one in deciding
        ),
        *(
            Signal(
                one.signal.lower(),
                "robots.txt",
                f"robots.txt, line {one.line}",
                one.use,
                one.value,
                ", ".join(one.user_agents) or None,
            )
            for one in stated.statements
        ),
    ]
    reservations = [
        one.value == "1" for one in signals if one.kind == "tdm-reservation" and one.value in ("0", "1")
    ]
    doubts = _doubts(page, document, in_tdmrep is None, len(own) == MAX_SIGNALS)
    warnings = (*doubts, *_hidden_noindex(rows), *contradictions(signals, stated), *faults(signals))
    return PageReport(
        page.final_url,
        page.redirects,
        page.status,
        (*in_robots, *signals),
        reservations[-1] if reservations else None,
        warnings,
        rows,
    )


def _row(crawler: Crawler, document: Document, path: str, signals: list[Signal] | None) -> PageVerdict:
    decision = document.decision(identify(crawler.token), path)
    rules = addressed_to(crawler, signals or [])
    asked = asked_of(crawler, rules)
    if signals is None or (document.is_readable and not decision.allowed):
        unseen = "not known" if signals is None else "page not fetched"
        asked = Asked(*(one if one == NOT_DOCUMENTED and asked == Asked() else unseen for one in asked))
    noindex = None if signals is None else has(rules, "noindex", "none")
    return PageVerdict(
        crawler.token, decision.allowed if document.is_readable else None, decision.rule, noindex, *asked
    )


def _hidden_noindex(rows: tuple[PageVerdict, ...]) -> Iterator[RobotsWarning]:
    """Only for the search crawlers that are documented to read it."""
    search = {crawler.token for crawler in crawlers() if crawler.purpose == "search"}
    hidden = {
        row.token: row.rule
        for row in rows
        if row.token in search and row.noindex and row.allowed is False and row.indexing != NOT_DOCUMENTED
    }
    if (names := major_first(hidden)) and (rule := hidden[names[0]]):
        yield warning(
            "noindex-hidden",
            (
                f"{quoted(rule)} on line {rule.line} of robots.txt hides the page's noindex from "
                f"{listed(names)}, so its address can still be listed."
            ),
            "To keep the page out of search, let these crawlers fetch it.",
        )


def _doubts(
    page: Fetched, document: Document, lacks_tdmrep: bool, has_too_many: bool
) -> Iterator[RobotsWarning]:
    why = page.problem or f"the site answered {page.status}"
    messages = [
        page.state != "ok" and f"The page could not be read ({why}), so its tags are not known.",
        (page.truncated or has_too_many)
        and f"Only the page's first 2 MiB and {MAX_SIGNALS} signals were read.",
        document.source
        and not document.is_readable
        and f"The rules of robots.txt are not known. {outcome(document.source)}",
        lacks_tdmrep and "/.well-known/tdmrep.json could not be read as a JSON array.",
    ]
    return (
        warning(_DOUBT, message, "Mend that, or try again later.")
        for message in messages
        if isinstance(message, str)
    )

"""The gate for a release: whether the main search engines may fetch and index a page."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from ..._base.addresses import Origin
from ..._base.arguments import one_text
from ..._base.errors import InvalidParameter
from ..._base.paths import sent_path
from ..._base.values import Fetched
from ..._base.wording import listed, quoted, unknown
from ..._catalog import MAJOR_SEARCH, by_token
from ..._core.agents import identify
from ..._core.document import Document
from .operators import addressed_to
from .result import Signal


def expects_indexable(expect: str | None) -> bool:
    if expect is not None and one_text(expect, "expect").strip().lower() != "indexable":
        raise InvalidParameter(unknown("expectation for a page", expect, ["indexable"]))
    return expect is not None


def obstacles(page: Fetched, document: Document, signals: Sequence[Signal]) -> Iterator[str]:
    """A sentence for each. A page that refused us or was down is a doubt, and no obstacle."""
    if page.state == "missing":
        yield f"The page does not exist: {page.problem or f'the site answered {page.status}'}."
    site = Origin.parse(page.final_url)
    paths = [sent_path(url) for url in (page.url, *page.redirects) if Origin.parse(url) == site]
    causes: dict[str, dict[str, None]] = {}
    for token in MAJOR_SEARCH:
        for path in paths if document.is_readable else ():
            if not (decision := document.decision(identify(token), path)).allowed and (rule := decision.rule):
                cause = f"{quoted(rule)} on line {rule.line} of robots.txt blocks"
                causes.setdefault(cause, {})[token] = None
        for one in addressed_to(by_token()[token.lower()], signals):
            has_expired = one.name == "unavailable_after" and _is_past(one.value, page.fetched_at)
            if one.name in ("noindex", "none") or (has_expired and token == "Googlebot"):
                causes.setdefault(f"{one.name} in {one.where} keeps the page from", {})[token] = None
    yield from (f"{cause} {listed(list(tokens))}." for cause, tokens in causes.items())


def _is_past(text: str, now: datetime) -> bool:
    """Google takes dates as ISO 8601 and as mail writes them, and skips a rule with any other."""
    for read in (datetime.fromisoformat, parsedate_to_datetime):
        try:
            time = read(text.upper())
        except (ValueError, OverflowError):
            continue
        return (time if time.tzinfo else time.replace(tzinfo=UTC)) < now
    return False

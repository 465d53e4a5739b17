"""All that a polite crawler does around one request. The integrations only wait, and send."""

import re
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from ..._base.errors import MaycrawlError
from ..._base.octets import excerpt
from ..._base.retry_after import seconds_asked
from ..._base.wording import printable
from .copies import LIFETIME, Term, time_at
from .judges import Judges, request_for
from .pace import Pace
from .responses import with_response
from .result import Blocked, Permission
from .steps import Steps

_LOGIN = re.compile(r"\A(\w+://)[^/?#]*@")


class Visit(NamedTuple):
    """Leave to send one request now. It must be ended."""

    origin: str
    permission: Permission


class Pause(NamedTuple):
    """The request must wait so long, and then be asked about anew."""

    origin: str
    permission: Permission
    seconds: float

    def as_error(self) -> Blocked:
        found = self.permission._replace(retry_at=time_at(time.time() + self.seconds))
        return _blocked(found, f"was not fetched: the site wants a wait of {self.seconds:,.0f} more seconds.")


class Visits:
    def __init__(self, judges: Judges, heed: frozenset[str]) -> None:
        self._judges, self._heed, self.pace = judges, heed, Pace()

    def begin(self, given: str) -> Steps[Visit | Pause]:
        """Raises Blocked. The requests for the site's two files count towards its delay like any other."""
        judges = self._judges
        try:
            url, (origin, path) = request_for(given := _without_login(given))
        except MaycrawlError as error:
            raise _refusal(judges.refusal(error).permission(given, "/")) from None
        panel = judges.panel_at_hand(origin) or (yield from judges.panel_steps(origin))
        if not (found := panel.value.permission(url, path)).allowed:
            raise _refusal(found)
        delay = found.crawl_delay or 0
        if not (reserved := judges.reservations_at_hand(origin, panel.value)):
            if pause := self.pace.claim(origin, delay, _quiet_until(panel.term, delay)):
                return Pause(origin, found, pause)
            judges.ask_tdmrep(origin, panel.value).add_done_callback(
                lambda _: self.pace.release(origin, delay)
            )
            reserved = yield from judges.reservations_steps(origin, panel.value)
        found = reserved.value.on(found, path)
        not_before = max(_quiet_until(panel.term, delay), _quiet_until(reserved.term, delay))
        pause = self.pace.claim(origin, delay, not_before)
        return Pause(origin, found, pause) if pause else Visit(origin, found)

    def note_retry_after(self, visit: Visit, status: int, header: Callable[[str], str | None]) -> float:
        """Call it before `end`. It gives the seconds for which the origin is now left alone."""
        if seconds := seconds_asked(header) if status >= 300 else 0:
            self.pace.hold(visit.origin, seconds)
        return seconds

    def end(self, visit: Visit, was_sent: bool = True) -> None:
        if delay := visit.permission.crawl_delay:
            self.pace.hold(visit.origin, delay if was_sent else 0)
            self.pace.release(visit.origin, delay)

    def with_response(self, found: Permission, headers: Any, html: str | bytes | None = None) -> Permission:
        return with_response(found, headers, html, self._heed)


def origin_of(url: str) -> str:
    """Empty for a URL that has none."""
    try:
        return request_for(_without_login(url))[1][0]
    except MaycrawlError:
        return ""


def _without_login(url: str) -> str:
    """A user name and a password are no part of what robots.txt speaks of."""
    return _LOGIN.sub(r"\1", url) if "@" in url else url


def _quiet_until(term: Term, delay: float) -> float:
    # With a delay of many hours, the daily fetch of the two files would take every turn.
    return term.asked_at + max(term.retry_after, delay if delay < LIFETIME / 4 else 0)


def _refusal(found: Permission) -> Blocked:
    if found.rule:
        return _blocked(
            found, f"is closed by line {found.rule.line} of robots.txt: {excerpt(str(found.rule))}"
        )
    return _blocked(found, f"was not fetched. {found.doubts[0].message}")


def _blocked(found: Permission, what: str) -> Blocked:
    return Blocked(printable(f"{excerpt(str(found.url), 200)} {what}"), found)

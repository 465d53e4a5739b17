"""What was seen of a watched site."""

import hashlib
from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal

from ..._base.addresses import Origin
from ..._base.results import Doubt, Record, Status, status_of
from ..._base.values import Fetched
from ..._robots import Robots, parse
from ..audit.result import Audit
from ..diff.result import Diff

Event = Literal["baseline", "unchanged", "reworded", "changed", "unsure", "error"]


@dataclass(frozen=True, slots=True)
class Version:
    """One state of a watched site's robots.txt."""

    number: int
    seen_at: datetime
    data: bytes | None
    """None where the site had no file."""
    confirmed_at: datetime | None = None
    """The last look that found it again. None if there was none, or if it was not recorded."""

    @property
    def last_seen(self) -> datetime:
        return self.confirmed_at or self.seen_at

    @property
    def digest(self) -> str | None:
        """The SHA-256 of the file's bytes, as `sha256sum` prints it."""
        return None if self.data is None else hashlib.sha256(self.data).hexdigest()

    def robots(self, origin: Origin) -> Robots:
        state: Literal["ok", "missing"] = "missing" if self.data is None else "ok"
        return parse(Fetched(f"{origin}/robots.txt", state, self.seen_at, body=self.data or b""))


@dataclass(frozen=True, slots=True)
class SiteReport(Record):
    """What one look at a watched site found."""

    site: str
    event: Event
    detail: str
    status: Status = Status.GOOD
    version: Version | None = None
    """A new one, to be kept."""
    diff: Diff | None = None
    doubts: tuple[Doubt, ...] = ()
    confirmed: Version | None = None
    """The kept version, where this look found it again."""


@dataclass(frozen=True, slots=True)
class DayReport:
    """What a watched site's robots.txt said on one day, as far as the record shows."""

    site: str
    day: date
    versions: tuple[tuple[Version, Audit], ...]
    """Each with its audit. There are several if it changed on that day, and none if nothing is known."""
    doubts: tuple[Doubt, ...]

    @property
    def status(self) -> Status:
        return status_of(False, self.doubts)

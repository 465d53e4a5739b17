"""How long a crawler goes by its copy of a file, and what it does in an outage (RFC 9309, 2.3, 2.4)."""

import math
import time
import zlib
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property
from typing import NamedTuple

from ..._base.results import Doubt
from ..._base.retry_after import seconds_asked
from ..._base.values import Fetched

ROBOTS = "/robots.txt"
LIFETIME = 24 * 3600
FIRST_PAUSE, LONGEST_PAUSE = 60, 3600
_NOTHING_PACKED = zlib.compress(b"", 1)
_SKEW = 300
"""By so much may the clocks of machines that share a folder differ."""


@dataclass(frozen=True, slots=True)
class Copy:
    """What a site last answered in earnest: a file, or that it has none."""

    source: Fetched
    """Without its body."""
    packed: bytes

    @classmethod
    def of(cls, file: Fetched) -> "Copy":
        return cls(replace(file, body=b"", headers=()), zlib.compress(file.body, 1))

    @property
    def file(self) -> Fetched:
        return replace(self.source, body=zlib.decompress(self.packed))

    @property
    def has_body(self) -> bool:
        return self.packed != _NOTHING_PACKED

    @property
    def term(self) -> "Term":
        start = self.source.fetched_at.timestamp()
        return Term(start, start + LIFETIME)


class Term(NamedTuple):
    """The time for which some knowledge holds."""

    start: float
    end: float
    asked_at: float = -math.inf
    """When this process asked the site for it, by `time.monotonic`."""
    retry_after: float = 0

    def holds(self, now: float) -> bool:
        """It does not if the clock has been set back since."""
        return self.start - _SKEW <= now < self.end


@dataclass(frozen=True)
class Knowledge:
    """All that is known of one file of one origin."""

    term: Term
    copy: Copy | None = None
    outage: Fetched | None = None
    """The last attempt, if it failed."""
    failures: int = 0
    obstacle: Doubt | None = None
    """Why the site was not asked, or why a copy past its lifetime serves."""

    @property
    def size(self) -> int:
        """About the bytes that it takes."""
        files = (one for one in (self.copy.source if self.copy else None, self.outage) if one)
        redirects = sum(len(url) for file in files for url in file.redirects)
        return 1200 + redirects + (len(self.copy.packed) if self.copy else 0)

    @property
    def retry_at(self) -> datetime | None:
        return time_at(self.term.end) if self.failures else None

    @cached_property
    def gist(self) -> object:
        """Equal where the answers would be."""
        copy = self.copy and (self.copy.source, zlib.crc32(self.copy.packed))
        return copy, self.outage, self.obstacle, self.retry_at


NOTHING = Knowledge(Term(0, 0))


def time_at(timestamp: float) -> datetime:
    """In whole seconds, and never earlier."""
    return datetime.fromtimestamp(math.ceil(timestamp), UTC)


def is_dated_ahead(file: Fetched, now: float) -> bool:
    return file.fetched_at.timestamp() > now + _SKEW


def is_newer(file: Fetched, other: Fetched, now: float) -> bool:
    """A date in the future comes from a wrong clock, and so counts as older than any other."""
    first, second = ((not is_dated_ahead(one, now), one.fetched_at) for one in (file, other))
    return first > second


def as_outage(file: Fetched) -> Fetched | None:
    # A challenge for bots is no answer about the file, whatever its status. So it is not taken for a 4xx.
    if file.problem in ("bot-challenge", "empty-202"):
        file = replace(file, state="unreachable", problem="the site answered with a challenge for bots")
    return replace(file, headers=()) if file.state == "unreachable" else None


def after_fetch(before: Knowledge, file: Fetched, now: float) -> Knowledge:
    if not (outage := as_outage(file)):
        copy = Copy.of(file)
        return Knowledge(copy.term._replace(asked_at=time.monotonic()), copy)
    asked = min(seconds_asked(file.header), LIFETIME)
    first = min(max(asked, 1), FIRST_PAUSE) if asked else FIRST_PAUSE
    pause = max(min(first * 2 ** min(before.failures, 20), LONGEST_PAUSE), asked)
    return Knowledge(
        Term(now, now + pause, time.monotonic(), asked), before.copy, outage, before.failures + 1
    )


def without_fetch(known: Knowledge, url: str, is_closed: bool, now: float) -> Knowledge:
    """For a file that has no fresh copy, and is closed by robots.txt or is wanted offline."""
    if not known.copy and is_closed:
        doubt = Doubt("unknown-origin", f"{url} was not fetched, since robots.txt closes it.")
    elif not known.copy:
        doubt = Doubt("unknown-origin", f"The folder has no copy of {url}.")
    elif is_dated_ahead(known.copy.source, now):
        doubt = Doubt("old-copy", f"The copy of {url} is dated in the future, so its age is not known.")
    else:
        doubt = Doubt("old-copy", f"The copy of {url} is over a day old.")
    return replace(known, term=Term(now, now + FIRST_PAUSE), obstacle=doubt)

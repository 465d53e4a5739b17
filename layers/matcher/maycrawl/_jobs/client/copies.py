"""How long a crawler goes by its copy of a robots.txt, and what it does in an outage (RFC 9309, 2.3, 2.4)."""

import zlib
from dataclasses import dataclass, replace

from ..._base.results import Doubt
from ..._base.values import Fetched
from ..._core.outcomes import outcome
from ..._robots import Robots, parse

LIFETIME = 24 * 3600
FIRST_PAUSE, LONGEST_PAUSE = 60, 3600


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
    def expires_at(self) -> float:
        return self.source.fetched_at.timestamp() + LIFETIME


@dataclass(frozen=True, slots=True)
class Knowledge:
    """All that is known of one origin, and until when it holds."""

    until: float
    copy: Copy | None = None
    outage: Fetched | None = None
    """The last attempt, if it failed."""
    failures: int = 0
    obstacle: Doubt | None = None
    """Why the site was not asked, or why a copy past its lifetime serves."""

    @property
    def size(self) -> int:
        """About the bytes that it takes."""
        return 1000 + (len(self.copy.packed) if self.copy else 0)

    def robots(self) -> tuple[Robots | None, list[Doubt]]:
        """What to go by. With no copy, that is the outage itself, which closes the site."""
        doubts = [self.obstacle] if self.obstacle else []
        if self.copy and self.outage:
            day = f"{self.copy.source.fetched_at:%Y-%m-%d %H:%M} UTC"
            doubts.append(
                Doubt("old-copy", f"{outcome(self.outage)} The copy of {self.outage.url} from {day} serves.")
            )
        file = self.copy.file if self.copy else self.outage
        return parse(file) if file else None, doubts


def after_fetch(before: Knowledge, file: Fetched, now: float) -> Knowledge:
    # A challenge for bots is no answer about the file, whatever its status. So it is not taken for a 4xx.
    if file.problem in ("bot-challenge", "empty-202"):
        file = replace(file, state="unreachable", problem="the site answered with a challenge for bots")
    if file.state != "unreachable":
        copy = Copy.of(file)
        return Knowledge(copy.expires_at, copy)
    pause = min(FIRST_PAUSE * 2 ** min(before.failures, 20), LONGEST_PAUSE)
    return Knowledge(now + pause, before.copy, replace(file, headers=()), before.failures + 1)

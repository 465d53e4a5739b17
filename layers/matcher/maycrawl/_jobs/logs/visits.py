"""What one crawler did, counted in bounded memory."""

import re
from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime

from ..._base.octets import excerpt
from ..._base.values import Rule

REFUSALS = frozenset({401, 402, 403, 429, 444, 451})

_PATHS_COUNTED = 400
_PATHS_TOLD = 5
_IP_ADDRESS = re.compile(
    r"(?<![0-9])[0-9]{1,3}(?:\.[0-9]{1,3}){3}|(?:[0-9a-f]{0,4}(?::|%3a)){2,7}[0-9a-f]{1,4}(?<!:[0-9]{2}:[0-9]{2})",
    re.IGNORECASE,
)


def without_addresses(text: str) -> str:
    return _IP_ADDRESS.sub("[address]", text)


@dataclass(frozen=True, slots=True)
class ClosedPath:
    path: str
    requests: int
    rule: Rule | None


@dataclass
class Visits:
    token: str
    operator: str | None
    caveat: str | None
    requests: int = 0
    bytes: int = 0
    first_visit: datetime | None = None
    last_visit: datetime | None = None
    read_robots_txt: bool = False
    blocked_requests: int = 0
    """To paths that the file closes to it, and which the server did not refuse."""
    refused_requests: int = 0
    """To such paths, which the server refused."""
    verified_requests: int | None = None
    """From the operator's published addresses. None where those were not given, so that all are claimed."""
    verified_blocked_requests: int | None = None
    paths_are_exact: bool = True
    """False once rare paths were dropped to save memory. Their counts are then lower bounds."""
    _paths: Counter[tuple[str, Rule | None]] = field(default_factory=Counter, repr=False)

    @property
    def fetched_closed_path(self) -> bool:
        """A request from outside the given ranges is not held against the crawler."""
        return bool(
            self.blocked_requests if self.verified_requests is None else self.verified_blocked_requests
        )

    @property
    def closed_paths(self) -> list[ClosedPath]:
        return [
            ClosedPath(without_addresses(path), count, rule)
            for (path, rule), count in self._paths.most_common(_PATHS_TOLD)
        ]

    def count(self, time: datetime | None, size: int, is_verified: bool) -> None:
        self.requests += 1
        self.bytes += size
        if time:
            self.first_visit = min(self.first_visit or time, time)
            self.last_visit = max(self.last_visit or time, time)
        if self.verified_requests is not None:
            self.verified_requests += is_verified

    def count_closed(self, path: str, rule: Rule | None, status: int, is_verified: bool) -> None:
        if status in REFUSALS:
            self.refused_requests += 1
            return
        self.blocked_requests += 1
        if self.verified_blocked_requests is not None:
            self.verified_blocked_requests += is_verified
        self._paths[excerpt(path, 300), rule] += 1
        if len(self._paths) > _PATHS_COUNTED:
            self._paths = Counter(dict(self._paths.most_common(_PATHS_COUNTED // 2)))
            self.paths_are_exact = False

"""A check that a file is live, as JSON."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..._base.size_limit import Json, flat
from ..audit.document import doubts_json
from ..diff.document import diff_json

if TYPE_CHECKING:
    from .job import LiveCheck

_MOST_BYTES_BESIDE_THE_DIFF = 250_000


def live_json(check: LiveCheck, max_bytes: int | None = None) -> Json:
    room = max_bytes and max_bytes - _MOST_BYTES_BESIDE_THE_DIFF
    return flat(check) | {
        "diff": check.diff and diff_json(check.diff, room),
        "doubts": doubts_json(check.doubts),
    }

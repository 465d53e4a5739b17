"""A check that a file is live, as JSON."""

from ..._base.plain import flat, plain
from ..._base.size_limit import Json
from ..diff.document import diff_json
from .result import LiveCheck

_MOST_BYTES_BESIDE_THE_DIFF = 250_000


def live_json(check: LiveCheck, max_bytes: int | None = None) -> Json:
    room = max_bytes and max_bytes - _MOST_BYTES_BESIDE_THE_DIFF
    diff = None if check.diff is None else diff_json(check.diff, room)
    return flat(check) | {"diff": diff, "doubts": plain(check.doubts)}

"""How long a response asks its client to stay away (RFC 9110, 10.2.3)."""

import re
import time
from collections.abc import Callable
from email.utils import mktime_tz, parsedate_tz

_SECONDS = re.compile(r"[0-9]+(?:\.[0-9]*)?(?= *(?:,|s\b|sec|$))")
_LONGEST = 365 * 24 * 3600


def seconds_asked(header: Callable[[str], str | None]) -> float:
    """A time is reckoned from the response's own Date, since clocks differ."""
    text = (header("retry-after") or "").strip()
    if found := _SECONDS.match(text):
        return min(float(found[0]), _LONGEST)
    if not text or (until := _timestamp(text)) is None:
        return 0
    return min(max(until - (_timestamp(header("date") or "") or time.time()), 0), _LONGEST)


def _timestamp(text: str) -> float | None:
    try:
        return mktime_tz(parts) if (parts := parsedate_tz(text)) else None
    except (ValueError, OverflowError):
        return None

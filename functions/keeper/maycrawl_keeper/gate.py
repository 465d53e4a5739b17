"""Closing and reopening the API. Each step goes by the stage and the table, so it is safe to repeat."""

from datetime import datetime, timedelta

from maycrawl_api.aws.meter import prices
from maycrawl_api.aws.meter.ceiling import Ceiling, month_item
from maycrawl_api.aws.meter.ledger import Ledger, LedgerFailure

from .services import Mail, Stage

ALARM_DELAY = timedelta(minutes=10)
"""From the first upload to the alarm, at most. The API stays closed as long, so that the alarm can reset."""

_PAUSE = "keeper#pause"
_REASONS = {
    "ceiling": (
        "today's sum is spent",
        (
            "It reopens within the hour after more is released, at 00:00 UTC. To reopen it now, deploy "
            "with a higher MonthlyCeiling."
        ),
    ),
    "meter": (
        "the meter cannot be reached",
        "It reopens within the hour after the meter's table answers again.",
    ),
    "uploads": (
        "a flood of uploads",
        (
            "Their worst cost is booked against the ceiling. It reopens within two hours, if any of "
            "the day's sum is left."
        ),
    ),
}


class Gatekeeper:
    def __init__(self, stage: Stage, ledger: Ledger, ceiling: Ceiling | None, mail: Mail) -> None:
        self._stage, self._ledger, self._ceiling, self._mail = stage, ledger, ceiling, mail

    def close(self, reason: str, now: datetime) -> None:
        if self._ceiling is None:  # The notice is older than the deploy that took the ceiling away.
            return
        was_closed = self._stage.is_closed()
        if not was_closed:
            self._stage.set_closed(True)
        why, outlook = _REASONS[reason]
        message = (
            f"maycrawl closed its API: {why}",
            f"Every request now gets 429. {outlook} make usage shows who spent.",
        )
        try:
            self._mail.send_once_a_day(*message, now)
        except LedgerFailure:
            if not was_closed:
                self._mail.send(*message)

    def close_for_uploads(self, now: datetime) -> None:
        self.close("uploads", now)
        self._ledger.update(_PAUSE, put={"until": int((now + ALARM_DELAY).timestamp())})
        self._ledger.update(
            month_item(now), add={"spent": prices.uploads(self._stage.rate * ALARM_DELAY.total_seconds())}
        )

    def review(self, now: datetime) -> None:
        """On the schedule. If the table fails, this raises and the stage stays as it is."""
        if self._ceiling is None:
            return
        left = self._ceiling.released(now) - self._ledger.get(month_item(now)).get("spent", 0)
        if left < prices.WORST_CALL:
            self.close("ceiling", now)
            return
        is_paused = self._ledger.get(_PAUSE).get("until", 0) > now.timestamp()
        # A remnant would only open the API for the next flood of refusals.
        if left >= self._ceiling.for_one_caller(now) and not is_paused and self._stage.is_closed():
            self._stage.set_closed(False)

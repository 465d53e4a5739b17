"""What one instance has reserved of the month's sum. It reserves first, and spends afterwards."""

from datetime import datetime

from .. import consumption
from .ceiling import month_item
from .ledger import Ledger

BLOCK = 100_000
"""Kept between requests, for static files and refusals. It is small, since it dies with the instance."""
FIRST_CREDIT = 250_000
"""What a new instance may owe, so that the page and the widget need not load botocore."""


class Purse:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._month = ""
        self._has_booked = False
        self.balance = 0
        """Negative for what was spent and is not yet booked."""

    def holds(self, amount: int, now: datetime, may_owe: bool) -> bool:
        self._turn_month(now)
        return self.balance + (FIRST_CREDIT if may_owe and not self._has_booked else 0) >= amount

    def reserve(self, amount: int, released: int) -> bool:
        """Come to hold this much, if the month's total then stays within what is released."""
        wanted = amount - self.balance
        return self._book(wanted, {"spent": released - wanted + 1}) is not None

    def left(self, released: int) -> int:
        consumption.current.read_units += 1
        return released - int(self._ledger.get(self._month).get("spent", 0))

    def pay(self, cost: int, now: datetime) -> None:
        self.balance -= cost
        self._turn_month(now)

    def balance_books(self, is_refusal: bool) -> int | None:
        """Give back what a call did not need. A refusal's cost is booked on no condition: then the total."""
        if self.balance > 2 * BLOCK:
            # Dropped first: after a failure it may have been given back, and must not be so twice.
            surplus, self.balance = self.balance - BLOCK, BLOCK
            consumption.current.write_units += 1
            self._ledger.update(self._month, add={"spent": -surplus})
        elif is_refusal and self.balance < 0:
            return self._book(BLOCK - self.balance, {})
        return None

    def _turn_month(self, now: datetime) -> None:
        if self._month != month_item(now):
            self._month, self.balance = month_item(now), min(self.balance, 0)

    def _book(self, amount: int, if_below: dict[str, int]) -> int | None:
        consumption.current.write_units += 1
        if (record := self._ledger.update(self._month, add={"spent": amount}, if_below=if_below)) is None:
            return None
        self.balance += amount
        self._has_booked = True
        return int(record["spent"])

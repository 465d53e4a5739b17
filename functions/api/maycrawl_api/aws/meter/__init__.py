"""Admitting a request or refusing it, and booking what it cost. docs/cost.md gives the argument."""

import contextlib
import json
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta

from maycrawl.hosting import Deadline

from .. import clients, consumption, telemetry
from .callers import Account, Callers
from .ceiling import Ceiling, next_day
from .ledger import Ledger, LedgerFailure
from .prices import WORST_CALL, WORST_STATIC, Use
from .purse import BLOCK, Purse

MAX_DEBT = 1_000_000
"""Refusals that an instance could not book. With more, it asks the keeper to close the API."""
_PAUSE_AFTER_FAILURE = timedelta(seconds=5)
"""Waiting for a table that is down is billed too."""
_PAUSE_BETWEEN_NOTICES = timedelta(seconds=30)


@dataclass(frozen=True)
class Limits:
    ceiling: Ceiling | None = None
    caller_daily_limit: int = 0
    require_key: bool = False


@dataclass
class Ticket:
    """One request's dealings with the meter."""

    refusal: tuple[str, str] | None = None
    """A problem's code and detail."""
    headers: dict[str, str] = field(default_factory=dict)
    account: Account | None = None
    """Set once the worst case has been charged to it."""


class Meter:
    def __init__(
        self,
        ledger: Ledger,
        limits: Limits,
        tell_keeper: Callable[[dict[str, str]], None],
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> None:
        self.limits = limits
        self._ledger, self._tell_keeper, self._clock = ledger, tell_keeper, clock
        self._purse, self._callers = Purse(ledger), Callers(ledger)
        self._next_call = self._next_notice = clock()

    @classmethod
    def from_environment(cls) -> "Meter | None":
        table, variables = os.environ.get("METER_TABLE"), os.environ
        limits = Limits(
            Ceiling.of(variables.get("MONTHLY_CEILING", "")),
            int(variables.get("CALLER_DAILY_LIMIT") or 0),
            variables.get("REQUIRE_KEY", "").lower() == "true",
        )
        return cls(Ledger(table), limits, _publish) if table and limits != Limits() else None

    def admit(self, is_call: bool, address: str, key: str | None) -> Ticket:
        """A call is a request to /v1/. Any other only counts against the ceiling."""
        ticket, now = Ticket(), self._clock()
        try:
            if is_call:
                self._admit_call(ticket, address, key, now)
            else:
                self._reserve(ticket, WORST_STATIC, now, is_static=True)
        except LedgerFailure as failure:
            self._note(failure, now)
            ticket.refusal = (
                "meter-unavailable",
                "The meter cannot be reached, so nothing is served. Try again in a minute.",
            )
            ticket.headers["Retry-After"] = "60"
        return ticket

    def settle(self, ticket: Ticket, use: Use) -> None:
        now, used = self._clock(), consumption.take()
        cost = replace(
            use,
            bytes_out=use.bytes_out + used.bytes_out,
            read_units=used.read_units,
            write_units=used.write_units + bool(ticket.account),
        ).cost
        if self.limits.ceiling:
            with self._despite_failure(now):
                self._purse.pay(cost, now)
                total = (
                    self._purse.balance_books(ticket.refusal is not None) if now >= self._next_call else None
                )
                if total is not None and total > self.limits.ceiling.released(now):
                    self._ask_to_close("ceiling", now)
            if self._purse.balance < -MAX_DEBT:
                self._ask_to_close("meter", now)
        if ticket.account and now >= self._next_call:
            with self._despite_failure(now):
                self._ledger.update(ticket.account.item, add={"cost": cost - WORST_CALL})

    def _admit_call(self, ticket: Ticket, address: str, key: str | None, now: datetime) -> None:
        limits, account = self.limits, None
        if key or not limits.require_key:
            self._require_table(now)
        if key:
            account = self._callers.with_key(key, now)
        elif not limits.require_key:
            share = limits.ceiling.for_one_caller(now) if limits.ceiling else 0
            account = self._callers.without_key(address, now, limits.caller_daily_limit, share)
        if account is None:
            detail = (
                "The key is unknown or revoked." if key else "This API needs a key, in the header x-api-key."
            )
            ticket.refusal = "invalid-key", detail
        elif self._reserve(ticket, WORST_CALL, now, is_keyless=not key):
            self._count(ticket, account, now)

    def _reserve(
        self, ticket: Ticket, amount: int, now: datetime, is_static: bool = False, is_keyless: bool = False
    ) -> bool:
        ceiling = self.limits.ceiling
        if ceiling is None:
            return True
        released = ceiling.released_without_key(now) if is_keyless else ceiling.released(now)
        if self._purse.holds(amount, now, may_owe=is_static):
            return True
        self._require_table(now)
        if self._purse.reserve(amount + BLOCK * is_static, released):
            return True
        detail = "The operator's spending limit for today is reached."
        if is_keyless and self._purse.left(ceiling.released(now)) >= WORST_CALL:
            detail = "What callers without a key may spend today is used up."
        else:
            self._ask_to_close("ceiling", now)
        ticket.refusal = "ceiling-reached", f"{detail} More is released at 00:00 UTC."
        ticket.headers["Retry-After"] = _seconds_to_midnight(now)
        return False

    def _count(self, ticket: Ticket, account: Account, now: datetime) -> None:
        consumption.current.write_units += 1
        bounds = {account.counter: account.daily_limit, "cost": account.cost_limit}
        record = self._ledger.update(
            account.item,
            add={"requests": 1, account.counter: 1, "cost": WORST_CALL},
            put_once=account.fields,
            if_below={name: bound for name, bound in bounds.items() if bound},
        )
        if account.key_name:
            telemetry.note(key_name=account.key_name)
        ticket.headers["RateLimit-Reset"] = _seconds_to_midnight(now)
        if account.daily_limit:
            left = account.daily_limit - record[account.counter] if record else 0
            ticket.headers |= {"RateLimit-Limit": str(account.daily_limit), "RateLimit-Remaining": str(left)}
        if account.cost_limit:
            spent = record["cost"] - WORST_CALL if record else account.cost_limit
            ticket.headers["Cost-Share-Remaining"] = f"{1 - spent / account.cost_limit:.2f}"
        if record:
            ticket.account = account
        else:
            whose = "This key's" if account.key_name else "Your address's"
            ticket.refusal = (
                "quota-exceeded",
                f"{whose} allowance for today is used up. It renews at 00:00 UTC.",
            )
            ticket.headers["Retry-After"] = ticket.headers["RateLimit-Reset"]

    def _require_table(self, now: datetime) -> None:
        if now < self._next_call:
            raise LedgerFailure("paused")

    def _note(self, failure: LedgerFailure, now: datetime) -> None:
        telemetry.note(meter_failure=str(failure))
        if now >= self._next_call:
            self._next_call = now + _PAUSE_AFTER_FAILURE

    @contextlib.contextmanager
    def _despite_failure(self, now: datetime) -> Iterator[None]:
        """The answer is paid for by then. A refund that is lost only errs on the safe side."""
        try:
            yield
        except LedgerFailure as failure:
            self._note(failure, now)

    def _ask_to_close(self, reason: str, now: datetime) -> None:
        """Again and again while requests arrive, since a deploy may have reopened the stage."""
        if now >= self._next_notice:
            self._next_notice = now + _PAUSE_BETWEEN_NOTICES
            self._tell_keeper({"task": "close", "reason": reason, "day": f"{now:%Y-%m-%d}"})


def _seconds_to_midnight(now: datetime) -> str:
    return str(int((next_day(now) - now).total_seconds()) + 1)


def _publish(notice: dict[str, str]) -> None:
    if topic := os.environ.get("KEEPER_TOPIC"):
        try:
            sns = clients.client("sns", 1.0)
            Deadline(2).run(lambda: sns.publish(TopicArn=topic, Message=json.dumps(notice)))
        except Exception as error:  # The refusal must still go out.
            telemetry.note(keeper_failure=type(error).__name__)

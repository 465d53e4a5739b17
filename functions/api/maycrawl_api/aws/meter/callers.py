"""Who is calling, and the counters that limit them."""

import hashlib
import hmac
import ipaddress
import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta

from .. import consumption
from .ceiling import next_day
from .keys import key_item, usage_item
from .ledger import Ledger, Value


@dataclass(frozen=True)
class Account:
    item: str
    counter: str
    """The one that holds today's requests."""
    daily_limit: int
    cost_limit: int
    """Either is 0 for none."""
    fields: dict[str, Value]
    key_name: str | None = None


class Callers:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._salts: dict[str, bytes] = {}

    def with_key(self, key: str, now: datetime) -> Account | None:
        """Read anew each time, so that a revocation holds at once."""
        consumption.current.read_units += 1
        record = self._ledger.get(key_item(key))
        if not record or "revoked_at" in record:
            return None
        name = record["name"]
        return Account(
            usage_item(f"{now:%Y-%m}", name), f"day_{now:%d}", record["daily_limit"], 0, {"name": name}, name
        )

    def without_key(self, address: str, now: datetime, daily_limit: int, cost_limit: int) -> Account:
        """The salt is new each day and expires too, so that no old hash can be traced to an address."""
        day, expiry = f"{now:%Y-%m-%d}", int((next_day(now) + timedelta(hours=1)).timestamp())
        if day not in self._salts:
            consumption.current.write_units += 1
            record = self._ledger.update(
                f"salt#{day}", put_once={"salt": secrets.token_bytes(32), "expires_at": expiry}
            )
            assert record  # There was no condition.
            self._salts = {day: record["salt"]}
        digest = hmac.new(self._salts[day], network_of(address).encode(), hashlib.sha256).hexdigest()
        return Account(f"caller#{digest[:32]}", "requests", daily_limit, cost_limit, {"expires_at": expiry})


def network_of(address: str) -> str:
    """One household has a whole IPv6 /64."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, ipaddress.IPv6Address):
        return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))
    return str(parsed)

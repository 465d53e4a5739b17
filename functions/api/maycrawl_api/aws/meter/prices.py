"""What a request costs. Sums are whole nanodollars, so that DynamoDB adds them exactly."""

import math
from dataclasses import dataclass
from decimal import Decimal

DOLLAR = 10**9

PRICES = {
    "HTTP API, a million requests of up to 512 KB": Decimal("1.00"),
    "Lambda, a million requests": Decimal("0.20"),
    "Lambda on arm64, a GB-second": Decimal("0.0000133334"),
    "DynamoDB, a million read units": Decimal("0.125"),
    "DynamoDB, a million write units": Decimal("0.625"),
    "DynamoDB, a GB stored for a month": Decimal("0.25"),
    "Data out, a GB": Decimal("0.09"),
    "Logs, a GB taken in and kept for a year": Decimal("0.86"),
}
"""In US dollars. A test holds docs/cost.md to this table."""

MEMORY_GB = 1
TIMEOUT_SECONDS = 20
"""These two are the template's."""

_GATEWAY, _INVOCATION, _GB_SECOND, _READ, _WRITE, _STORED, _OUT, _LOGS = map(float, PRICES.values())
_GATEWAY_UNIT_BYTES = 512_000
_LOG_BYTES = 1500
_HEADER_BYTES = 1000
_MONTHS_STORED = 0.1
"""DynamoDB deletes an expired item within a few days."""


@dataclass(frozen=True, kw_only=True)
class Use:
    seconds: float = 0
    bytes_in: int = 0
    bytes_out: int = 0
    read_units: float = 0
    write_units: int = 0

    @property
    def cost(self) -> int:
        gateway_units = math.ceil((self.bytes_in + self.bytes_out + _HEADER_BYTES) / _GATEWAY_UNIT_BYTES)
        per_million = (
            gateway_units * _GATEWAY + _INVOCATION + self.read_units * _READ + self.write_units * _WRITE
        )
        per_gigabyte = (
            (self.bytes_out + _HEADER_BYTES) * _OUT
            + _LOG_BYTES * _LOGS
            + self.write_units * 1024 * _MONTHS_STORED * _STORED
        )
        dollars = per_million / 1e6 + per_gigabyte / 1e9 + self.seconds * MEMORY_GB * _GB_SECOND
        return math.ceil(dollars * DOLLAR)


_LARGEST_UPLOAD = 6 * 1024 * 1024
WORST_CALL = Use(
    seconds=TIMEOUT_SECONDS + 2, bytes_in=_LARGEST_UPLOAD, bytes_out=2_050_000, read_units=40, write_units=270
).cost
"""A cold start, a time-out, the largest reply, and two files that just fit the cache."""
WORST_STATIC = Use(seconds=3, bytes_in=_LARGEST_UPLOAD, bytes_out=150_000, write_units=2).cost


def uploads(requests: float) -> int:
    """Of the most that the gateway accepts. It bills them, though they never reach the function."""
    return math.ceil(requests * math.ceil(10 * 1024 * 1024 / _GATEWAY_UNIT_BYTES) * _GATEWAY / 1e6 * DOLLAR)

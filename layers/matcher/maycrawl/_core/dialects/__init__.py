"""Where readers of robots.txt differ. docs/matching.md sets them side by side."""

from ..._base.errors import InvalidParameter
from ..._base.octets import excerpt
from .allow_first import ALLOW_FIRST
from .dialect import Dialect as Dialect
from .google import GOOGLE as GOOGLE
from .standard import RFC9309 as RFC9309
from .yandex import YANDEX

DIALECTS = {dialect.name: dialect for dialect in (RFC9309, GOOGLE, YANDEX, ALLOW_FIRST)}
REAL_DIALECTS = tuple(dialect for dialect in DIALECTS.values() if dialect.is_real)
GENERAL_DIALECTS = tuple(dialect for dialect in REAL_DIALECTS if dialect.is_general)
"""The real dialects in which any name, known or not, might be read."""


def dialects() -> dict[str, Dialect]:
    """The ways of reading a robots.txt, by name. Each has a `reader`, and `is_real` if a crawler reads so."""
    return dict(DIALECTS)


def dialect_named(name: str) -> Dialect:
    if name not in DIALECTS:
        raise InvalidParameter(f"{excerpt(name)!r} is no dialect. Use one of: {', '.join(DIALECTS)}.")
    return DIALECTS[name]

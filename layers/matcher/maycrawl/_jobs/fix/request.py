"""From the purposes and names that a caller gives to one wish for each crawler."""

from collections.abc import Iterable
from dataclasses import dataclass

from ..._base.errors import InvalidParameter
from ..._catalog import PURPOSES, select

MAX_WORDS = 200


@dataclass(frozen=True)
class Request:
    block: tuple[str, ...]
    allow: tuple[str, ...]
    blocked_purposes: frozenset[str]
    allowed_purposes: frozenset[str]

    @classmethod
    def read(cls, block: Iterable[str] | str, allow: Iterable[str] | str) -> "Request":
        blocked, allowed = _words(block), _words(allow)
        if not blocked and not allowed:
            raise InvalidParameter("Name a purpose or a crawler to block or allow, such as ai-training.")
        for word in blocked:
            if word in allowed:
                raise InvalidParameter(f"{blocked[word]} cannot be both blocked and allowed.")
        return cls(
            _names(blocked, allowed),
            _names(allowed, blocked),
            frozenset(blocked.keys() & PURPOSES),
            frozenset(allowed.keys() & PURPOSES),
        )


def _words(given: Iterable[str] | str) -> dict[str, str]:
    """From lower case to the spelling given."""
    lists = [given] if isinstance(given, str) else given
    words = {word.lower(): word for one in lists for part in one.split(",") if (word := part.strip())}
    if len(words) > MAX_WORDS:
        raise InvalidParameter(f"{len(words):,} names were given; the limit is {MAX_WORDS}.")
    return words


def _names(words: dict[str, str], opposed: dict[str, str]) -> tuple[str, ...]:
    """A name on the other side beats a purpose on this one."""
    names = (name for word in words.values() for name in select(word) if name.lower() not in opposed)
    return tuple(dict.fromkeys(names))

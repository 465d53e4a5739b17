"""From the purposes, names and signals that a caller gives to one wish for each crawler."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ..._base.errors import InvalidParameter
from ..._base.octets import excerpt
from ..._base.wording import comma_list
from ..._catalog import PURPOSES, select, unconfirmed

MAX_WORDS = 200

Words = Iterable[str] | str
_SIGNAL_KEYS = {"ai-train": "ai-train", "ai-training": "ai-train", "ai-input": "ai-input", "search": "search"}


@dataclass(frozen=True)
class Request:
    block: tuple[str, ...]
    allow: tuple[str, ...]
    blocked_purposes: frozenset[str]
    allowed_purposes: frozenset[str]
    include_unconfirmed: bool

    @classmethod
    def read(cls, block: Words, allow: Words, include_unconfirmed: bool) -> "Request":
        blocked, allowed = _words(block), _words(allow)
        for word in blocked:
            if word in allowed:
                raise InvalidParameter(f"{blocked[word]} cannot be both blocked and allowed.")
        return cls(
            _names(blocked, allowed, include_unconfirmed),
            _names(allowed, blocked, include_unconfirmed),
            frozenset(blocked.keys() & PURPOSES),
            frozenset(allowed.keys() & PURPOSES),
            include_unconfirmed,
        )


def read_signals(given: Words | Mapping[str, str]) -> dict[str, str]:
    """Content-Signal's own keys, each with `yes` or `no`."""
    texts = [f"{use}={value}" for use, value in given.items()] if isinstance(given, Mapping) else given
    signals: dict[str, str] = {}
    for text in _words(texts):
        use, _, value = (part.strip() for part in text.partition("="))
        if use not in _SIGNAL_KEYS or value not in ("yes", "no"):
            raise InvalidParameter(
                f"{excerpt(text)!r} is no signal. Write ai-train, ai-input or search, then =yes or =no."
            )
        if signals.setdefault(_SIGNAL_KEYS[use], value) != value:
            raise InvalidParameter(f"{use} cannot be both yes and no.")
    return signals


def _words(given: Words) -> dict[str, str]:
    """From lower case to the spelling given."""
    words = {word.lower(): word for word in comma_list(given)}
    if len(words) > MAX_WORDS:
        raise InvalidParameter(f"{len(words):,} names were given; the limit is {MAX_WORDS}.")
    return words


def _names(words: dict[str, str], opposed: dict[str, str], include_unconfirmed: bool) -> tuple[str, ...]:
    """A name on the other side beats a purpose on this one."""
    names = [name for word in words.values() for name in select(word)]
    if include_unconfirmed:
        names += [name for word in words for name in unconfirmed(word)]
    return tuple({name.lower(): name for name in names if name.lower() not in opposed}.values())

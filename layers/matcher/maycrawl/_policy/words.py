"""Reading the names, paths, signals and sitemaps that a policy lists."""

import re
from collections.abc import Mapping

from .._base.addresses import Origin, unwrapped
from .._base.arguments import Words, texts
from .._base.errors import InvalidParameter, invalid_field
from .._base.octets import excerpt
from .._base.paths import ABSOLUTE_URL, MAX_URL_LENGTH, split_url
from .._base.wording import comma_list, quoted
from .._catalog import PURPOSES, crawlers, other_names, select
from .._core.meaning import INVISIBLE, meaning

MAX_WORDS = 200
MAX_PATHS = 50
EVERYONE = "*"

_NO_PATTERN = re.compile(r"[#\0-\x1f]|[,; ] */|\{[^{},]*+,")
"""A fragment, a line break, or a list of several."""
_SIGNAL_KEYS = {"ai-train": "ai-train", "ai-training": "ai-train", "ai-input": "ai-input", "search": "search"}


def read_names(given: Words) -> tuple[str, ...]:
    """Purposes and names, each once, in one spelling and one order.

    Whether a word is a mistake depends on the file's own names, so `Request` says that.
    """
    words = {word.lower(): word for word in comma_list(given)}
    if len(words) > MAX_WORDS:
        raise InvalidParameter(f"{len(words):,} names were given; the limit is {MAX_WORDS}.")
    known = [word for word in (EVERYONE, *PURPOSES) if word in words]
    known += [crawler.token for crawler in crawlers() if crawler.token.lower() in words]
    others = sorted(words.keys() - set(map(str.lower, known)))
    return (*known, *(_spelt(select(words[token], words)[0]) for token in others))


def _spelt(name: str) -> str:
    other = other_names().get(name.lower())
    return other.name if other else name


def read_patterns(given: Words, key: str) -> tuple[str, ...]:
    """As a rule would hold them. A whole URL stands for its path."""
    patterns = []
    for text in map(unwrapped, texts(given, key)):
        if fault := _pattern_fault(text):
            raise invalid_field(key, fault)
        patterns.append(split_url(text)[1])
    if len(patterns) > MAX_PATHS or sum(map(len, patterns)) > MAX_URL_LENGTH:
        raise invalid_field(key, f"Give up to {MAX_PATHS} paths, of {MAX_URL_LENGTH:,} characters in all.")
    return tuple(sorted(set(patterns)))


def _pattern_fault(text: str) -> str | None:
    is_url = ABSOLUTE_URL.match(text)
    if _NO_PATTERN.search(text):
        return f"{quoted(text)} is not one path. Give each path by itself, without #."
    if INVISIBLE.search(text):
        return f"{quoted(text)} has an invisible character. Type it anew."
    if not (is_url or text.startswith(("/", "*"))):
        path = _as_path(text)
        return "A path starts with a slash. " + (_pattern_fault(path) or f"Try {excerpt(path)}.")
    if meant := meaning("Disallow", split_url(text)[1] if is_url else text, ()):
        return (
            f"{quoted(text)} would not match what it seems to, because {meant.fault}. "
            "Only * and a final $ are special."
        )
    return None


def _as_path(text: str) -> str:
    """Of a folder's bare name, of `shop/hats`, or of `example.com/shop`."""
    first, slash, rest = text.partition("/")
    if "." in first:
        return f"/{rest}" if slash else f"/{text}"
    return f"/{text}" if slash or not text else f"/{text}/"


def read_sitemaps(given: Words) -> tuple[str, ...]:
    urls = []
    for text in map(unwrapped, texts(given, "sitemap")):
        if not ABSOLUTE_URL.match(text) or _NO_PATTERN.search(text):
            raise invalid_field(
                "sitemap", f"{quoted(text)} is no whole URL, such as https://example.com/sitemap.xml."
            )
        urls.append(f"{Origin.parse(text)}{split_url(text)[1]}")
    if len(urls) > MAX_PATHS:
        raise invalid_field("sitemap", f"Give up to {MAX_PATHS} URLs.")
    return tuple(sorted(set(urls)))


def read_signals(given: Words | Mapping[str, str]) -> dict[str, str]:
    """Content-Signal's own keys, each with `yes` or `no`."""
    stated = [f"{use}={value}" for use, value in given.items()] if isinstance(given, Mapping) else given
    signals: dict[str, str] = {}
    for text in map(str.lower, comma_list(stated)):
        use, _, value = (part.strip() for part in text.partition("="))
        if use not in _SIGNAL_KEYS or value not in ("yes", "no"):
            raise InvalidParameter(
                f"{excerpt(text)!r} is no signal. Write ai-train, ai-input or search, then =yes or =no."
            )
        if signals.setdefault(_SIGNAL_KEYS[use], value) != value:
            raise InvalidParameter(f"{use} cannot be both yes and no.")
    return dict(sorted(signals.items()))

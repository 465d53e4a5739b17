"""What a page's rules ask of each crawler, as far as its operator documents. Sources: docs/inspect.md."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import NamedTuple

from ..._catalog import Crawler
from .bing import ai_limits
from .result import Signal

NOT_DOCUMENTED = "not documented"
NO_LIMIT = "no limit"


class Asked(NamedTuple):
    indexing: str = NOT_DOCUMENTED
    snippets: str = NOT_DOCUMENTED
    ai_use: str = NOT_DOCUMENTED


def addressed_to(crawler: Crawler, signals: Sequence[Signal]) -> list[Signal]:
    """Unlike groups in robots.txt, these add up: a crawler takes the general rules and its own."""
    names = {None, crawler.token.lower()}
    if crawler.token.startswith("Googlebot"):
        names.add("googlebot")
    elif crawler.token == "bingbot":
        names.add("msnbot")
    return [one for one in signals if one.kind == "robots" and one.user_agent in names]


def asked_of(crawler: Crawler, rules: Sequence[Signal], today: date) -> Asked:
    if crawler.token == "bingbot":
        return _bing(rules, today)
    reader = _READERS.get("Googlebot" if crawler.token.startswith("Googlebot") else crawler.token)
    return reader(rules) if reader else Asked()


def has(rules: Sequence[Signal], *names: str) -> bool:
    return any(one.name in names for one in rules)


def _indexing(rules: Sequence[Signal], *refusals: str) -> str:
    return "not indexed" if has(rules, *refusals) else NO_LIMIT


def _snippet_length(rules: Sequence[Signal]) -> int | None:
    lengths = [int(one.value) for one in rules if one.name == "max-snippet" and one.value.isdecimal()]
    return 0 if has(rules, "nosnippet") else min(lengths, default=None)


def _snippets(length: int | None) -> str:
    return NO_LIMIT if length is None else f"up to {length} characters" if length else "none"


def _google(rules: Sequence[Signal]) -> Asked:
    indexing, length = _indexing(rules, "noindex", "none"), _snippet_length(rules)
    if indexing == NO_LIMIT:
        indexing = next((f"until {one.value}" for one in rules if one.name == "unavailable_after"), indexing)
    elif has(rules, "indexifembedded"):
        indexing = "only where embedded"
    ai_use = NO_LIMIT if length is None else f"input to AI Overviews and AI Mode: {_snippets(length)}"
    return Asked(indexing, _snippets(length), ai_use)


def _bing(rules: Sequence[Signal], today: date) -> Asked:
    ai_use = "; ".join(ai_limits(rules, today)) or NO_LIMIT
    indexing = (
        NOT_DOCUMENTED if has(rules, "none") and not has(rules, "noindex") else _indexing(rules, "noindex")
    )
    return Asked(indexing, _snippets(_snippet_length(rules)), ai_use)


def _amazon(rules: Sequence[Signal]) -> Asked:
    """It documents the tag for all three of its agents, and not the header."""

    def answer(meaning: str, *names: str) -> str:
        sources = {one.source for one in rules if one.name in names}
        return meaning if "meta" in sources else NOT_DOCUMENTED if sources else NO_LIMIT

    return Asked(answer("not indexed", "noindex", "none"), ai_use=answer("no training", "noarchive"))


def _apple(rules: Sequence[Signal]) -> Asked:
    is_hidden = has(rules, "nosnippet", "none")
    return Asked(
        _indexing(rules, "noindex", "none"),
        _snippets(0 if is_hidden else None),
        "no context for AI answers" if is_hidden else NO_LIMIT,
    )


_READERS: dict[str, Callable[[Sequence[Signal]], Asked]] = {
    "Googlebot": _google,
    "Amazonbot": _amazon,
    "Amzn-SearchBot": _amazon,
    "Amzn-User": _amazon,
    "Applebot": _apple,
}

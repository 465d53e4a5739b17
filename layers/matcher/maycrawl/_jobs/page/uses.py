"""What a response's headers and HTML say about the uses of its page."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from ..._base.errors import InvalidParameter
from ..._base.octets import as_bytes
from ..._base.results import Doubt
from ..._base.spelling import Speller, squash
from ..._base.values import Fetched
from ..._base.wording import quoted
from ..._core.signals import SIGNALS, read_statement
from ..._core.uses import USES, Statement
from .markup import Markup, MetaTag, markup_of
from .result import Signal
from .signals import RULES, OwnSignals
from .well_known import TDMREP

_MAX_HTML_BYTES = 2 * 1024 * 1024
_REFUSALS = {"noai": "ai-train", "noml": "ai-train", "noindex": "search", "none": "search"}
_VALUED_REFUSALS = {("ai-training", "disallow"): "ai-train", ("ai-grounding", "disallow"): "ai-input"}
_SPELLER = Speller((*_REFUSALS, "noimageai"), min_length=7)
_REFUSING = re.compile(r"\bno[ _-]?(?:(?:image[ _-]?)?ai|ml|index)|\bnone\b", re.IGNORECASE)
_KEYS = ("robots", "x-robots-tag", "tdm-reservation", *SIGNALS)
_KEY_SPELLER = Speller(_KEYS, min_length=6)


def response_uses(
    pairs: Sequence[tuple[str, str]],
    html: str | bytes | None,
    names: Container[str],
    of_site: Iterable[Statement],
) -> tuple[list[Statement], list[Doubt]]:
    """All that then holds, with what the site's files say.

    `pairs` are from `telling_headers`. `names` are the crawlers, in lower case, whose own tags count beside
    those for everyone.
    """
    media_type = next((value for name, value in pairs if name == "content-type"), "")
    markup = Markup() if html is None else _markup(html, media_type)
    own = OwnSignals(pairs, markup.tags)
    is_image = media_type.lower().startswith("image/")
    statements = _statements(own.signals, pairs, names, is_image, of_site)
    faults = [
        markup.fault,
        markup.is_challenge and "The page is a challenge for bots, and not the site's own",
        own.is_cut and "The page has too many signals to read them all",
        next(_misspelt(own.signals, names), None),
        next(_misnamed(pairs, markup.tags, names), None),
    ]
    malformed = (name for name, value in pairs if name in SIGNALS and read_statement(name, value).fault)
    faults += (f"The header {name} is malformed" for name in malformed)
    reservations = (one.value for one in own.signals if one.kind == "tdm-reservation")
    faults += ("tdm-reservation is neither 0 nor 1" for value in reservations if value not in ("0", "1"))
    return statements, [
        Doubt("signal-not-read", f"{fault}, so a refusal may be missed.") for fault in faults if fault
    ]


def _statements(
    signals: Sequence[Signal],
    pairs: Iterable[tuple[str, str]],
    names: Container[str],
    is_image: bool,
    of_site: Iterable[Statement],
) -> list[Statement]:
    # TDMRep has an order of its own: a tag replaces the header, and either replaces tdmrep.json.
    sources = [one.source for one in signals if one.kind == "tdm-reservation" and one.value in ("0", "1")]
    counted = (one for one in signals if one.kind != "tdm-reservation" or one.source in sources[-1:])
    statements = [one for one in of_site if not (sources and one.where.startswith(TDMREP))]
    statements += filter(None, (_statement(signal, names, is_image) for signal in counted))
    # A CDN may add a header of its own. Joined, the later would overrule the site's refusal.
    singly = (OwnSignals([pair], ()).signals for pair in pairs if pair[0] in SIGNALS)
    for one in (_statement(signal, names, is_image) for own in singly for signal in own):
        if one and not one.permitted and one not in statements:
            statements.append(one)
    return statements


def _misspelt(signals: Iterable[Signal], names: Container[str]) -> Iterator[str]:
    """Rules for this crawler that are unknown, but look like a refusal."""
    for one in signals:
        is_for_us = one.user_agent is None or one.user_agent in names
        is_unknown = one.kind == "robots" and one.name not in RULES and is_for_us
        if is_unknown and (_REFUSING.search(one.name) or _SPELLER.suggest(one.name)):
            yield f"{quoted(one.name)} in {one.where} is no known rule"


def _misnamed(
    pairs: Iterable[tuple[str, str]], tags: Iterable[MetaTag], names: Container[str]
) -> Iterator[str]:
    """Headers and tags that are not read under their name, but seem meant to refuse."""
    for name, value in pairs:
        meant = _KEY_SPELLER.suggest(name)
        if meant and (name != meant or name == "robots") and _may_refuse(meant, value):
            yield f"The header {quoted(name)} is not read under that name"
    for tag in tags:
        meant = "robots" if tag.name in names else _KEY_SPELLER.suggest(tag.name)
        is_known = tag.name in ("robots", "tdm-reservation") or tag.name in names
        is_read = tag.attribute == "name" and tag.content is not None and is_known
        if squash(tag.name) in ("noai", "noimageai", "noml") or (
            meant and not is_read and _may_refuse(meant, tag.content)
        ):
            yield f"The tag {quoted(tag.name)} on line {tag.line} has no effect as it is written"


def _may_refuse(key: str, value: str | None) -> bool:
    return value is None or "robots" not in key or _REFUSING.search(value) is not None


def telling_headers(headers: Any) -> Iterator[tuple[str, str]]:
    """Those that are a signal or look like one, and Content-Type.

    Repeats are kept apart where the object can tell them: a name in one X-Robots-Tag ends with it.
    """
    expected = "headers must be a mapping, or pairs of a name and a value"
    if hasattr(headers, "headers") and not hasattr(headers, "items"):
        raise InvalidParameter(f"{expected}. Give response.headers, and not the response.")
    items = getattr(headers, "multi_items", None) or getattr(headers, "items", None)
    given = items() if items else () if headers is None else headers
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        raise InvalidParameter(f"{expected}, not {type(headers).__name__}.")
    for pair in given:
        if not isinstance(pair, (list, tuple)) or len(pair) != 2:
            raise InvalidParameter(f"{expected}.")
        if name := _telling_name(pair[0]):
            yield from (
                (name, _text(one)) for one in (pair[1] if isinstance(pair[1], (list, tuple)) else pair[1:])
            )


@lru_cache(maxsize=256)
def _telling_name(given: str | bytes) -> str | None:
    """Every response has much the same names."""
    name = _text(given).strip().lower()
    return name if name == "content-type" or _KEY_SPELLER.suggest(name) else None


def _text(value: object) -> str:
    return value.decode("latin-1") if isinstance(value, bytes) else str(value)


def _markup(html: str | bytes, media_type: str) -> Markup:
    data = as_bytes(html)
    charset = "charset=utf-8" if isinstance(html, str) else media_type.partition(";")[2]
    headers, is_cut = (("content-type", f"text/html; {charset}"),), len(data) > _MAX_HTML_BYTES
    markup = markup_of(
        Fetched("", "ok", datetime.now(UTC), 200, data[:_MAX_HTML_BYTES], is_cut, headers=headers)
    )
    markup.fault = "Only the page's first 2 MiB were read" if is_cut else markup.fault
    return markup


def _statement(signal: Signal, names: Container[str], is_image: bool) -> Statement | None:
    if signal.kind in SIGNALS and signal.name in USES:
        return Statement(USES[signal.name], signal.value == SIGNALS[signal.kind].yes, signal.where)
    if signal.kind == "tdm-reservation" and signal.value in ("0", "1"):
        return Statement("ai-train", signal.value == "0", signal.where)
    use = "ai-train" if is_image and signal.name == "noimageai" else _REFUSALS.get(signal.name)
    use = use or _VALUED_REFUSALS.get((signal.name, signal.value))
    if signal.kind == "robots" and use and (signal.user_agent is None or signal.user_agent in names):
        return Statement(use, False, f"{signal.name} in {signal.where}")
    return None

"""The crawlers whose operators confirm their names, and the other names that files often use."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal

from .._base.errors import InvalidParameter
from .._base.octets import excerpt

PURPOSES = {
    "ai-training": "AI training",
    "ai-search": "AI search",
    "ai-user-fetch": "User-triggered fetchers",
    "search": "Search",
    "ads": "Advertising",
    "preview": "Link previews",
    "seo": "SEO tools",
    "other": "Other",
}
PREFERENCE_PREFIX = "__usage_"
TRAINING_PREFERENCE = "__usage_ai-training"
TOKEN = re.compile(r"[A-Za-z0-9_-]+(?:\.[A-Za-z0-9_-]+)*")
MAX_USER_AGENT_LENGTH = 512

MAJOR_SEARCH = ("Googlebot", "bingbot")

_CONTACT = re.compile(r"(?:https?://|www\.|(?<![\w.+-])[\w.+-]*@)[^\s;)]*", re.IGNORECASE | re.ASCII)


@dataclass(frozen=True, slots=True)
class Crawler:
    token: str
    operator: str
    purpose: str
    kind: Literal["crawler", "control-token"]
    documented_as: Literal["robots-token", "user-agent-name"]
    fallback_tokens: tuple[str, ...]
    obeys_wildcard_group: bool
    dialect: str
    compliance: Literal["honours", "may-ignore", "ignores", "unstated"]
    crawl_delay: Literal["supported", "unsupported", "unstated"]
    note: str
    caveat: str | None
    source_url: str
    checked: str
    copy_date: str | None

    @property
    def may_ignore_own_group(self) -> bool:
        """Some are listed as `may-ignore` only for skipping `*`; those do obey a group that names them."""
        return self.compliance in ("may-ignore", "ignores") and self.obeys_wildcard_group


@dataclass(frozen=True, slots=True)
class OtherName:
    name: str
    operator: str
    status: Literal["retired", "mistyped", "undocumented", "unconfirmed"]
    successor: str | None
    note: str
    likely_purpose: str | None
    """For unconfirmed names only. Model-labelled."""


def _rows(file: str) -> Any:
    return json.loads((Path(__file__).parent / file).read_bytes())


@cache
def crawlers() -> tuple[Crawler, ...]:
    """The catalog."""
    return tuple(
        Crawler(**row | {"fallback_tokens": tuple(row["fallback_tokens"])}) for row in _rows("crawlers.json")
    )


@cache
def by_token() -> dict[str, Crawler]:
    return {crawler.token.lower(): crawler for crawler in crawlers()}


@cache
def other_names() -> dict[str, OtherName]:
    return {row["name"].lower(): OtherName(**row) for row in _rows("other-names.json")}


def major_first(names: Iterable[str]) -> list[str]:
    """For a list that may be cut short."""
    return sorted(names, key=lambda name: (name not in MAJOR_SEARCH, name != MAJOR_SEARCH[0]))


def without_contacts(text: str) -> str:
    return _CONTACT.sub(" ", text)


def unconfirmed(purpose: str) -> tuple[str, ...]:
    """The names that only third parties report to have this purpose."""
    return tuple(other.name for other in other_names().values() if other.likely_purpose == purpose)


def crawlers_in(text: str) -> list[Crawler]:
    """The catalog crawlers named in a header or a list, not counting contact addresses."""
    known = by_token()
    return [known[word] for word in TOKEN.findall(without_contacts(text.lower())) if word in known]


def select(word: str) -> tuple[str, ...]:
    """The names that a purpose, or one crawler's name, stands for."""
    import difflib

    lowered = word.lower()
    if lowered in PURPOSES:
        return tuple(crawler.token for crawler in crawlers() if crawler.purpose == lowered)
    if lowered in by_token():
        return (by_token()[lowered].token,)
    choices = f"Use a crawler's name or one of: {', '.join(PURPOSES)}."
    if not TOKEN.fullmatch(word) or len(word) > MAX_USER_AGENT_LENGTH:
        raise InvalidParameter(
            f"{excerpt(word)!r} is no valid name (letters, digits, _, - and dots). {choices}"
        )
    if lowered.startswith(PREFERENCE_PREFIX):
        raise InvalidParameter(f"{word} is a preference, not a crawler. {choices}")
    # Any token could be a crawler, so a mistyped purpose would otherwise pass in silence.
    if lowered == "ai" or difflib.get_close_matches(lowered, PURPOSES, cutoff=0.84):
        raise InvalidParameter(f"{word!r} looks like a mistyped purpose. {choices}")
    return (word,)

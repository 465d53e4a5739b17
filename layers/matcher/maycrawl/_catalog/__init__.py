"""The crawlers whose operators confirm their names, and the other names that files often use."""

import json
import re
from collections.abc import Container, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal

from .._base.errors import InvalidParameter
from .._base.octets import excerpt
from .._base.spelling import squash
from .._base.values import MAX_USER_AGENT_LENGTH
from .._base.wording import listed
from .products import PRODUCTS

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

MAJOR_SEARCH = ("Googlebot", "bingbot")
TESTING_TOOLS = {"Googlebot": "Google-InspectionTool"}
"""With which an owner sees what a crawler gets."""
USES_OF = {
    "ai-training": ("ai-training",),
    "ai-search": ("search", "ai-input"),
    "ai-user-fetch": ("ai-input",),
    "search": ("search",),
}
"""What each purpose does with a page, in the words that all signals share."""

_PURPOSE_WORDS = {
    word: purpose
    for purpose, words in {
        "ai-training": "ai training train aitrain trainai trainingai llm llms genai",
        "ai-search": "aianswers aiinput searchai",
        "ai-user-fetch": "aiuser userfetch aifetch aiuserfetchers aiagents aiassistants",
        "search": "searchengines",
        "ads": "advertising",
        "preview": "linkpreviews social",
        "seo": "seotools",
    }.items()
    for word in words.split()
}
"""What people write for a purpose, in lower case and without separators."""
_GENERIC_ENDING = re.compile(r"(?:bots|crawlers|scrapers)$|(?<=training)(?:bot|crawler)$")
_CONTACT = re.compile(r"(?:https?://|www\.|(?<![\w.+-])[\w.+-]*@)[^\s;)]*", re.IGNORECASE | re.ASCII)


@dataclass(frozen=True, slots=True)
class Crawler:
    """One entry of the catalog: a name that its operator confirms, and what the operator says of it."""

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
    """A name that is in use, but that no operator's page confirms as a crawler's today."""

    name: str
    operator: str
    status: Literal["retired", "mistyped", "undocumented", "unconfirmed", "ambiguous"]
    successor: str | None
    note: str
    likely_purpose: str | None
    """What third parties report. Model-labelled."""


def _rows(file: str) -> Any:
    return json.loads((Path(__file__).parent / file).read_bytes())


@cache
def crawlers() -> tuple[Crawler, ...]:
    """The catalog of crawlers whose operators confirm their names."""
    return tuple(
        Crawler(**row | {"fallback_tokens": tuple(row["fallback_tokens"])}) for row in _rows("crawlers.json")
    )


def purposes() -> dict[str, str]:
    """The purposes by which the catalog sorts crawlers, each with its title."""
    return dict(PURPOSES)


@cache
def by_token() -> dict[str, Crawler]:
    return {crawler.token.lower(): crawler for crawler in crawlers()}


@cache
def all_other_names() -> tuple[OtherName, ...]:
    return tuple(OtherName(**row) for row in _rows("other-names.json"))


@cache
def other_names() -> dict[str, OtherName]:
    """Less the ambiguous ones, which must never be taken for the crawler in a header."""
    return {other.name.lower(): other for other in all_other_names() if other.status != "ambiguous"}


def major_first(names: Iterable[str]) -> list[str]:
    """For a list that may be cut short."""
    return sorted(names, key=lambda name: (name not in MAJOR_SEARCH, name != MAJOR_SEARCH[0]))


def without_contacts(text: str) -> str:
    return _CONTACT.sub(" ", text)


@lru_cache(maxsize=len(PURPOSES))
def unconfirmed(purpose: str) -> tuple[str, ...]:
    """The names that only third parties report to have this purpose."""
    return tuple(other.name for other in other_names().values() if other.likely_purpose == purpose)


def crawlers_in(text: str) -> list[Crawler]:
    """The catalog crawlers named in a header or a list, not counting contact addresses."""
    known = by_token()
    return [known[word] for word in TOKEN.findall(without_contacts(text.lower())) if word in known]


def purpose_mistake(word: str) -> str | None:
    """Why a word means a purpose, and not one crawler. As an unknown crawler's name it would pass."""
    # "other" is what people call a crawler that the file does not name.
    if word.lower() in (*by_token(), *other_names(), "other", "others"):
        return None
    if word.lower() in PURPOSES:
        example = select(word)[0]
        return f"{word} is a purpose, which covers several crawlers. Name one here, such as {example}."
    purpose = _near_purpose(squash(word))
    return purpose and f"{word!r} looks like a mistyped purpose. Did you mean {purpose}?"


def product_mistake(word: str) -> str | None:
    """Why a word means a company or a product, and not its crawler."""
    if word.lower() in by_token() or word.lower() in other_names() or squash(word) not in PRODUCTS:
        return None
    names = PRODUCTS[squash(word)]
    return f"No crawler is called {word}. Write {'*' if names == ('*',) else listed(names)}."


def _near_purpose(letters: str) -> str | None:
    import difflib

    known = {squash(purpose): purpose for purpose in PURPOSES} | _PURPOSE_WORDS
    core = _GENERIC_ENDING.sub("", letters) if letters.startswith("ai") else letters
    near = difflib.get_close_matches(core[:40], known, 1, 0.84)
    near += [word for word in known if word[0] == core[:1] and sorted(word) == sorted(core) and len(word) > 4]
    # `searchbot` and `previewer` may well be crawlers. A typo is no longer than that.
    return known[near[0]] if near and len(core) <= len(near[0]) + 1 else None


def select(word: str, named: Container[str] = ()) -> tuple[str, ...]:
    """The names that a purpose, or one crawler's name, stands for. `named` are a file's own."""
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
    if lowered not in named and PRODUCTS.get(squash(word)) == ("*",):
        raise InvalidParameter(
            f"No crawler is called {word}. {choices} A block also takes *, which writes "
            '"User-agent: *" and "Disallow: /".'
        )
    if lowered not in named and (mistake := purpose_mistake(word) or product_mistake(word)):
        raise InvalidParameter(mistake)
    return (word,)


def covered_by(word: str, named: Container[str], include_unconfirmed: bool) -> tuple[str, ...]:
    """What `select` gives, and the names that third parties report for a purpose."""
    return select(word, named) + (unconfirmed(word.lower()) if include_unconfirmed else ())


def is_known(name: str) -> bool:
    return name.lower() in by_token() or name.lower() in other_names()


def purpose_of(name: str) -> str | None:
    """As the operator states it, or else as third parties report it."""
    if crawler := by_token().get(name.lower()):
        return crawler.purpose
    other = other_names().get(name.lower())
    return other.likely_purpose if other else None

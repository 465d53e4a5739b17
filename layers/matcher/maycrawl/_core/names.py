"""Whether what a caller gave as a user agent means one crawler: the mistakes, and the doubts."""

import re
from functools import cache, lru_cache

from .._base.spelling import Speller
from .._base.wording import listed, quoted
from .._catalog import (
    TOKEN,
    TRAINING_PREFERENCE,
    by_token,
    crawlers_in,
    other_names,
    product_mistake,
    purpose_mistake,
)
from .agents import Agent, identify
from .parser import Reading

_CRAWLER_WORD = re.compile(r".{2,}(?:bot|spider|crawler)", re.IGNORECASE)
_ADDRESS = re.compile(r"/|https?://\S*$", re.IGNORECASE)


@cache
def catalog_speller() -> Speller:
    """It knows the reported names too, since generators copy one another's slips in those."""
    reported = (one.name for one in other_names().values() if one.likely_purpose and one.status != "mistyped")
    return Speller(
        (*reported, *(one.token for one in by_token().values()), TRAINING_PREFERENCE), min_length=9
    )


@cache
def _eager_speller() -> Speller:
    """A doubt costs less than a warning about a file's own line, so short names count too."""
    return Speller((crawler.token for crawler in by_token().values()), min_length=5)


@lru_cache(maxsize=1024)
def mistake_in(user_agent: str | bytes) -> str | None:
    """Why it is no crawler at all, unless a file has a group of that name."""
    name = identify(user_agent).name
    if _ADDRESS.match(name):
        return f"{quoted(name)} is a URL, where a crawler's name is expected. Are the two swapped?"
    typed = user_agent if isinstance(user_agent, str) else user_agent.decode("utf-8", "replace")
    # `Siri/1.0` is a header that some client sends. Only bare words can be a purpose.
    is_bare = all(map(TOKEN.fullmatch, typed.strip("\"' ").split()))
    return purpose_mistake(name) if is_bare else None


def likely_meant(name: str) -> str | None:
    """The known crawler that this name seems to be a misspelling of."""
    token = name.lower()
    if token in by_token():
        return None
    if other := other_names().get(token):
        return other.successor if other.status == "mistyped" else None
    reported = catalog_speller().suggest(token) or ""
    return _eager_speller().suggest(token) or (reported if reported.lower() in other_names() else None)


def names_listed(value: str) -> list[str]:
    """The names in a User-agent value that is meant as a list. Empty for one name, even of several words."""
    words = [word.strip(" \t\"'") for word in re.split("[,;|]", value)]
    if len(words) > 1 and all(map(TOKEN.fullmatch, words)):
        return words
    words = [word for word in re.findall(r"[^\s,;|]+", value) if word.lower() not in ("and", "or", "&")]
    return words if all(map(TOKEN.fullmatch, words)) and sum(map(_seems_a_crawler, words)) > 1 else []


def _seems_a_crawler(word: str) -> bool:
    return word.lower() in by_token() or word.lower() in other_names() or bool(_CRAWLER_WORD.fullmatch(word))


def unclear_name(reading: Reading, typed: str, agent: Agent) -> str | None:
    """Why the verdict may be for another crawler than the caller has in mind."""
    if not agent.is_found:
        return f"No crawler's name was found in {quoted(typed)}, so the verdict is for an unnamed client."
    named = list(dict.fromkeys(crawler.token for crawler in crawlers_in(typed)))
    if len(named) > 1:
        return f"The user agent names {listed(named)}. The verdict is only for {agent.name}."
    token = agent.name.lower()
    other, basis = other_names().get(token), reading.select(agent)[0]
    is_of_a_family = basis == "fallback" and not (other and other.status == "mistyped")
    if token == "*" or token in by_token() or basis == "named" or is_of_a_family:
        return None
    if mistake := product_mistake(agent.name):
        return mistake
    if meant := likely_meant(token):
        return (
            f"{quoted(agent.name)} looks like a misspelling of {meant}, and was judged as an unknown crawler."
        )
    stem = token.partition("-")[0]
    if stem != token and stem in reading.names and not other:
        group = reading.named(stem).spelling
        return (
            f"The file has a group for {group}. {agent.name} is another name, but may follow that group too."
        )
    return None

"""Finding the crawler in a User-Agent header."""

import re
from typing import NamedTuple

from .._catalog import TOKEN, by_token, other_names, without_contacts
from .._catalog.families import family_of

BROWSER_TOKENS = frozenset(
    """
    android applewebkit build chrome chromium compatible cros edg edge firefox gecko ipad iphone khtml
    linux macintosh mobile mozilla msie opera opr rv safari trident u ubuntu version win64 windows wow64
    x11 x64
""".split()
)

_WRAPPING = " \t\r\n\xa0\u200b\ufeff\"'`\u2018\u2019\u201c\u201d"
_FIELD_NAME = re.compile(r"user-agent\s*:", re.IGNORECASE)
_LIKENESS = re.compile(rf"\blike {TOKEN.pattern}", re.IGNORECASE)
_TOKEN_START = r"(?<![A-Za-z0-9_-])(?<![A-Za-z0-9_-]\.)"
_PRODUCT = re.compile(rf"(?:^|[(;,)]|[0-9] ) *({TOKEN.pattern})|{_TOKEN_START}({TOKEN.pattern})(?=/)")
_COMMON_WORD = re.compile(r"(?:(?:ro)?bot|spider|crawler)s?|web|search|v?[0-9.]+", re.IGNORECASE)
_CRAWLER_WORD = re.compile("bot|spider|crawl|slurp", re.IGNORECASE)


class Naming(NamedTuple):
    name: str
    """The crawler's, or the header itself where it names none."""
    is_found: bool
    rivals: tuple[str, ...] = ()
    """Words in the header that are the name instead, if a file has a group for them."""


def read_header(typed: str) -> Naming:
    text = typed.strip(_WRAPPING)
    if field := _FIELD_NAME.match(text):
        text = text[field.end() :].strip(_WRAPPING)
    if text == "*" or TOKEN.fullmatch(text):
        return Naming(text, True)
    searched = _LIKENESS.sub(" ", without_contacts(text))
    products = [
        word
        for found in _PRODUCT.finditer(searched)
        if (word := found[1] or found[2]).lower() not in BROWSER_TOKENS and not word[0].isdigit()
    ]
    leading = tuple(word for word in products[:1] if searched.startswith(word))
    words = [word.lower() for word in TOKEN.findall(searched)]
    if known := next((by_token()[word] for word in words if word in by_token()), None):
        return Naming(known.token, True, tuple(word for word in leading if word.lower() not in by_token()))
    others = [word for word in TOKEN.findall(searched) if _could_be_a_name(word)]
    crawling = list(filter(_CRAWLER_WORD.search, others))
    if "/" not in text and "(" not in text and ";" not in text:
        # A name with spaces, which each dialect cuts in its own way.
        return Naming(text, bool(leading), tuple(word for word in crawling if word not in leading))
    # In "MyBot Scrapy/2" the crawler's own name stands before that of its library.
    likely = [word for word in leading if word in crawling and word.lower() not in other_names()]
    likely += [other_names()[word].name for word in words if word in other_names()]
    likely += [*filter(family_of, others), *leading, *crawling, *filter(_CRAWLER_WORD.search, products)]
    rivals = dict.fromkeys([*leading, *likely, *products, *(others if likely else ())])
    return Naming(likely[0] if likely else text, bool(likely), tuple(rivals))


def _could_be_a_name(word: str) -> bool:
    return len(word) > 2 and word.lower() not in BROWSER_TOKENS and not _COMMON_WORD.fullmatch(word)

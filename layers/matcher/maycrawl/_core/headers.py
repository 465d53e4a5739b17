"""Finding the crawler in a User-Agent header. functions/api/web/shared/matcher.js has a twin."""

import re
from typing import NamedTuple

from .._catalog import TOKEN, by_token, other_names, without_contacts

BROWSER_TOKENS = frozenset(
    [
        "android",
        "applewebkit",
        "build",
        "chrome",
        "chromium",
        "compatible",
        "cros",
        "edg",
        "edge",
        "firefox",
        "gecko",
        "ipad",
        "iphone",
        "khtml",
        "linux",
        "macintosh",
        "mobile",
        "mozilla",
        "msie",
        "opera",
        "opr",
        "rv",
        "safari",
        "trident",
        "u",
        "ubuntu",
        "version",
        "win64",
        "windows",
        "wow64",
        "x11",
        "x64",
    ]
)

_WRAPPING = " \t\r\n\xa0\u200b\ufeff\"'`\u2018\u2019\u201c\u201d"
_FIELD_NAME = re.compile(r"user-agent\s*:", re.IGNORECASE)
_LIKENESS = re.compile(rf"\blike {TOKEN.pattern}", re.IGNORECASE)
_TOKEN_START = r"(?<![A-Za-z0-9_-])(?<![A-Za-z0-9_-]\.)"
_PRODUCT = re.compile(rf"(?:^|[(;,)]|[0-9] ) *({TOKEN.pattern})|{_TOKEN_START}({TOKEN.pattern})(?=/)")
_CRAWLER_WORD = re.compile("bot|spider|crawl", re.IGNORECASE)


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
    if "/" not in text and "(" not in text and ";" not in text:
        return Naming(text, bool(leading))  # A name with spaces, which each dialect cuts in its own way.
    likely = [other_names()[word].name for word in words if word in other_names()]
    likely += [*leading, *filter(_CRAWLER_WORD.search, products)]
    return Naming(likely[0] if likely else text, bool(likely), tuple(products))

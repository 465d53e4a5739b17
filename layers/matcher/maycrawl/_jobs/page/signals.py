"""What one page says in its headers and its meta tags, and what its site's tdmrep.json says of it."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from html.parser import HTMLParser

from ..._base.octets import excerpt, is_web_page
from ..._base.values import Fetched, Rule
from ..._catalog import TOKEN, by_token
from ..._core.dialects import RFC9309
from ..._core.matcher import RuleSet
from ..._core.signals import read_statement

VALUED_RULES = ("max-snippet", "max-image-preview", "max-video-preview", "unavailable_after")
RULES = (
    *VALUED_RULES,
    *[
        "all",
        "index",
        "follow",
        "archive",
        "snippet",
        "none",
        "noindex",
        "nofollow",
        "nosnippet",
        "noarchive",
        "nocache",
        "notranslate",
        "noimageindex",
        "indexifembedded",
    ],
    *["nositelinkssearchbox", "nopagereadaloud", "noodp", "noydir", "noyaca", "noai", "noimageai"],
)
MAX_SIGNALS = 500

_TDM = ("tdm-reservation", "tdm-policy")
_SEPARATOR = re.compile(r"(?<!mon|tue|wed|thu|fri|sat|sun|day)[,;]")
"""The date of unavailable_after may have a comma after its weekday."""
_CRAWLER_NAME = re.compile(r"bot|spider|slurp|crawl")


@dataclass(frozen=True, slots=True)
class Signal:
    kind: str
    """`robots.txt`, `robots`, `tdm-reservation`, `tdm-policy` or `content-usage`."""
    source: str
    """`robots.txt`, `tdmrep.json`, `header` or `meta`."""
    where: str
    name: str
    value: str = ""
    user_agent: str | None = None
    """None where it speaks to everyone."""


class _MetaTags(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.found: list[tuple[int, str, str]] = []
        self._inert = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._inert += tag in ("template", "textarea")
        if tag == "meta" and not self._inert:
            fields = dict(reversed(attrs))
            self.found.append(
                (self.getpos()[0], (fields.get("name") or "").strip().lower(), fields.get("content") or "")
            )

    def handle_endtag(self, tag: str) -> None:
        self._inert -= self._inert > 0 and tag in ("template", "textarea")

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """To a browser `<![` opens a comment, while the base class raises on most of them."""
        return self.parse_bogus_comment(i)


def page_signals(page: Fetched) -> Iterator[Signal]:
    for name, value in page.headers:
        where = f"header {name.title().replace('Tdm', 'TDM')}"
        if name == "x-robots-tag":
            yield from _rules(value, "header", where, None)
        elif name in _TDM:
            yield Signal(name, "header", where, name, excerpt(value.strip(), 300))
    if usage := ", ".join(value for name, value in page.headers if name == "content-usage"):
        stated = {} if usage.startswith("/") else read_statement("content-usage", usage).values
        for use, value in (stated or {"unreadable": excerpt(usage)}).items():
            yield Signal("content-usage", "header", "header Content-Usage", use, value)
    media_type = page.header("content-type")
    if "html" in media_type.lower() if media_type else is_web_page(page.body):
        tags = _MetaTags()
        tags.feed(page.body.decode("utf-8", "replace"))
        for line, name, content in tags.found:
            where = f'<meta name="{excerpt(name, 40)}"> on line {line}'
            if name in _TDM:
                yield Signal(name, "meta", where, name, excerpt(content.strip(), 300))
            elif (
                name == "robots"
                or name in by_token()
                or (TOKEN.fullmatch(name) and _CRAWLER_NAME.search(name))
            ):
                yield from _rules(content, "meta", where, None if name == "robots" else name)


def _rules(text: str, source: str, where: str, user_agent: str | None) -> Iterator[Signal]:
    """In a header, a name and a colon address what follows, up to the next such name."""
    for piece in _SEPARATOR.split(text.lower()):
        name, colon, value = (part.strip() for part in piece.partition(":"))
        if colon and source == "header" and name not in VALUED_RULES and not re.match("max|unavail", name):
            user_agent = None if name in ("*", "robots") else excerpt(name, 60)
            name, _, value = (part.strip() for part in value.partition(":"))
        *first, last = name.split() if name and set(name.split()) <= set(RULES) else [name]
        yield from (Signal("robots", source, where, word, "", user_agent) for word in first)
        if last:
            yield Signal("robots", source, where, excerpt(last, 60), excerpt(value, 60), user_agent)


def file_signals(file: Fetched, path: str) -> list[Signal] | None:
    """Of tdmrep.json, in which the first match counts and not the longest. None where it cannot be read."""
    if file.state == "missing" or is_web_page(file.body):
        return []
    try:
        entries = json.loads(file.body)
    except (ValueError, RecursionError):
        return None
    if not isinstance(entries, list):
        return None
    for number, entry in enumerate(entries, 1):
        if isinstance(entry, dict) and isinstance(location := entry.get("location"), str):
            pattern = location.encode("utf-8", "replace").decode("latin-1")
            if RuleSet(RFC9309.clauses(Rule("disallow", location, number), pattern)).match(
                RFC9309.normalise(path)
            ):
                where = f"/.well-known/tdmrep.json, entry {number}"
                return [
                    Signal(name, "tdmrep.json", where, name, excerpt(str(entry[name]), 300))
                    for name in _TDM
                    if name in entry
                ]
    return []

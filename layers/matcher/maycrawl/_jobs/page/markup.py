"""What matters here of an HTML page, read by a tokenizer that follows the standard.

No tree is built, since a tree can take time and memory out of all proportion to a page's size.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ..._base.octets import is_web_page
from ..._base.values import Fetched

_CHARSET = re.compile(r"charset=\"?([\w-]*)|$", re.IGNORECASE)
_LINE_END = re.compile(r"\r\n?|\n")
_META = re.compile(r"<meta(?=[ \t\f/>]|$)", re.IGNORECASE)
_COMMENT_END = re.compile(r"-->|(?<!<!)(?<!<!-)--!>")
_LINE = "maycrawl-line"
_BOTH_ENDS = "</--!></-->"
_NAMING_ATTRIBUTES = ("name", "property", "http-equiv")
_SELF_CLOSED = re.compile(
    r"<(script|style|title|textarea|iframe|noscript|noembed|noframes|xmp|template)(?=[\s/])"
    r"""(?:"[^"<]*+"|'[^'<]*+'|[^<>"'])*+(?<=/)>"""
)
"""In XHTML such an element ends here. In HTML it would swallow all up to its end tag."""
_MAX_ELEMENTS = 200_000
"""The tokenizer keeps each element that is open, at about 250 bytes."""
_MAX_TAGS = 20_000
_MAX_TAG_LENGTH = 200_000
_LITTLE_TEXT = 2500
_SHORT_PAGE_BYTES = 40_000
_CHALLENGE_TITLE = re.compile(
    r"(?:just a moment|one moment, please|client challenge|request rejected|access denied"
    r"|pardon our interruption"
    r"|attention required! \| cloudflare|vercel security checkpoint|ddos-guard|making sure you're not a bot"
    r"|(?:human|bot) verification|robot challenge screen|are you a (?:human|robot)|checking your browser.*"
    r"|verifying (?:that )?you are (?:a )?human|radware .*captcha.*|access to this page has been denied)\W*",
    re.IGNORECASE,
)
_CHALLENGE_MARKS = (
    "Incapsula incident ID",
    "_cf_chl_opt",
    "gokuProps",
    "captcha-delivery.com",
    "px-captcha",
    "sec-if-cpt-container",
    "bm-verify",
    "anubis_challenge",
    "sucuri_cloudproxy_js",
    "/.well-known/sgcaptcha",
)
_FIREWALL_SCRIPTS = ("_Incapsula_Resource", "awswaf.com", "KPSDK", "/TSPD/", "/cdn-cgi/challenge-platform/")
"""Real pages carry these too, so they count only on a page without a title."""


class MetaTag(NamedTuple):
    line: int
    attribute: str
    """The one that names it. Only `name` has an effect."""
    name: str
    content: str | None


@dataclass
class Markup:
    tags: list[MetaTag] = field(default_factory=list)
    is_challenge: bool = False
    """Whether it is a firewall's page, served in place of the real one."""
    fault: str | None = None
    """Why it may have tags that were not seen."""
    title: str = ""
    text_length: int = 0
    elements: int = 0


def markup_of(page: Fetched) -> Markup:
    import webencodings

    markup, media_type = Markup(), page.header("content-type")
    if not ("html" in media_type.lower() if media_type else is_web_page(page.body)):
        return markup
    label = _CHARSET.findall(media_type or "")[0]
    text = webencodings.decode(page.body, webencodings.lookup(label) or "utf-8")[0]
    is_xml = "xml" in (media_type or "").partition(";")[0].lower()
    _read(_prepared(_SELF_CLOSED.sub(r"\g<0></\1>", text) if is_xml else text), markup)
    marks = _CHALLENGE_MARKS if markup.title else _CHALLENGE_MARKS + _FIREWALL_SCRIPTS
    markup.is_challenge = markup.text_length < _LITTLE_TEXT and (
        _CHALLENGE_TITLE.fullmatch(markup.title) is not None or any(mark in text for mark in marks)
    )
    if not text.strip() or "\0" in text[:512]:
        markup.fault = "The page is empty, or is no HTML text"
    elif text.rfind("<") > text.rfind(">") and not page.truncated:
        markup.fault = "The page ends in the middle of a tag"
    return markup


def is_challenge(page: Fetched) -> bool:
    """Only a short page is read for this, since many sites answer each unknown address with a long one."""
    return len(page.body) <= _SHORT_PAGE_BYTES and markup_of(page).is_challenge


def _prepared(text: str) -> str:
    """For two gaps in the tokenizer, with additions that move no tag in or out of sight.

    It gives no positions, so whatever may be a meta tag gets its line as an attribute. And at each comment it
    searches for both ways to end one, so both follow each end, inside tags that the standard skips.
    """
    lines = _LINE_END.split(_COMMENT_END.sub(rf"\g<0>{_BOTH_ENDS}", text))
    return "\n".join(
        _META.sub(f"<meta {_LINE}={n} ", one) if "<" in one else one for n, one in enumerate(lines, 1)
    )


def _read(text: str, markup: Markup, is_noscript: bool = False) -> None:
    """What stands in <noscript> is read too, as it is by a crawler that runs no script."""
    from justhtml import stream

    templates, inside = 0, ""
    for event in stream(text):
        if event[0] == "start":
            markup.elements += 1
            if markup.elements > _MAX_ELEMENTS:
                markup.fault = f"Only the page's first {_MAX_ELEMENTS:,} elements were read"
                return
            inside, attributes = event[1]
            templates += inside == "template"
            if inside == "meta" and not templates:
                _add_tag(attributes, markup)
        elif event[0] == "end":
            inside = ""
            templates -= templates > 0 and event[1] == "template"
        elif event[0] == "text" and not templates and inside not in ("script", "style"):
            if inside == "title":
                markup.title = markup.title or event[1].strip()[:200]
            elif inside == "noscript" and not is_noscript:
                _read(event[1], markup, is_noscript=True)
            else:
                markup.text_length += len(event[1].strip())


def _add_tag(prepared: Mapping[str, str | None], markup: Markup) -> None:
    attributes = {name: value and value.replace(_BOTH_ENDS, "") for name, value in prepared.items()}
    length = sum(len(f"{name}={value}") for name, value in attributes.items())
    if len(markup.tags) == _MAX_TAGS or length > _MAX_TAG_LENGTH:
        markup.fault = "The page has too many meta tags, or too long a one"
        return
    attribute = next(filter(attributes.get, _NAMING_ATTRIBUTES), "name")
    name = (attributes.get(attribute) or "").strip().lower()
    markup.tags.append(MetaTag(int(attributes.get(_LINE) or 0), attribute, name, attributes.get("content")))

"""From what a person types to the path and query that a crawler would send.

functions/api/web/shared/matcher.js has a twin.
"""

import re
from functools import lru_cache
from typing import Literal
from urllib.parse import quote

from .arguments import one_text
from .errors import InvalidParameter, refuse_longer
from .octets import excerpt

MAX_URL_LENGTH = 4096
ABSOLUTE_URL = re.compile(r"https?://[^/\s]", re.IGNORECASE)

_UNSENDABLE = re.compile(r"[^!-~]+")
_AUTHORITY = re.compile(r"\A[A-Za-z][A-Za-z0-9+.-]*+://[^/?#]*")
_LONE_SURROGATE = re.compile("[\ud800-\udc7f\udd00-\udfff]")
"""Those left out stand for bytes that are not UTF-8."""
_HOST = r"(?:localhost|[^/?#.:\s]+(?:\.[^/?#.:\s]+)+\.?|\[[0-9A-Fa-f:.]+\])(?::[0-9]+)?(?=[/?#]|$)"
_PARTS = re.compile(rf"(?:([A-Za-z][A-Za-z0-9+.-]*://[^/?#]*)|({_HOST})|)([!\"$-~]*+)([^#]*)")
"""A scheme with its host, or a bare host; then the path as far as it is sendable; then the rest of it."""

_SURELY_A_HOST = re.compile(r"^www\.|^localhost|^\[|:|\.$|\.xn--[^.]*$|^[0-9.]+\.[0-9]+\.[0-9]+\.[0-9]+$")
_FILE_ENDING = re.compile(
    r"aspx?|atom|avif?|bak|cfm|cgi|css|csv|db|dmg|docx?|epub|exe|gif|gz|[sx]?html?|ico|jpe?g|js|json|jsp|log|od[pst]|"
    r"ogg|pdf|php|png|pptx?|rar|rss|rtf|sql|svg|tar|tgz|tiff?|ttf|txt|wav|web[mp]|woff|xlsx?|xml|xz|ya?ml|.*[0-9_].*"
)
_EITHER_ENDING = re.compile(r"md|mov|py|sh|zip")
_DOMAIN_ENDING = re.compile(
    r"[a-z]{2}|app|biz|blog|cloud|com|dev|edu|example|gov|info|int|internal|invalid|local|localhost|media|mil|net|"
    r"news|online|org|shop|site|store|tech|test|xyz|.*[^!-~].*"
)
_START = re.compile(
    r"https?://[^/?#\s]+(?:[/?#]|$)|/|[^\s/:]+[./]\S*(?: |$)|[^\s/:]+:[0-9]+(?:[/?#]|$)", re.IGNORECASE
)
_FOREIGN = re.compile(r"""[<>"\x00-\x1f]|^[{\['|]|\s\s| (?:[/|#-]|https?://|HTTP/|[0-9][0-9:.-]*$)""")
"""Markup, JSON, and the further fields of a table or a log. One space may stand in a file's name."""


def first_part(text: str, has_path: bool) -> Literal["host", "file", "either"]:
    """What a dotted first part, such as `example.com` or `report.docx`, stands for."""
    text = text.lower()
    ending = text.rpartition(".")[2]
    if _SURELY_A_HOST.search(text):
        return "host"
    if _FILE_ENDING.fullmatch(ending):
        return "file"
    is_domain = _DOMAIN_ENDING.fullmatch(ending) and not _EITHER_ENDING.fullmatch(ending)
    return "host" if has_path or is_domain else "either"


def url_parts(url: str) -> tuple[str, str]:
    """The site (as typed, or empty) and the encoded path of a URL, a bare path or `host/path`.

    A leading `//` belongs to the path.
    """
    if not isinstance(url, str) or len(url) > MAX_URL_LENGTH:
        refuse_longer("URL or path", one_text(url, "A URL"), MAX_URL_LENGTH)
    parts = _PARTS.match(url.strip())
    assert parts  # Every part may be empty.
    site, host, path, rest = parts.groups("")
    if host:
        match first_part(host, path.startswith("/")):
            case "host":
                site = host
            case "file":
                path, rest = "", host + path + rest
            case "either":
                name = excerpt(host)
                raise InvalidParameter(
                    f"{name} is ambiguous. Write /{name} for a file, or https://{name}/ for a site."
                )
    if rest:
        path += _UNSENDABLE.sub(_encoded, rest)
    return site, path if path[:1] == "/" else "/" + path


split_url = lru_cache(maxsize=16)(url_parts)
"""For the steps of a job, each of which looks at the same URL in turn."""


def sent_path(url: str) -> str:
    """For a URL that a crawler or a log really has. It may be of any length, and is never refused."""
    path = _AUTHORITY.sub("", url.strip(), count=1).partition("#")[0]
    if _UNSENDABLE.search(path):
        path = _UNSENDABLE.sub(_encoded, _LONE_SURROGATE.sub("\ufffd", path))
    return path if path[:1] == "/" else "/" + path


def url_fault(cell: str) -> str | None:
    """Why a cell of a list is no URL or path, to end a sentence with. None if it is one."""
    if not _START.match(cell) or _FOREIGN.search(cell) or (" " in cell and "/" not in cell.partition(" ")[0]):
        return "is no URL or path."
    try:
        split_url(cell)
    except InvalidParameter as error:
        return f"cannot be tested. {error}"
    return None


def _encoded(run: re.Match[str]) -> str:
    try:  # Bytes that a terminal's locale could not decode arrive as surrogates.
        return quote(run[0], errors="surrogateescape")
    except UnicodeEncodeError:
        raise InvalidParameter("The URL holds half of a Unicode character.") from None

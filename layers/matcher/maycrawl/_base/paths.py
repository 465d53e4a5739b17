"""From what a person types to the path and query that a crawler would send."""

import re
from functools import lru_cache
from urllib.parse import quote

from .errors import InvalidParameter, refuse_longer

MAX_URL_LENGTH = 4096

ABSOLUTE_URL = re.compile(r"https?://[^/\s]", re.IGNORECASE)

_UNSENDABLE = re.compile(r"[^!-~]+")
_HOST = r"(?:localhost|[^/?#.:\s]+(?:\.[^/?#.:\s]+)+\.?|\[[0-9A-Fa-f:.]+\])(?::[0-9]+)?(?=[/?#]|$)"
_PARTS = re.compile(rf"(?:([A-Za-z][A-Za-z0-9+.-]*://[^/?#]*)|({_HOST})|)([!\"$-~]*+)([^#]*)")
"""A scheme with its host, or a bare host; then the path as far as it is sendable; then the rest of it."""
_FILE_NAME = re.compile(r"\.(?:aspx?|css|gif|html?|jpe?g|js|json|jsp|pdf|php|png|svg|txt|webp|xml)$", re.I)


@lru_cache(maxsize=16)
def split_url(url: str) -> tuple[str, str]:
    """The site (as typed, or empty) and the encoded path of a URL, a bare path or `host/path`.

    Without a scheme or a leading slash, a first part with a dot in it is a host, unless it ends like a
    file's name. A leading `//` belongs to the path.
    """
    refuse_longer("URL or path", url, MAX_URL_LENGTH)
    parts = _PARTS.match(url.strip())
    assert parts  # Every part may be empty.
    site, host, path, rest = parts.groups("")
    if host and _FILE_NAME.search(host):
        path, rest = "", host + path + rest
    elif host:
        site = host
    if rest:
        path += _UNSENDABLE.sub(_encoded, rest)
    return site, path if path[:1] == "/" else "/" + path


def _encoded(run: re.Match[str]) -> str:
    try:  # Bytes that a terminal's locale could not decode arrive as surrogates.
        return quote(run[0], errors="surrogateescape")
    except UnicodeEncodeError:
        raise InvalidParameter("The URL holds half of a Unicode character.") from None

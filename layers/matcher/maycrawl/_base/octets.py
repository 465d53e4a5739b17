"""From a file's bytes to the text that is parsed, and back to text for people.

Rules are compared octet by octet, whatever the encoding. So the parser works on "octets": a `str` with
one character per byte. Never call a bare `strip`, `split` or `splitlines` on one; they take 0x85 and 0xA0
for white space.
"""

import codecs
import re

from .errors import InvalidParameter

MAX_FILE_BYTES = 512_000
GZIP_START = b"\x1f\x8b"

_WEB_PAGE = re.compile(
    rb"\A\s*+<(?:!--|\?xml|!doctype|[a-z][a-z0-9]*+[\s>/])|(?:\A|[\r\n])[ \t]*+<(?:!doctype html|html)[\s>]",
    re.IGNORECASE,
)


def as_bytes(data: bytes | str) -> bytes:
    if isinstance(data, str):
        return data.encode("utf-8", "surrogatepass")
    if not isinstance(data, bytes | bytearray | memoryview):
        raise InvalidParameter(
            f"Give the file's contents as bytes or str, not a {type(data).__name__}. "
            "For a file on disk, pass path.read_bytes()."
        )
    return bytes(data)


def whole_lines(data: bytes) -> bytes:
    """Drop an unfinished last line, because a cut `Disallow: /private` could read as `Disallow: /`."""
    return data[: max(data.rfind(b"\n"), data.rfind(b"\r")) + 1]


def within_limit(data: bytes, limit: int = MAX_FILE_BYTES) -> bytes:
    if len(data) <= limit:
        return data
    # The byte after the limit tells whether the last line ended exactly there.
    return whole_lines(data[: limit + 1])[:limit]


def mark_length(data: bytes) -> int:
    """How many bytes of a UTF-8 byte-order mark, whole or in part, open the file."""
    if data[:1] != b"\xef":
        return 0
    length = 1
    while length < 3 and data[length : length + 1] == codecs.BOM_UTF8[length : length + 1]:
        length += 1
    return length


def to_octets(data: bytes) -> str:
    """Put one LF *before* every line. Line patterns can then start with a literal, which scans fast."""
    octets = "\n" + data[mark_length(data) :].decode("latin-1")
    return octets[0] + octets[1:].replace("\r\n", "\n").replace("\r", "\n") if "\r" in octets else octets


def readable(octets: str) -> str:
    return octets if octets.isascii() else octets.encode("latin-1").decode("utf-8", "replace")


def excerpt(text: str, limit: int = 120) -> str:
    """Text from a file, short enough to quote in a message."""
    return text if len(text) <= limit else text[: limit - 1] + "…"


def is_web_page(data: bytes) -> bool:
    return _WEB_PAGE.search(data[mark_length(data) : 4096]) is not None


def is_utf16(data: bytes) -> bool:
    """True with a UTF-16 mark, or with the NUL beside each letter that gives away a file without one."""
    head = data[:64]
    return head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or (
        len(head) >= 8 and any(head[side::2].strip(b"\0") == b"" for side in (0, 1)) and any(head)
    )

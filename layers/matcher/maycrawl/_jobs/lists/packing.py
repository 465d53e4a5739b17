"""Taking a list out of its gzip, and refusing what is no text at all."""

import zlib

from ..._base.errors import InvalidParameter
from ..._base.octets import is_utf16

MAX_SITEMAP_BYTES = 52_428_800
"""The sitemap protocol's limit, after decompression."""

_GZIP_START = b"\x1f\x8b"
_STEP = 4096


def unpacked(data: bytes, name: str) -> bytes:
    if data.startswith(_GZIP_START):
        data = _inflated(data, name)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InvalidParameter(f"{name} is a workbook or a zip archive. Save the sheet as CSV UTF-8.")
    if is_utf16(data):
        raise InvalidParameter(f"{name} is UTF-16. Save it as UTF-8.")
    return data


def _inflated(data: bytes, name: str) -> bytes:
    """Other bytes after a whole stream, such as a cache's comment, are left."""
    content, position = bytearray(), 0
    while data.startswith(_GZIP_START, position):
        inflater = zlib.decompressobj(zlib.MAX_WBITS | 16)
        while not inflater.eof:
            piece = data[position : position + _STEP]
            if not piece:
                raise InvalidParameter(f"{name} is a gzip file that is cut short.")
            try:
                content += inflater.decompress(piece)
            except zlib.error:
                raise InvalidParameter(f"{name} is a broken gzip file.") from None
            position += len(piece) - len(inflater.unused_data)
            if len(content) > MAX_SITEMAP_BYTES:
                raise InvalidParameter(f"{name} unpacks to over 50 MiB, which is the limit for a sitemap.")
    return bytes(content)

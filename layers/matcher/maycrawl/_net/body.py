"""Reading a body within the size limit.

httpx's own decoding has no bound and accepts a cut gzip stream, so the raw bytes are inflated here.
"""

import zlib
from collections.abc import Iterator

import httpx

from .._base.octets import whole_lines, within_limit
from .backend import TooManyBytes


class BrokenEncoding(Exception):
    pass


def read_body(response: httpx.Response, max_bytes: int) -> tuple[bytes, bool]:
    """The content, and whether it was cut."""
    encoding = response.headers.get("content-encoding", "").strip().lower()
    if encoding not in ("", "identity", "gzip", "x-gzip"):
        raise BrokenEncoding
    chunks = _inflate(response.iter_raw(), max_bytes) if "gzip" in encoding else response.iter_raw()
    content = bytearray()
    try:
        for chunk in chunks:
            content += chunk
            if len(content) > max_bytes:
                return within_limit(bytes(content), max_bytes), True
    except TooManyBytes:
        return whole_lines(bytes(content)), True
    return bytes(content), False


def _inflate(chunks: Iterator[bytes], max_bytes: int) -> Iterator[bytes]:
    inflater = None
    for chunk in chunks:
        while chunk:
            if inflater is None or inflater.eof:  # A gzip stream may hold several members.
                inflater = zlib.decompressobj(zlib.MAX_WBITS | 16)
            try:
                yield inflater.decompress(chunk, max_bytes + 1)
            except zlib.error:
                raise BrokenEncoding from None
            chunk = inflater.unused_data or inflater.unconsumed_tail
    if inflater and not inflater.eof:
        raise BrokenEncoding

"""Reading a body within its limits.

httpx's own decoding has no bound and accepts a cut gzip stream, so the raw bytes are inflated here.
"""

import io
import re
import zlib
from collections.abc import Callable, Iterator

import httpx

from .._base.octets import GZIP_START
from .backend import TooManyBytes
from .resources import Resource

_COMPRESSIONS = re.compile(r"\b(?:gzip|deflate|br|zstd|compress|dc[bz])\b")
_PIECE = 256 * 1024
_STEPS_A_CHUNK = 40


class BrokenEncoding(Exception):
    pass


class TooManyPieces(Exception):
    pass


class OnlyAPart(Exception):
    pass


def read_body(
    response: httpx.Response, resource: Resource, spend: Callable[[int], None]
) -> tuple[bytes, bool]:
    """The content, and whether it was cut."""
    if response.status_code == 206 and not _is_whole(response.headers.get("content-range", "")):
        raise OnlyAPart
    # Servers also put `UTF-8` or `none` in this header, and browsers read such a body as it is.
    compressions = _COMPRESSIONS.findall(response.headers.get("content-encoding", "").lower())
    if compressions not in ([], ["gzip"]):
        raise BrokenEncoding
    chunks = _counted(response.iter_raw(), resource.max_pieces, spend)
    content = io.BytesIO()  # Unlike a bytearray, it hands over its bytes without a copy.
    try:
        for chunk in _inflate(chunks) if compressions else chunks:
            content.write(chunk)
            if content.tell() > resource.max_bytes:
                return _whole_lines(content, resource.max_bytes), True
    except TooManyBytes:
        return _whole_lines(content, resource.max_bytes), True
    return content.getvalue(), False


def _whole_lines(content: io.BytesIO, limit: int) -> bytes:
    """Drop an unfinished last line, in place. The byte after the limit tells whether one ended there."""
    end = max(content.getvalue().rfind(mark, 0, limit + 1) for mark in (b"\n", b"\r")) + 1
    content.truncate(min(end, limit))
    return content.getvalue()


def _is_whole(content_range: str) -> bool:
    found = re.fullmatch(r"bytes 0-([0-9]{1,12})/([0-9]{1,12})", content_range.strip())
    return found is not None and int(found[1]) + 1 == int(found[2])


def _counted(chunks: Iterator[bytes], most: int, spend: Callable[[int], None]) -> Iterator[bytes]:
    for count, chunk in enumerate(chunks):
        if count == most:
            raise TooManyPieces
        spend(_STEPS_A_CHUNK)
        yield chunk


def _inflate(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """A gzip stream may hold several members. Other bytes after one, such as a cache's comment, are left."""
    inflater, pending = None, b""
    for chunk in chunks:
        pending += chunk
        while pending:
            if inflater and inflater.eof:
                if not GZIP_START.startswith(pending[:2]):
                    return
                if len(pending) < 2:
                    break
            if inflater is None or inflater.eof:
                inflater = zlib.decompressobj(zlib.MAX_WBITS | 16)
            try:
                yield inflater.decompress(pending, _PIECE)
            except zlib.error:
                raise BrokenEncoding from None
            pending = inflater.unused_data or inflater.unconsumed_tail
    if inflater and not inflater.eof:
        raise BrokenEncoding

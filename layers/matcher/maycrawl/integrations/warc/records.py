"""The responses in a WARC file, each read as a fetch of our own would be."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from typing import IO, Any

import httpx

from ..._base.addresses import request_of
from ..._base.errors import MaycrawlError
from ..._base.octets import GZIP_START, whole_lines
from ..._base.values import Fetched
from ..._net.body import BrokenEncoding, OnlyAPart, read_body
from ..._net.hops import Hop, as_sent, hop_of
from ..._net.resources import CRAWLERS_FILE

try:
    from warcio.archiveiterator import WARCIterator
    from warcio.bufferedreaders import ChunkedDataReader
    from warcio.exceptions import ArchiveLoadFailed
    from warcio.statusandheaders import StatusAndHeadersParser
except ImportError as error:
    raise ImportError("Reading WARC files takes warcio. Run: pip install warcio") from error

_LAST_CHUNK = re.compile(rb"(?:\A|\r\n)0+(?:;[^\r]*)?\r\n")


class Damaged(Exception):
    """The rest of a file cannot be read."""


def hops_in(file: IO[bytes]) -> Iterator[Hop | None]:
    """None for a response that cannot be used. Requests and metadata are skipped."""
    is_packed = file.read(2) == GZIP_START
    file.seek(0)
    try:
        for record in WARCIterator(_Unpacked(file) if is_packed else file, no_record_parse=True):
            is_response = record.rec_type in ("response", "revisit")
            hop = _hop(record) if record.rec_type == "response" else None
            while record.raw_stream.read(1 << 16):
                pass
            if not record.rec_headers["Content-Length"] or record.raw_stream.limit:
                raise Damaged
            if is_response:
                yield hop
    except ArchiveLoadFailed:
        raise Damaged from None


class _Unpacked:
    """warcio could unpack a file itself, but ends one that is cut or corrupt without an error."""

    def __init__(self, file: IO[bytes]) -> None:
        self._stream = gzip.GzipFile(fileobj=file, mode="rb")
        self.tell = self._stream.tell

    def read(self, size: int) -> bytes:
        try:
            return self._stream.read1(size)
        except (EOFError, gzip.BadGzipFile, zlib.error):
            raise Damaged from None


def _hop(record: Any) -> Hop | None:
    try:
        url = str(as_sent("".join(request_of(record.rec_headers["WARC-Target-URI"] or ""))))
        time = datetime.fromisoformat(record.rec_headers["WARC-Date"] or "")
        attempt = Fetched(url, "unreachable", time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC))
        response, is_cut = _response(record)
        if response.status_code == 304:  # It stands for a file that is not in the record.
            return None
        hop = hop_of(
            attempt, response, CRAWLERS_FILE, lambda: read_body(response, CRAWLERS_FILE, lambda _: None)
        )
    except (MaycrawlError, ValueError, EOFError, BrokenEncoding, OnlyAPart):
        return None
    if is_cut and hop.answer.state == "ok":
        return Hop(replace(hop.answer, body=whole_lines(hop.answer.body), truncated=True))
    return hop


def _response(record: Any) -> tuple[httpx.Response, bool]:
    """With whether its body is cut. A crawler may store a body unpacked, under the headers that it got."""
    head = StatusAndHeadersParser([], verify=False).parse(record.raw_stream)
    headers = httpx.Headers([(name.encode(), value.encode()) for name, value in head.headers])
    body = stored = record.raw_stream.read(CRAWLERS_FILE.max_bytes_received)
    if is_chunked := "chunked" in headers.get("transfer-encoding", "").lower():
        body = ChunkedDataReader(io.BytesIO(stored)).read()
    promised = "" if is_chunked or "content-encoding" in headers else headers.get("content-length", "")
    is_cut = bool(record.rec_headers["WARC-Truncated"]) or (
        promised.isdecimal() and len(body) < int(promised)
    )
    is_cut |= body != stored and not _LAST_CHUNK.search(stored)
    if headers.get("content-encoding") == "gzip" and not body.startswith(GZIP_START):
        del headers["content-encoding"]
    status = int(head.get_statuscode())
    return httpx.Response(status, headers=headers, stream=httpx.ByteStream(body)), is_cut

"""Reading access logs, and an operator's published addresses."""

import gzip
import io
import zlib
from collections.abc import Iterable, Iterator
from functools import partial

from .._base.errors import InvalidParameter
from .._base.octets import is_utf16
from .._base.paths import ABSOLUTE_URL
from .._base.wording import quoted
from .._jobs.logs.ranges import Ranges, tokens_of
from .sources import label, opened, read_bytes

MAX_LINE = 64 * 1024


def log_lines(source: str) -> Iterator[str]:
    """As they come, so that a log may be of any size. Of a longer line, only the start is read."""
    with opened(source) as file:
        start = file.peek(64)
        if is_utf16(start):
            raise InvalidParameter(f"{label(source)} is UTF-16. Save it as UTF-8.")
        stream = gzip.GzipFile(fileobj=file) if start.startswith(b"\x1f") else file
        try:
            with io.TextIOWrapper(stream, "utf-8-sig", "surrogateescape") as text:
                is_rest = False
                for line in iter(partial(text.readline, MAX_LINE), ""):
                    if not is_rest:
                        yield line
                    is_rest = line[-1] != "\n"
        except (EOFError, zlib.error, gzip.BadGzipFile):
            raise InvalidParameter(f"{label(source)} is a gzip file that is broken or cut short.") from None


def load_ranges(given: Iterable[str], allow_private: bool) -> Ranges:
    ranges = Ranges()
    for text in given:
        who, _, place = text.partition("=")
        if not place:
            raise InvalidParameter(f"{quoted(text)} names no list. Write OPERATOR=FILE or OPERATOR=URL.")
        tokens_of(who)  # A wrong name is refused before anything is fetched.
        ranges.add(
            who, _fetched(place, allow_private) if ABSOLUTE_URL.match(place) else read_bytes(place), place
        )
    return ranges


def _fetched(url: str, allow_private: bool) -> bytes:
    from .._net.fetcher import Fetcher
    from .._net.resources import PAGE

    file = Fetcher(allow_private).get(url, PAGE)
    if file.state != "ok" or file.truncated:
        raise InvalidParameter(
            f"{url} cannot be read whole: {file.problem or f'the site answered {file.status}'}."
        )
    return file.body

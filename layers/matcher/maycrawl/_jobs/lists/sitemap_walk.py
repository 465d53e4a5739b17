"""Following a file's Sitemap lines, and their indexes, to the site's pages."""

import hashlib
import sqlite3
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from urllib.parse import urljoin

from ..._base.errors import InvalidParameter, MaycrawlError
from ..._base.octets import excerpt
from ..._base.paths import ABSOLUTE_URL, MAX_URL_LENGTH, url_fault
from ..._base.wording import quoted
from ..._net.fetcher import Fetcher
from ..._net.resources import SITEMAP
from .contents import is_xml
from .packing import file_of, is_archive
from .reading import read_entries
from .remarks import Remarks
from .tables import WHOLE_LINES

MAX_ENTRIES = 50_000
"""The protocol's limit for one file."""
MAX_SITEMAPS = 1000
MAX_PAGES = 500_000


class _SeenPages:
    """The pages given so far. They are kept in a temporary file, since a sitemap needs the memory."""

    def __init__(self) -> None:
        self.count = 0
        self._table = sqlite3.connect("", check_same_thread=False)
        self._table.executescript(
            "PRAGMA cache_size = -8000; CREATE TABLE seen (d PRIMARY KEY) WITHOUT ROWID"
        )

    def is_new(self, page: str) -> bool:
        digest = hashlib.blake2b(page.encode(), digest_size=12).digest()
        added = self._table.execute("INSERT OR IGNORE INTO seen VALUES (?)", (digest,)).rowcount
        self.count += added
        return bool(added)

    def close(self) -> None:
        self._table.close()


class SitemapWalk:
    """Iterate for the pages, each once. Afterwards, `problems` names the sitemaps that were left unread."""

    def __init__(
        self, sitemaps: Iterable[str], fetcher: Fetcher, remarks: Remarks, is_own: Callable[[str], bool]
    ) -> None:
        self._fetcher, self._remarks, self._is_own = fetcher, remarks, is_own
        self._known = dict.fromkeys(sitemaps)
        self.problems: list[str] = []

    def __iter__(self) -> Iterator[str]:
        waiting, tried = deque(self._known), 0
        with closing(_SeenPages()) as seen:
            while waiting and tried < MAX_SITEMAPS:
                tried += 1
                try:
                    for page in filter(seen.is_new, self._pages(waiting.popleft(), waiting)):
                        if seen.count > MAX_PAGES:
                            self.problems.append(
                                f"Only the first {MAX_PAGES:,} pages of the sitemaps are checked."
                            )
                            return
                        yield page
                except MaycrawlError as error:
                    self.problems.append(str(error))
        if waiting:
            self.problems.append(
                f"Only {MAX_SITEMAPS:,} sitemaps are read. The next is {excerpt(waiting[0])}."
            )
        if not seen.count and not self.problems:
            self.problems.append("The sitemaps name no page." if tried else "robots.txt names no sitemap.")

    def _pages(self, url: str, waiting: deque[str]) -> Iterator[str]:
        name = f"The sitemap {excerpt(url, 200)}"
        body, root = self._fetch(url, name)
        count = 0
        for entry in read_entries(body, name, WHOLE_LINES, self._remarks):
            count += not entry.is_alternate
            if count > MAX_ENTRIES:
                raise InvalidParameter(
                    f"{name} has over {MAX_ENTRIES:,} addresses. The rest are not checked."
                )
            address = root + entry.url[1:] if entry.url.startswith("/") else entry.url
            if len(address) > MAX_URL_LENGTH:
                self._remarks.fault(f"{name}, line {entry.line}: the address is too long to be tested.")
            elif entry.is_alternate and (fault := url_fault(address)):
                self._remarks.fault(f"{name}, line {entry.line}: the alternate {quoted(address)} {fault}")
            elif entry.is_alternate and not self._is_own(address):
                continue  # A translation on another site is no page of this one.
            elif not entry.is_sitemap:
                yield address
            elif address not in self._known and len(self._known) <= MAX_SITEMAPS:
                self._known[address] = None
                waiting.append(address)
        if not count and not is_xml(file_of(body, name)):
            raise InvalidParameter(f"{name} holds no URL, and is no XML sitemap.")

    def _fetch(self, url: str, name: str) -> tuple[bytes, str]:
        """The body, and the root of the site that gave it."""
        if not ABSOLUTE_URL.match(url):
            raise InvalidParameter(f"{name} is no full URL, so it cannot be fetched.")
        try:
            file = self._fetcher.get(url, SITEMAP)
        except MaycrawlError as error:
            raise InvalidParameter(f"{name} cannot be read. {error}") from None
        if file.state != "ok":
            raise InvalidParameter(
                f"{name} cannot be read: {file.problem or f'the site answered {file.status}'}."
            )
        if file.truncated:
            raise InvalidParameter(f"{name} is over 50 MiB, which is the limit for a sitemap.")
        if is_archive(file.body):
            raise InvalidParameter(f"{name} is a zip archive, which crawlers do not read. Use gzip.")
        return file.body, urljoin(file.final_url, "/")

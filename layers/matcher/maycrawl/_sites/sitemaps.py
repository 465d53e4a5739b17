"""Following a file's Sitemap lines, and their indexes, to the site's pages."""

from collections import deque
from collections.abc import Iterable, Iterator
from urllib.parse import urljoin

from .._base.errors import InvalidParameter, MaycrawlError
from .._base.octets import excerpt
from .._base.paths import ABSOLUTE_URL
from .._jobs.lists import read_entries
from .._net.fetcher import Fetcher
from .._net.resources import SITEMAP

MAX_ENTRIES = 50_000
"""The protocol's limit for one file."""
MAX_SITEMAPS = 1000
MAX_PAGES = 500_000


class SitemapWalk:
    """Iterate for the pages, each once. Afterwards, `problems` names all that was left unread."""

    def __init__(self, sitemaps: Iterable[str], fetcher: Fetcher) -> None:
        self._fetcher = fetcher
        self._known = dict.fromkeys(sitemaps)
        self.problems: list[str] = []
        self.read = 0

    def __iter__(self) -> Iterator[str]:
        waiting, tried, seen = deque(self._known), 0, set[str]()
        while waiting and tried < MAX_SITEMAPS:
            tried += 1
            try:
                for page in self._pages(waiting.popleft(), waiting):
                    if page in seen:
                        continue
                    if len(seen) == MAX_PAGES:
                        self.problems.append(
                            f"Only the first {MAX_PAGES:,} pages of the sitemaps are checked."
                        )
                        return
                    seen.add(page)
                    yield page
                self.read += 1
            except MaycrawlError as error:
                self.problems.append(str(error))
        if waiting:
            self.problems.append(
                f"Only {MAX_SITEMAPS:,} sitemaps are read. The next is {excerpt(waiting[0])}."
            )
        if not seen and not self.problems:
            self.problems.append("The sitemaps name no page." if tried else "robots.txt names no sitemap.")

    def _pages(self, url: str, waiting: deque[str]) -> Iterator[str]:
        name = f"The sitemap {excerpt(url, 200)}"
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
        for count, entry in enumerate(read_entries(file.body, name, "line")):
            if count == MAX_ENTRIES:
                raise InvalidParameter(
                    f"{name} has over {MAX_ENTRIES:,} addresses. The rest are not checked."
                )
            address = urljoin(file.final_url, "/") + entry.url[1:] if entry.url.startswith("/") else entry.url
            if not entry.is_sitemap:
                yield address
            elif address not in self._known and len(self._known) <= MAX_SITEMAPS:
                self._known[address] = None
                waiting.append(address)

"""The URLs or sites that a run is to test: those in the user's lists, then those in the files' sitemaps."""

import os
from collections.abc import Iterable, Iterator
from functools import partial

from ..._base.arguments import one_text, texts
from ..._base.listed import Listed, ListReading, ReadList, listed_in
from ..._base.results import Doubt
from ..._io.sources import label, read_bytes
from ..._robots import Robots, as_robots, document_of
from .reading import MAX_LIST_BYTES, ListedSite, pages_in, read_sites
from .remarks import Remarks

FileName = str | os.PathLike[str]
_UNFINISHED = (Doubt("not-read", "The list has not been read to its end."),)


def file_names(given: Iterable[FileName] | FileName) -> tuple[str, ...]:
    """For an argument that takes one file or several."""
    several = given if isinstance(given, Iterable) and not isinstance(given, str | bytes) else [given]
    return tuple(texts((os.fspath(one) if isinstance(one, os.PathLike) else one for one in several), "files"))


class UrlList(ReadList):
    """URLs that are read from files and sitemaps as you iterate.

    Afterwards, `doubts` names all that could not be read. A check, a diff or a batch of these URLs takes
    those over, even from a copy or a part of the list.
    """

    def __init__(
        self, files: Iterable[str], column: str | None, sitemaps_of: Iterable[Robots], allow_private: bool
    ) -> None:
        self._files, self._column = tuple(files), None if column is None else one_text(column, "column")
        robots = tuple(sitemaps_of)
        self._follows_sitemaps, self._allow_private = bool(robots), allow_private
        self._named = tuple(url for one in robots for url in one.sitemaps)
        self._usual = tuple(f"{site}/sitemap.xml" for one in robots for site in document_of(one).origins[:1])
        self._origins = tuple(origin for one in robots for origin in document_of(one).origins)
        self._unread = tuple(
            one.source.url for one in robots if one.source and not document_of(one).is_readable
        )
        self._reading = ListReading(_UNFINISHED)

    def _is_own(self, url: str) -> bool:
        """A file that was not fetched is taken to govern any URL."""
        return not self._origins or any(origin.governs(url) for origin in self._origins)

    def _entries(self) -> Iterator[str]:
        self._reading = reading = ListReading(_UNFINISHED)
        return map(partial(listed_in, reading), self._read(reading))

    def _read(self, reading: ListReading) -> Iterator[str]:
        remarks = Remarks()
        problems = [f"{url} could not be read, so its Sitemap lines are not known." for url in self._unread]
        for file in self._files:
            yield from pages_in(read_bytes(file, MAX_LIST_BYTES), label(file), self._column, remarks)
        if self._follows_sitemaps:
            from ..._net.fetcher import Fetcher
            from .sitemap_walk import SitemapWalk

            for url in () if self._named else dict.fromkeys(self._usual):
                remarks.note(f"No Sitemap line was found, so {url} was tried.")
            walk = SitemapWalk(
                self._named or self._usual, Fetcher(self._allow_private), remarks, self._is_own
            )
            yield from walk
            problems += walk.problems
        unread = (Doubt("sitemap-not-read", problem) for problem in problems)
        reading.end((*unread, *remarks.doubts), remarks.notes)


class SiteEntry(Listed):
    __slots__ = ("client", "place")
    client: str
    place: str


class SiteList(ReadList):
    """The sites in lists or exports, in their order. A cell that is no site stays, to be reported as such."""

    def __init__(self, rows: list[ListedSite], remarks: Remarks) -> None:
        self._rows = tuple(rows)
        self.names: dict[str, str] = {site: name for site, name, _ in reversed(rows) if site and name}
        """The client's name for each site that has one, from a column such as Client or Name."""
        self._reading = ListReading()
        self._reading.end(remarks.doubts, remarks.notes)

    def _entries(self) -> Iterator[str]:
        for site, client, place in self._rows:
            entry = SiteEntry(site)
            entry.source, entry.client, entry.place = self._reading, client or self.names.get(site, ""), place
            yield entry

    def __len__(self) -> int:
        return len(self._rows)


def load_urls(
    files: Iterable[FileName] | FileName,
    column: str | None = None,
    *,
    sitemaps_of: Iterable[Robots] | Robots = (),
    allow_private: bool = False,
) -> UrlList:
    """The URLs in lists, exports or sitemaps on disk, and then those in the sitemaps of `sitemaps_of`."""
    several = [sitemaps_of] if isinstance(sitemaps_of, Robots | str | bytes) else sitemaps_of
    return UrlList(file_names(files), column, map(as_robots, several), allow_private)


def sitemap_urls(robots: Robots | bytes | str, *, allow_private: bool = False) -> UrlList:
    """The pages in the sitemaps that a robots.txt names, or else in its site's /sitemap.xml, each once."""
    return UrlList((), None, [as_robots(robots)], allow_private)


def load_sites(
    files: Iterable[FileName] | FileName, column: str | None = None, *, typed: Iterable[str] | str = ()
) -> SiteList:
    """The sites in lists or exports on disk, with their clients' names. Those in `typed` come first."""
    remarks, column = Remarks(), None if column is None else one_text(column, "column")
    lists = (read_sites(read_bytes(file), label(file), column, remarks) for file in file_names(files))
    rows = [row for found in lists for row in found]
    return SiteList([*map(ListedSite, texts(typed, "typed")), *rows], remarks)

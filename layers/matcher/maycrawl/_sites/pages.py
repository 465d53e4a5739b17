"""The pages that a run is to test: those in the user's lists, then those in the files' sitemaps."""

from collections.abc import Iterator, Sequence

from .._robots import Robots
from .sources import urls_in


class Pages:
    def __init__(
        self, files: Sequence[str], column: str | None, sitemaps_of: Sequence[Robots], allow_private: bool
    ) -> None:
        self._files, self._column = files, column
        self._robots, self._allow_private = sitemaps_of, allow_private
        self.gaps: list[str] = []
        """After iterating: the sitemaps that could not be read, each with its cause."""

    def __iter__(self) -> Iterator[str]:
        yield from urls_in(self._files, self._column)
        if self._robots:
            from .._net.fetcher import Fetcher
            from .sitemaps import SitemapWalk

            walk = SitemapWalk(
                (url for robots in self._robots for url in robots.sitemaps), Fetcher(self._allow_private)
            )
            yield from walk
            self.gaps = walk.problems

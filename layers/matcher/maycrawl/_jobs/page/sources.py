"""Fetching pages, and the two files that speak about them."""

from collections.abc import Iterable
from functools import lru_cache

from ..._base.addresses import Origin, with_scheme
from ..._base.arguments import one_text
from ..._base.batches import Batch, Failure, batch_of
from ..._base.errors import InvalidParameter, MaycrawlError
from ..._base.listed import Intake
from ..._base.values import Fetched
from ..._io.site import fetch
from ..._net.fetcher import Fetcher
from ..._net.resources import PAGE, TEXT_FILE
from ..._robots import Robots
from .indexable import expects_indexable
from .job import inspect_page, with_target
from .result import PageReport
from .well_known import TDMREP


def inspect(url: str, *, expect: str | None = None, allow_private: bool = False) -> PageReport:
    """Fetch a page, and say what robots.txt, its headers, its tags and TDMRep ask of each crawler.

    The page is fetched once, even where robots.txt closes it: only so can a hidden noindex be seen.
    With `expect="indexable"`, whatever keeps it from Google or Bing is a finding.
    """
    return _Inspector(expect, allow_private).inspect(one_text(url, "url"))


def inspect_pages(
    urls: Iterable[str] | str, *, expect: str | None = None, allow_private: bool = False
) -> Batch[PageReport | Failure]:
    """The same as `inspect` for several pages, one after another. One that fails stops no other."""
    inspector, listed = _Inspector(expect, allow_private), Intake(urls, "urls")
    results: list[PageReport | Failure] = []
    for url in list(map(str, listed)):
        try:
            results.append(inspector.inspect(url))
        except MaycrawlError as error:
            results.append(Failure(url, error))
    if not results:
        raise InvalidParameter("Name a page.")
    return batch_of(results, listed)


class _Inspector:
    def __init__(self, expect: str | None, allow_private: bool) -> None:
        self._must_be_indexable, self._fetcher = expects_indexable(expect), Fetcher(allow_private)
        self._files_of = lru_cache(maxsize=2)(self._fetch_files)

    def inspect(self, url: str, refreshes: int = 0) -> PageReport:
        Origin.parse(url)  # Its message names what is wrong with the address as it was typed.
        page = self._fetcher.get(with_scheme(url), PAGE)
        robots, tdmrep = self._files_of(Origin.parse("/".join(page.final_url.split("/")[:3])))
        report = inspect_page(page, robots, tdmrep, self._must_be_indexable)
        if not (self._must_be_indexable and report.refreshes_to):
            return report
        if refreshes == PAGE.max_redirects:
            return with_target(report, "That is one refresh too many, so it was not followed.")
        if not report.refreshes_to.lower().startswith(("http://", "https://")):
            return with_target(report, "That is no web address.")
        try:
            return with_target(report, self.inspect(report.refreshes_to, refreshes + 1))
        except MaycrawlError as error:
            return with_target(report, str(error))

    def _fetch_files(self, origin: Origin) -> tuple[Robots, Fetched]:
        robots = fetch(str(origin), allow_private=self._fetcher.allow_private)
        return robots, self._fetcher.get(f"{origin}{TDMREP}", TEXT_FILE)

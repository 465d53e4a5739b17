"""The crawler's side: one object that answers for any URL on any host."""

import os
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from ..._base.addresses import Origin
from ..._base.arguments import is_url_object, one_text
from ..._base.errors import InvalidParameter, MaycrawlError
from ..._base.values import Fetched
from ..._core.names import mistake_in
from ..._io.site import HOST_LIMIT
from .copy_folder import CopyFolder
from .judges import Judges, request_for
from .origins import Fetch, Origins
from .permissions import read_heed, with_response
from .result import Permission


class Client:
    """Tells a crawler whether it may fetch a URL, and what the site states about using it.

    `user_agent` is your crawler's name or its whole header, and each robots.txt is fetched under it. `heed`
    takes names and purposes whose blocks you also take as a refusal of their use. `folder` keeps the files on
    disk for other runs and processes, and `offline` answers from there alone. Threads and tasks can share a
    client. Your tests can replace the network with `fetch`, and the time with `clock`.
    """

    def __init__(
        self,
        user_agent: str,
        heed: Iterable[str] | str = (),
        folder: str | os.PathLike[str] | None = None,
        offline: bool = False,
        allow_private: bool = False,
        *,
        fetch: Fetch | None = None,
        clock: Callable[[], float] | None = None,
    ) -> None:
        self.user_agent = one_text(user_agent, "user_agent").strip()
        if not (self.user_agent and self.user_agent.isascii() and self.user_agent.isprintable()):
            raise InvalidParameter(
                "user_agent is sent as a header, so it must be printable ASCII, and not empty."
            )
        if mistake := mistake_in(self.user_agent):
            raise InvalidParameter(f"{mistake} To respect its blocks, put a purpose in heed.")
        self._heed, self._allow_private = read_heed(heed), allow_private
        self._settings = (self.user_agent, tuple(self._heed), folder, offline, allow_private)
        copies = None if folder is None else CopyFolder(Path(folder), must_exist=offline)
        origins = Origins(None if offline else fetch or self._fetch, copies, clock or time.time)
        self._judges = Judges(origins, [self.user_agent], self._heed)

    def __reduce__(self) -> tuple[type["Client"], tuple[Any, ...]]:
        """A copy, as for another process, shares only the folder."""
        return Client, self._settings

    def may(self, url: str, headers: Any = None, html: str | bytes | None = None) -> Permission:
        """The answer for one URL. Give the response's `headers` and `html` to have their signals read too."""
        try:
            url, (origin, path) = request_for(url)
        except MaycrawlError as error:
            return next(self._judges.refusal(error).on(url))
        if ready := self._judges.ready(origin):
            found = ready.judges[0].permission(url, path)
        else:
            [found] = self._judges.ruling(origin, path, self._judges.origins.ask(origin).result()).on(url)
        return found if headers is None and html is None else with_response(found, headers, html, self._heed)

    async def may_async(self, url: str, headers: Any = None, html: str | bytes | None = None) -> Permission:
        """As `may`. Fetching, and parsing a file or a page, are done off the event loop."""
        import asyncio

        try:
            url, (origin, path) = request_for(url)
        except MaycrawlError as error:
            return next(self._judges.refusal(error).on(url))
        if ready := self._judges.ready(origin):
            found = ready.judges[0].permission(url, path)
        else:
            known = await asyncio.wrap_future(self._judges.origins.ask(origin))
            [found] = (await asyncio.to_thread(self._judges.ruling, origin, path, known)).on(url)
        if headers is None and html is None:
            return found
        return await asyncio.to_thread(with_response, found, headers, html, self._heed)

    def may_all(self, urls: Iterable[str] | str) -> Iterator[Permission]:
        """The answers for any number of URLs, in order, as they come. Many hosts are asked at once."""
        is_one = isinstance(urls, str | bytes) or is_url_object(urls) or not isinstance(urls, Iterable)
        given: Iterable[Any] = [urls] if is_one else urls
        return (found for url, ruling in self._judges.stream(given) for found in ruling.on(url))

    def _fetch(self, origin: Origin) -> Fetched:
        from ..._net.fetcher import Fetcher

        fetcher = Fetcher(self._allow_private, host_limit=HOST_LIMIT, user_agent=self.user_agent)
        return fetcher.fetch(origin, ["robots.txt"])["robots.txt"]

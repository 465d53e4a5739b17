"""The crawler's side: one object that answers for any URL on any host."""

import os
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from ..._base.arguments import is_url_object, one_text
from ..._base.errors import InvalidParameter, MaycrawlError
from ..._core.names import mistake_in
from .copies import ROBOTS
from .copy_folder import CopyFolder
from .fetches import Fetch, from_sites
from .judges import Judges, request_for
from .origins import Origins
from .permissions import read_heed
from .result import Permission
from .sources import Sources
from .steps import Steps, run, run_async
from .visits import Visits


class Client:
    """Tells a crawler whether it may fetch a URL, and what the site states about using it.

    `user_agent` is your crawler's name or its whole header, and each robots.txt is fetched under it. `heed`
    takes names and purposes whose blocks you also take as a refusal of their use. `folder` keeps the files on
    disk for other runs and processes, and `offline` answers from there alone. `tdmrep` also reads each site's
    /.well-known/tdmrep.json. Threads and tasks can share a client. Your tests can replace the time with
    `clock`, and the network with `fetch`, which gives an origin's robots.txt. No tdmrep.json is then read.
    """

    def __init__(
        self,
        user_agent: str,
        heed: Iterable[str] | str = (),
        folder: str | os.PathLike[str] | None = None,
        offline: bool = False,
        allow_private: bool = False,
        *,
        tdmrep: bool = True,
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
        heeded, clock = read_heed(heed), clock or time.time
        copies = None if folder is None else CopyFolder(folder, must_exist=offline)
        self._settings = (self.user_agent, tuple(heeded), copies and copies.place, offline, allow_private)
        self._tdmrep = tdmrep
        fetches = (
            {} if offline else {ROBOTS: fetch} if fetch else from_sites(allow_private, clock, self.user_agent)
        )
        self._judges = Judges(
            Origins(Sources(fetches, copies, clock)), [self.user_agent], heeded, tdmrep and not fetch
        )
        self._visits = Visits(self._judges, frozenset(map(str.lower, heeded)))

    def __reduce__(self) -> tuple[Callable[..., "Client"], tuple[Any, ...]]:
        """A copy, as for another process, shares only the folder."""
        return partial(Client, tdmrep=self._tdmrep), self._settings

    def may(self, url: str, headers: Any = None, html: str | bytes | None = None) -> Permission:
        """The answer for one URL. Give the response's `headers` and `html` to have their signals read too."""
        return run(self._may(url, headers, html))

    async def may_async(self, url: str, headers: Any = None, html: str | bytes | None = None) -> Permission:
        """As `may`. Fetching, and parsing a file or a page, are done off the event loop."""
        return await run_async(self._may(url, headers, html))

    def may_all(self, urls: Iterable[str] | str) -> Iterator[Permission]:
        """The answers for any number of URLs, in order, as they come. Many hosts are asked at once."""
        is_one = isinstance(urls, str | bytes) or is_url_object(urls) or not isinstance(urls, Iterable)
        given: Iterable[Any] = [urls] if is_one else urls
        cases = self._judges.cases(given)
        return (reserved.on(panel.permission(url, path), path) for url, path, panel, reserved in cases)

    def _may(self, given: str, headers: Any, html: str | bytes | None) -> Steps[Permission]:
        judges = self._judges
        try:
            url, (origin, path) = request_for(given)
        except MaycrawlError as error:
            return judges.refusal(error).permission(given, "/")
        panel = (judges.panel_at_hand(origin) or (yield from judges.panel_steps(origin))).value
        reserved = judges.reservations_at_hand(origin, panel) or (
            yield from judges.reservations_steps(origin, panel)
        )
        found = reserved.value.on(panel.permission(url, path), path)
        if headers is not None or html is not None:
            found = yield partial(self._visits.with_response, found, headers, html)
        return found


def visits_of(client: Client) -> Visits:
    if not isinstance(client, Client):
        raise InvalidParameter(
            f'Give a maycrawl.Client, as in maycrawl.Client("AcmeBot"), not {type(client).__name__}.'
        )
    return client._visits

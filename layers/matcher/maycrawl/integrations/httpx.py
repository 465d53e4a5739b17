"""Transports that make an httpx client polite."""

import asyncio
import time
from collections import UserDict
from collections.abc import Callable
from functools import partial
from typing import Any, Generic, TypeVar, cast
from weakref import WeakValueDictionary

import httpx

from .._base.errors import InvalidParameter
from .._base.octets import is_web_page
from .._base.results import Doubt
from .._jobs.client.job import Client, visits_of
from .._jobs.client.result import Permission
from .._jobs.client.steps import run, run_async
from .._jobs.client.visits import Pause, Visit
from .._net.proxies import Proxies

MAX_DELAY = 60
Inner = TypeVar("Inner", httpx.BaseTransport, httpx.AsyncBaseTransport)


class _Extensions(UserDict[str, Any]):
    """A response's extensions. `maycrawl` is worked out when it is asked for, from all that has been read."""

    def __init__(self, response: httpx.Response, permission: Callable[..., Permission]) -> None:
        self._response, self._permission = response, permission
        self.data = {**response.extensions, "maycrawl": None}

    def __getitem__(self, name: str) -> Any:
        if name == "maycrawl" and self.data[name] is None:
            try:
                self.data[name] = self._of_body(self._response.content)
            except httpx.ResponseNotRead:
                return self._without_tags("The page has not been read")
        return self.data[name]

    def _of_body(self, body: bytes) -> Permission:
        if self._response.status_code == httpx.codes.PARTIAL_CONTENT:
            return self._without_tags("Only a part of the page was sent")
        is_page = self._is_html or is_web_page(body)
        return self._permission(self._response.headers, body if is_page else None)

    def _without_tags(self, why: str) -> Permission:
        found = self._permission(self._response.headers)
        doubt = Doubt("signal-not-read", f"{why}, so a refusal in its tags may be missed.")
        return found._replace(doubts=(*found.doubts, doubt)) if self._is_html else found

    @property
    def _is_html(self) -> bool:
        return "html" in self._response.headers.get("Content-Type", "").lower()


class _Polite(Generic[Inner]):
    """All but the waiting and the sending."""

    def __init__(
        self, client: Client, given: Inner | None, max_delay: float, make: Callable[..., Inner]
    ) -> None:
        if not (isinstance(max_delay, int | float) and max_delay >= 0):
            raise InvalidParameter("max_delay must be a number of seconds.")
        self._visits, self._user_agent, self._max_delay = visits_of(client), client.user_agent, max_delay
        # httpx ignores the environment's proxies once it is given a transport.
        self._proxies = Proxies() if given else Proxies.from_environment()
        self._make: Callable[..., Inner] = make
        self._inner: dict[str | None, Inner] = {None: given or make()}

    def _seconds(self, pause: Pause) -> float:
        if pause.seconds > self._max_delay:
            raise pause.as_error()
        return pause.seconds

    def _sender(self, request: httpx.Request) -> Inner:
        """The site must see the name that its rules were read for."""
        if request.headers.get("User-Agent", "python-httpx/").startswith("python-httpx/"):
            request.headers["User-Agent"] = self._user_agent
        proxy = self._proxies.address_for(request.url)
        return self._inner.get(proxy) or self._inner.setdefault(proxy, self._make(proxy=proxy))

    def _noted(self, visit: Visit, response: httpx.Response) -> httpx.Response:
        self._visits.note_retry_after(visit, response.status_code, response.headers.get)
        permission = partial(self._visits.with_response, visit.permission)
        response.extensions = cast(dict[str, Any], _Extensions(response, permission))
        return response


class Transport(_Polite[httpx.BaseTransport], httpx.BaseTransport):
    """Sends a request no sooner than its site asks, and raises Blocked for one that `client` forbids.

    `transport` does the sending, and takes settings such as `verify` and `proxy`. A wait of over `max_delay`
    seconds raises too.
    """

    def __init__(
        self, client: Client, transport: httpx.BaseTransport | None = None, *, max_delay: float = MAX_DELAY
    ) -> None:
        super().__init__(client, transport, max_delay, httpx.HTTPTransport)

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        url = str(request.url)
        while isinstance(visit := run(self._visits.begin(url)), Pause):
            time.sleep(self._seconds(visit))
        try:
            return self._noted(visit, self._sender(request).handle_request(request))
        finally:
            self._visits.end(visit)

    def close(self) -> None:
        for inner in self._inner.values():
            inner.close()


class AsyncTransport(_Polite[httpx.AsyncBaseTransport], httpx.AsyncBaseTransport):
    """As `Transport`, for `httpx.AsyncClient` in asyncio."""

    def __init__(
        self,
        client: Client,
        transport: httpx.AsyncBaseTransport | None = None,
        *,
        max_delay: float = MAX_DELAY,
    ) -> None:
        super().__init__(client, transport, max_delay, httpx.AsyncHTTPTransport)
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        url = str(request.url)
        visit = await run_async(self._visits.begin(url))
        if isinstance(visit, Pause):
            self._seconds(visit)
            # Thousands of tasks may wait for one origin. Only the first of them watches the clock.
            async with self._queues.setdefault(visit.origin, asyncio.Lock()):
                while isinstance(visit := await run_async(self._visits.begin(url)), Pause):
                    await asyncio.sleep(self._seconds(visit))
        try:
            return self._noted(visit, await self._sender(request).handle_async_request(request))
        finally:
            self._visits.end(visit)

    async def aclose(self) -> None:
        for inner in self._inner.values():
            await inner.aclose()

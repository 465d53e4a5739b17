"""The requests that must wait. They are kept out of the downloader, where they would hold up other sites."""

import asyncio
import heapq
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from typing import NoReturn

from scrapy import Request, Spider, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DontCloseSpider, IgnoreRequest
from scrapy.utils.job import job_dir

from ..._base.wording import counted
from ..._jobs.client.pace import Pace
from ..._jobs.client.result import Blocked
from .job_file import JobFile, LeftOver, logger

_DONT_FILTER, _FAILING = "maycrawl_dont_filter", "maycrawl_failing"
_SECONDS_AT_A_STOP = 5


class NotSent(Blocked, IgnoreRequest):
    """What an errback gets."""


@dataclass(frozen=True)
class Wait:
    origin: str
    seconds: float
    delay: float = 0
    """Between the requests that are let go."""
    error: Blocked | None = None
    """What a request fails with, if it is given up."""
    is_awaited: bool = True
    """Whether the spider stays open for it."""


@dataclass
class _Queue:
    wait: Wait
    timer: asyncio.TimerHandle
    requests: list[tuple[int, int, Request]] = field(default_factory=list)


class PutOff:
    """`pause` gives the seconds that an origin's next request would still have to wait."""

    def __init__(self, crawler: Crawler, pace: Pace, pause: Callable[[Wait], float]) -> None:
        self._crawler, self._pace, self._pause = crawler, pace, pause
        self._queues: dict[str, _Queue] = {}
        self._leaving: dict[Request, Wait] = {}
        self._failing: dict[int, Wait] = {}
        self._numbers = count()
        folder = job_dir(crawler.settings)
        self._saved = JobFile(folder) if folder else None
        crawler.signals.connect(self._scheduled, signals.request_scheduled)
        crawler.signals.connect(self._opened, signals.spider_opened)
        crawler.signals.connect(self._idle, signals.spider_idle)
        crawler.signals.connect(self._closed, signals.spider_closed)

    def send_back(self, request: Request, wait: Wait) -> Request:
        """For a middleware to return. It is caught on its way to the scheduler, and no errback is called."""
        is_shell = self._crawler.engine.running and not self._crawler.crawling  # It never goes idle.
        if is_shell and not wait.is_awaited:
            self._give_up(request, wait)
        again = request.replace(dont_filter=True)
        again.meta[_DONT_FILTER] = request.dont_filter
        self._leaving[again] = wait
        return again

    async def receive(self, request: Request) -> None:
        """For each request that reaches the gate. It raises for one that was given up."""
        # A redirect inherits this, and would pass the filters for duplicates and for other sites.
        request.dont_filter = request.meta.pop(_DONT_FILTER, request.dont_filter)
        if failed := self._failing.pop(request.meta.pop(_FAILING, None), None):
            self._give_up(request, failed, is_logged=True)
        if wait := self._leaving.pop(request, None):
            await self._wait_in_place(request, wait)

    async def _wait_in_place(self, request: Request, wait: Wait) -> None:
        """For a request that bypasses the scheduler, as a media pipeline's does. It frees its place."""
        engine, end = self._crawler.engine, time.monotonic() + wait.seconds
        engine.downloader.active.remove(request)
        try:
            while (left := end - time.monotonic()) > 0:
                if wait.error and not (wait.is_awaited and (engine.running or left < _SECONDS_AT_A_STOP)):
                    self._give_up(request, wait)
                await asyncio.sleep(min(left, 1))
        finally:
            engine.downloader.active.add(request)

    def _give_up(self, request: Request, wait: Wait, is_logged: bool = False) -> NoReturn:
        assert wait.error
        if not is_logged:
            logger.warning("Gave up a request. %s", wait.error)
        self._crawler.stats.inc_value("maycrawl/given_up")
        raise NotSent(str(wait.error), wait.error.permission._replace(url=request.url))

    def _scheduled(self, request: Request) -> None:
        if not (wait := self._leaving.pop(request, None)):
            return
        if queue := self._queues.get(wait.origin):
            queue.timer.cancel()
        requests = queue.requests if queue else []
        self._queues[wait.origin] = _Queue(wait, self._wake_after(wait.seconds, wait.origin), requests)
        heapq.heappush(requests, (-request.priority, next(self._numbers), request))
        self._crawler.stats.inc_value("maycrawl/put_off")
        raise IgnoreRequest

    def _wake_after(self, seconds: float, origin: str) -> asyncio.TimerHandle:
        return asyncio.get_event_loop().call_later(seconds, self._wake, origin)

    def _wake(self, origin: str) -> None:
        queue = self._queues[origin]
        if not (pause := self._pause(queue.wait)):
            for _ in range(1 if queue.wait.delay else len(queue.requests)):
                self._crawler.engine.crawl(heapq.heappop(queue.requests)[-1])
        if queue.requests:
            queue.timer = self._wake_after(pause or queue.wait.delay, origin)
        else:
            del self._queues[origin]

    def _idle(self) -> None:
        """With JOBDIR, what is not worth waiting for is left for the next run."""
        if any(queue.wait.is_awaited for queue in self._queues.values()):
            raise DontCloseSpider
        if self._saved:
            return
        for wait, requests in self._emptied():
            logger.warning("Gave up %s. %s", counted(len(requests), "request"), wait.error)
            for request in requests:
                request.meta[_FAILING] = number = next(self._numbers)
                self._failing[number] = wait
                self._crawler.engine.crawl(request)

    def _emptied(self) -> list[tuple[Wait, list[Request]]]:
        queues, self._queues = self._queues.values(), {}
        for queue in queues:
            queue.timer.cancel()
        return [(queue.wait, [one[-1] for one in sorted(queue.requests)]) for queue in queues]

    def _opened(self, spider: Spider) -> None:
        for origin, free_at, requests in self._saved.load(spider) if self._saved else ():
            self._pace.hold(origin, free_at - time.time())
            for request in requests:
                self._crawler.engine.crawl(request)

    def _closed(self, spider: Spider) -> None:
        """Scrapy has closed its own queue by now."""
        now, pause = time.time(), self._pace.pause
        left = [
            LeftOver(wait.origin, now + pause(wait.origin, 0), requests) for wait, requests in self._emptied()
        ]
        if self._saved:
            self._saved.save(left, spider)

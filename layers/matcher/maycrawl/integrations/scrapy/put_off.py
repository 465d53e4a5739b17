"""The requests that must wait. They are kept out of the downloader, where they would hold up other sites."""

import asyncio
import heapq
import logging
import pickle
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from scrapy import Request, Spider, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DontCloseSpider, IgnoreRequest
from scrapy.utils.job import job_dir
from scrapy.utils.request import request_from_dict

from ..._io.files import replace_file
from ..._jobs.client.result import Blocked

logger = logging.getLogger("maycrawl")
_DONT_FILTER, _FAILING = "maycrawl_dont_filter", "maycrawl_failing"


class NotSent(Blocked, IgnoreRequest):
    """What an errback gets."""


@dataclass(frozen=True)
class Wait:
    origin: str
    seconds: float
    delay: float = 0
    """Between the requests that are let go."""
    error: Blocked | None = None
    """For a wait that does not keep the spider open: what the request fails with, if nothing else does."""


@dataclass
class _Queue:
    wait: Wait
    timer: asyncio.TimerHandle
    requests: list[tuple[int, int, Request]] = field(default_factory=list)


class PutOff:
    """`pause` gives the seconds that an origin's next request would still have to wait."""

    def __init__(self, crawler: Crawler, pause: Callable[[Wait], float]) -> None:
        self._crawler, self._pause = crawler, pause
        self._queues: dict[str, _Queue] = {}
        self._leaving: dict[Request, Wait] = {}
        self._failing: dict[int, Blocked] = {}
        self._numbers = count()
        folder = job_dir(crawler.settings)
        self._saved = Path(folder, "maycrawl-put-off.pickle") if folder else None
        crawler.signals.connect(self._scheduled, signals.request_scheduled)
        crawler.signals.connect(self._opened, signals.spider_opened)
        crawler.signals.connect(self._idle, signals.spider_idle)
        crawler.signals.connect(self._closed, signals.spider_closed)

    def send_back(self, request: Request, wait: Wait) -> Request:
        """For a middleware to return. It is caught on its way to the scheduler, and no errback is called."""
        again = request.replace(dont_filter=True)
        again.meta[_DONT_FILTER] = request.dont_filter
        self._leaving[again] = wait
        return again

    async def receive(self, request: Request) -> None:
        """For each request that reaches the gate. It raises for one that was given up."""
        # A redirect inherits this, and would pass the filters for duplicates and for other sites.
        request.dont_filter = request.meta.pop(_DONT_FILTER, request.dont_filter)
        wait = self._leaving.pop(request, None)  # It bypasses the scheduler, as a media pipeline's does.
        error = wait.error if wait else self._failing.pop(request.meta.pop(_FAILING, None), None)
        if error:
            self._crawler.stats.inc_value("maycrawl/given_up")
            raise NotSent(str(error), error.permission)
        if wait:
            await asyncio.sleep(wait.seconds)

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
        if not all(queue.wait.error for queue in self._queues.values()):
            raise DontCloseSpider
        if self._saved:
            return
        for error, requests in self._emptied():
            assert error
            logger.warning("Gave up %d requests. The last: %s", len(requests), error)
            for request in requests:
                request.meta[_FAILING] = number = next(self._numbers)
                self._failing[number] = Blocked(str(error), error.permission._replace(url=request.url))
                self._crawler.engine.crawl(request)

    def _emptied(self) -> list[tuple[Blocked | None, list[Request]]]:
        queues, self._queues = self._queues.values(), {}
        for queue in queues:
            queue.timer.cancel()
        return [(queue.wait.error, [one[-1] for one in sorted(queue.requests)]) for queue in queues]

    def _opened(self, spider: Spider) -> None:
        """The file stays until the next one replaces it, so that a crash loses nothing."""
        for saved in pickle.loads(self._saved.read_bytes()) if self._saved and self._saved.exists() else ():
            self._crawler.engine.crawl(request_from_dict(pickle.loads(saved), spider=spider))

    def _closed(self, spider: Spider) -> None:
        """Scrapy has closed its own queue by now."""
        left = [request for _, requests in self._emptied() for request in requests]
        if not self._saved:
            return
        saved = []
        for request in left:
            try:
                saved.append(pickle.dumps(request.to_dict(spider=spider)))
            except (ValueError, TypeError, AttributeError, pickle.PicklingError) as error:
                logger.error("%s cannot be saved for the next run: %s", request, error)
        replace_file(self._saved, pickle.dumps(saved))
        if saved:
            logger.warning("%d requests are put off until the next run with this JOBDIR.", len(saved))

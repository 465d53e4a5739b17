"""The add-on's two downloader middlewares: one lets a request out, and one reads its response."""

import asyncio
import time
from datetime import datetime
from typing import Self

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.http import HtmlResponse, Response
from scrapy.utils.asyncio import is_asyncio_available

from ..._base.errors import InvalidParameter
from ..._jobs.client.copies import LONGEST_PAUSE
from ..._jobs.client.job import Client, visits_of
from ..._jobs.client.result import Blocked
from ..._jobs.client.steps import run_async
from ..._jobs.client.visits import Pause, Visit, origin_of
from .job_file import logger
from .put_off import NotSent, PutOff, Wait

_MAX_DELAY = 600
_WHILE_ASKING = 0.1


class _CalledBack(Exception):
    """Its site said Retry-After while the request stood in a download slot's queue."""


class Gate:
    def __init__(self, crawler: Crawler) -> None:
        if not is_asyncio_available():
            raise InvalidParameter("maycrawl's add-on needs asyncio. Leave TWISTED_REACTOR at its default.")
        settings = crawler.settings
        client = Client(
            settings["ROBOTSTXT_USER_AGENT"] or settings["USER_AGENT"] or "",
            settings.getlist("MAYCRAWL_HEED"),
            settings["MAYCRAWL_FOLDER"],
            allow_private=settings.getbool("MAYCRAWL_ALLOW_PRIVATE"),
            tdmrep=settings.getbool("MAYCRAWL_TDMREP", True),
        )
        self._crawler, self.visits = crawler, visits_of(client)
        self._max_delay = settings.getfloat("MAYCRAWL_MAX_DELAY", _MAX_DELAY)
        self._retries = settings.getint("RETRY_TIMES") if settings.getbool("RETRY_ENABLED") else 0
        self._put_off = PutOff(crawler, self.visits.pace, self._pause)
        self._asking: set[str] = set()
        self._under_way: dict[Request, Visit] = {}
        self._outages: dict[str, tuple[datetime, int]] = {}
        """For each origin that is down: its next try, and how many have failed."""
        crawler.signals.connect(self._downloaded, signals.response_downloaded)
        crawler.signals.connect(self._left, signals.request_left_downloader)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_request(self, request: Request) -> Request | None:
        request.meta.pop("maycrawl", None)
        if request.meta.get("dont_obey_robotstxt") or not request.url.lower().startswith(("http:", "https:")):
            return None
        await self._put_off.receive(request)
        self._end_unsent()
        outcome = await self._begin(request.url)
        if isinstance(outcome, Wait):
            return self._put_off.send_back(request, outcome)
        self._under_way[request], request.meta["maycrawl"] = outcome, outcome.permission
        return None

    def process_exception(self, request: Request, exception: Exception) -> Request | None:
        return (
            self._put_off.send_back(request, Wait(origin_of(request.url), 0))
            if isinstance(exception, _CalledBack)
            else None
        )

    async def _begin(self, url: str) -> Visit | Wait:
        """Only one request waits here for its site's files, so that a slow site takes only one place."""
        origin = origin_of(url)
        if origin in self._asking:
            return Wait(origin, _WHILE_ASKING)
        self._asking.add(origin)
        try:
            visit = await run_async(self.visits.begin(url))
        except Blocked as error:
            return self._refused(origin, error)
        finally:
            self._asking.remove(origin)
        self._outages.pop(origin, None)
        if not isinstance(visit, Pause):
            return visit
        delay = visit.permission.crawl_delay or 0
        return Wait(origin, visit.seconds, delay, visit.as_error(), visit.seconds <= self._max_delay)

    def _refused(self, origin: str, error: Blocked) -> Wait:
        """An outage is waited out, and any other refusal raises."""
        found, stats = error.permission, self._crawler.stats
        if found.state != "unreachable" or not found.retry_at:
            stats.inc_value("robotstxt/forbidden" if found.rule else f"maycrawl/{found.state}")
            (logger.debug if found.rule else logger.warning)("%s", error)
            raise NotSent(str(error), found) from None
        retry_at, failures = self._outages.get(origin, (None, 0))
        if retry_at != found.retry_at:
            self._outages[origin] = found.retry_at, (failures := failures + 1)
            stats.inc_value("maycrawl/outages")
            logger.info("%s It is put off until %s UTC.", error, f"{found.retry_at:%H:%M:%S}")
        seconds = found.retry_at.timestamp() - time.time()
        is_awaited = failures <= self._retries and seconds <= LONGEST_PAUSE + 1
        return Wait(origin, seconds, error=error, is_awaited=is_awaited)

    def _pause(self, wait: Wait) -> float:
        self._end_unsent()
        return (
            _WHILE_ASKING if wait.origin in self._asking else self.visits.pace.pause(wait.origin, wait.delay)
        )

    def _downloaded(self, response: Response, request: Request) -> None:
        def header(name: str) -> str:
            return (response.headers.get(name) or b"").decode("latin-1")

        visit = self._under_way.get(request)
        if visit and self.visits.note_retry_after(visit, response.status, header):
            queue = self._crawler.engine.downloader.slots[request.meta["download_slot"]].queue
            for entry in list(queue):
                queued, download = entry
                if (other := self._under_way.get(queued)) and other.origin == visit.origin:
                    queue.remove(entry)
                    download.errback(_CalledBack())

    def _left(self, request: Request) -> None:
        if visit := self._under_way.pop(request, None):
            self.visits.end(visit)

    def _end_unsent(self) -> None:
        """A later middleware, such as the cache, may answer in the site's place. No signal tells of that."""
        for request in self._under_way.keys() - self._crawler.engine.downloader.active:
            self.visits.end(self._under_way.pop(request), was_sent=False)


class ResponseReader:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler, self._reads_tags = crawler, crawler.settings.getbool("MAYCRAWL_TAGS", True)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_response(self, request: Request, response: Response) -> Response:
        gate = self._crawler.get_downloader_middleware(Gate)
        if gate and (found := request.meta.get("maycrawl")):
            has_tags = self._reads_tags and isinstance(response, HtmlResponse) and response.body
            html = response.body if has_tags else None
            request.meta["maycrawl"] = await asyncio.to_thread(
                gate.visits.with_response, found, response.headers, html
            )
        return response

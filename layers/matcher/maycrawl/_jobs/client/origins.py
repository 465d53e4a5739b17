"""Knowing many origins' robots.txt: from memory, from a folder, or from the site, which is asked once."""

import threading
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from dataclasses import replace
from datetime import UTC, datetime
from typing import TypeVar

from ..._base.addresses import Origin
from ..._base.bounded import BoundedMap
from ..._base.deadline import in_background
from ..._base.errors import AddressRefused, HostNotFound, InvalidParameter
from ..._base.results import Doubt
from ..._base.values import Fetched
from .copies import FIRST_PAUSE, LIFETIME, LONGEST_PAUSE, Copy, Knowledge, after_fetch
from .copy_folder import CopyFolder

T = TypeVar("T")
Fetch = Callable[[Origin], Fetched]

_MAX_BYTES = 48_000_000
_AT_ONCE = 64
_ORIGINS_AHEAD, _URLS_AHEAD = 256, 10_000


class Origins:
    """With no `fetch` it is offline. Origins are given as `str(Origin)`."""

    def __init__(self, fetch: Fetch | None, folder: CopyFolder | None, clock: Callable[[], float]) -> None:
        self._fetch, self._folder, self._clock = fetch, folder, clock
        self._known: BoundedMap[Knowledge] = BoundedMap(_MAX_BYTES)
        self._lock = threading.Lock()
        self._pending: dict[str, Future[Knowledge]] = {}
        self._waiting: deque[str] = deque()
        self._workers = 0

    def current(self, origin: str) -> Knowledge | None:
        known = self._known.get(origin)
        return known if known and self._clock() < known.until else None

    def ask(self, origin: str) -> Future[Knowledge]:
        """All who ask while a fetch is under way get the same future, which none of them can cancel."""
        with self._lock:
            if origin in self._pending:
                return self._pending[origin]
            future: Future[Knowledge] = Future()
            future.set_running_or_notify_cancel()
            if known := self.current(origin):
                future.set_result(known)
                return future
            self._pending[origin] = future
            self._waiting.append(origin)
            if self._workers < _AT_ONCE:
                self._workers += 1
                in_background(self._work)
            return future

    def ahead(self, items: Iterable[tuple[T, str | None]]) -> Iterator[tuple[T, Knowledge | None]]:
        """Each item with its origin's knowledge, in order, while the origins further on are fetched."""
        window: deque[tuple[T, str | None]] = deque()
        asked: dict[str, Future[Knowledge]] = {}
        counts: Counter[str] = Counter()

        def first() -> tuple[T, Knowledge | None]:
            item, origin = window.popleft()
            if origin is None:
                return item, None
            known = asked[origin].result()
            counts[origin] -= 1
            if not counts[origin]:
                del asked[origin], counts[origin]
            # A slow reader may take days over the window.
            return item, known if self._clock() < known.until else self.ask(origin).result()

        def is_due() -> bool:
            is_full = len(asked) >= _ORIGINS_AHEAD or len(window) >= _URLS_AHEAD
            return is_full or (origin := window[0][1]) is None or asked[origin].done()

        for item, origin in items:
            window.append((item, origin))
            if origin is not None:
                counts[origin] += 1
                asked[origin] = asked.get(origin) or self.ask(origin)
            while window and is_due():
                yield first()
        while window:
            yield first()

    def _work(self) -> None:
        while True:
            with self._lock:
                if not self._waiting:
                    self._workers -= 1
                    return
                origin = self._waiting.popleft()
            try:
                outcome: Knowledge | Exception = self._learn(origin)
            except Exception as error:  # It is raised in those who wait.
                outcome = error
            with self._lock:
                future = self._pending.pop(origin)
                if isinstance(outcome, Knowledge):
                    self._known.put(origin, outcome, outcome.size)
            future.set_result(outcome) if isinstance(outcome, Knowledge) else future.set_exception(outcome)

    def _learn(self, origin: str) -> Knowledge:
        known, now = self._known.get(origin) or Knowledge(0), self._clock()
        stored = self._folder.get(origin) if self._folder else None
        if stored and (not known.copy or stored.fetched_at > known.copy.source.fetched_at):
            known = Knowledge(0, Copy.of(stored))
        if known.copy and known.copy.expires_at - LIFETIME <= now < known.copy.expires_at:
            return Knowledge(known.copy.expires_at, known.copy)
        if not self._fetch:
            doubt = (
                Doubt("old-copy", f"The copy of {origin}/robots.txt is over a day old.")
                if known.copy
                else Doubt("unknown-origin", f"The folder has no copy of {origin}/robots.txt.")
            )
            return Knowledge(now + FIRST_PAUSE, known.copy, obstacle=doubt)
        time = datetime.fromtimestamp(int(now), UTC)
        try:
            file = self._fetch(Origin.parse(origin))
        except HostNotFound:
            file = Fetched(f"{origin}/robots.txt", "unreachable", time, problem="its host does not exist")
        except (AddressRefused, InvalidParameter) as error:
            return Knowledge(now + LONGEST_PAUSE, obstacle=Doubt("address-refused", str(error)))
        known = after_fetch(known, file if file.cached else replace(file, fetched_at=time), self._clock())
        if self._folder and known.copy and not known.outage:
            self._folder.put(origin, known.copy.file)
        return known

"""Knowing many origins' files. Each is learnt once, on a worker, however many ask for it."""

import threading
from concurrent.futures import Future
from functools import partial

from ..._base.bounded import BoundedMap
from ..._base.forks import make_fork_safe
from ..._base.values import Fetched
from ..._base.workers import Workers
from ..page.well_known import TDMREP
from .copies import LONGEST_PAUSE, NOTHING, ROBOTS, Knowledge, after_fetch, is_newer
from .sources import Sources

_MAX_BYTES = 32_000_000
_AT_ONCE, _LEAST_AT_ONCE = 64, 8
_BYTES_AT_ONCE = 1_000_000
"""Of packed files. One takes several times its size while under way, so fewer large ones come at once."""


class Origins:
    """Origins are given as `str(Origin)`."""

    def __init__(self, sources: Sources) -> None:
        self._sources, self.clock, self.tell_of_folder = sources, sources.clock, sources.tell_of_folder
        self.fetches = sources.fetches
        self._known: BoundedMap[Knowledge] = BoundedMap(_MAX_BYTES)
        self._usual_size, self._most_at_once = 0.0, _LEAST_AT_ONCE if sources.is_offline else _AT_ONCE
        make_fork_safe(self)

    def forget_threads(self) -> None:
        self._lock, self._workers = threading.Lock(), Workers(self._most_at_once)
        self._pending: dict[str, Future[Knowledge]] = {}

    def current(self, origin: str, path: str) -> Knowledge | None:
        known = self._known.get(origin + path)
        return known if known and known.term.holds(self.clock()) else None

    def ask(self, origin: str, path: str, is_closed: bool = False) -> Future[Knowledge]:
        """All who ask while a fetch is under way get the same future, which none of them can cancel.

        A file that robots.txt closes is not fetched, but an earlier copy of it serves.
        """
        with self._lock:
            if future := self._pending.get(origin + path):
                return future
            future = Future()
            future.set_running_or_notify_cancel()
            if known := self.current(origin, path):
                future.set_result(known)
            else:
                self._workers.submit(partial(self._settle, origin, path, is_closed))
                self._pending[origin + path] = future
            return future

    def latest(self, origin: str, path: str, is_closed: bool = False) -> Knowledge:
        """For a file that was fetched ahead. An outage whose pause has ended since is not met again."""
        known = None if origin + path in self._pending else self._known.get(origin + path)
        if known and known.outage and 0 <= self.clock() - known.term.start < LONGEST_PAUSE:
            return known
        return self.ask(origin, path, is_closed).result()

    def tell(self, origin: str, path: str, file: Fetched) -> None:
        """Of a file that was just fetched in another way. It replaces none that was asked for later."""
        with self._lock:
            before = self._known.get(origin + path) or NOTHING
            if not (before.copy and is_newer(before.copy.source, file, self.clock())):
                known = after_fetch(before, file, self.clock())
                self._known.put(origin + path, known, known.size)

    def pending(self, origin: str) -> Future[Knowledge] | None:
        """The fetch of one of its files, if one is under way."""
        return self._pending.get(origin + ROBOTS) or self._pending.get(origin + TDMREP)

    def _settle(self, origin: str, path: str, is_closed: bool) -> None:
        before = self._known.get(origin + path)
        try:
            outcome: Knowledge | Exception = self._sources.learn(origin, path, is_closed, before)
        except Exception as error:  # It is raised in those who wait.
            outcome = error
        with self._lock:
            future = self._pending.pop(origin + path)
            if (told := self._known.get(origin + path)) and told is not before:
                outcome = told  # It came while this fetch was under way.
            if isinstance(outcome, Knowledge):
                self._known.put(origin + path, outcome, outcome.size)
                self._fit_workers(outcome.size)
        future.set_result(outcome) if isinstance(outcome, Knowledge) else future.set_exception(outcome)

    def _fit_workers(self, size: int) -> None:
        self._usual_size += (size - self._usual_size) / _AT_ONCE
        fitting = max(int(_BYTES_AT_ONCE / self._usual_size), _LEAST_AT_ONCE)
        self._workers.at_once = min(fitting, self._most_at_once)

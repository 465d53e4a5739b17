"""Knowing many origins' files: from memory, from a folder, or from the site, which is asked once."""

import threading
import warnings
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial

from ..._base.addresses import Origin
from ..._base.bounded import BoundedMap
from ..._base.errors import AddressRefused, HostNotFound, InvalidParameter
from ..._base.forks import make_fork_safe
from ..._base.results import Doubt
from ..._base.values import Fetched
from ..._base.workers import Workers
from ..._core.outcomes import is_absent
from ..page.tdmrep import TDMREP, is_no_tdmrep
from .copies import LONGEST_PAUSE, ROBOTS, Copy, Knowledge, Term, after_fetch, is_newer, without_fetch
from .copy_folder import CopyFolder
from .fetches import Fetches

_MAX_BYTES = 32_000_000
_AT_ONCE, _LEAST_AT_ONCE = 64, 8
_BYTES_AT_ONCE = 1_000_000
"""Of packed files. One takes several times its size while under way, so fewer large ones come at once."""
_NOTHING = Knowledge(Term(0, 0))


class Origins:
    """A file that is not in `fetches` comes from the folder alone. Origins are given as `str(Origin)`."""

    def __init__(self, fetches: Fetches, folder: CopyFolder | None, clock: Callable[[], float]) -> None:
        self._fetches, self._folder, self.clock = fetches, folder, clock
        self._known: BoundedMap[Knowledge] = BoundedMap(_MAX_BYTES)
        self._folder_fault: InvalidParameter | None = None
        self._has_told = False
        self._usual_size, self._most_at_once = 0.0, _AT_ONCE if fetches else _LEAST_AT_ONCE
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

    def pending(self, origin: str) -> Future[Knowledge] | None:
        """The fetch of one of its files, if one is under way."""
        return self._pending.get(origin + ROBOTS) or self._pending.get(origin + TDMREP)

    def tell_of_folder(self) -> None:
        """Once, and in the caller's own thread."""
        if self._folder_fault and not self._has_told:
            self._has_told = True
            message = (
                f"{self._folder_fault} maycrawl answers from memory, and the folder will lack some copies."
            )
            warnings.warn(message, RuntimeWarning, stacklevel=2)

    def _settle(self, origin: str, path: str, is_closed: bool) -> None:
        try:
            outcome: Knowledge | Exception = self._learn(origin, path, is_closed)
        except Exception as error:  # It is raised in those who wait.
            outcome = error
        with self._lock:
            future = self._pending.pop(origin + path)
            if isinstance(outcome, Knowledge):
                self._known.put(origin + path, outcome, outcome.size)
                self._fit_workers(outcome.size)
        future.set_result(outcome) if isinstance(outcome, Knowledge) else future.set_exception(outcome)

    def _fit_workers(self, size: int) -> None:
        self._usual_size += (size - self._usual_size) / _AT_ONCE
        fitting = max(int(_BYTES_AT_ONCE / self._usual_size), _LEAST_AT_ONCE)
        self._workers.at_once = min(fitting, self._most_at_once)

    def _learn(self, origin: str, path: str, is_closed: bool) -> Knowledge:
        known, now = self._known.get(origin + path) or _NOTHING, self.clock()
        stored = self._stored(origin, path)
        if stored and stored.state == "unreachable":
            known = replace(known, outage=stored)
        elif stored and (not known.copy or is_newer(stored, known.copy.source, now)):
            known = replace(_NOTHING, copy=Copy.of(stored))
        if known.copy and known.copy.term.holds(now):
            return Knowledge(known.copy.term, known.copy)
        if is_closed or path not in self._fetches:
            return without_fetch(known, origin + path, is_closed, now)
        try:
            file = self._fetched(origin, path, now)
        except (AddressRefused, InvalidParameter) as error:
            return Knowledge(Term(now, now + LONGEST_PAUSE), obstacle=Doubt("address-refused", str(error)))
        if (
            path == TDMREP
            and known.copy
            and known.copy.has_body
            and not (file.state == "ok" or is_absent(file))
        ):
            file = replace(file, state="unreachable")  # A 403 withdraws no reservation.
        known = after_fetch(known, file, self.clock())
        if known.copy and not known.outage:
            self._store(origin, path, known.copy.file)
        elif known.outage and not known.copy and path == TDMREP:
            self._store(origin, path, known.outage)  # Offline, this must differ from never having asked.
        return known

    def _fetched(self, origin: str, path: str, now: float) -> Fetched:
        time = datetime.fromtimestamp(int(now), UTC)
        try:
            file = self._fetches[path](Origin.parse(origin))
        except HostNotFound:
            return Fetched(origin + path, "unreachable", time, problem="its host does not exist")
        if path == TDMREP and file.state == "ok" and is_no_tdmrep(file):
            file = replace(file, body=b"", truncated=False)  # A whole web page is not worth keeping.
        return file if file.cached else replace(file, fetched_at=time)

    def _stored(self, origin: str, path: str) -> Fetched | None:
        try:
            return self._folder.get(origin, path) if self._folder else None
        except InvalidParameter as error:
            if path not in self._fetches:
                raise
            self._folder_fault = error
            return None

    def _store(self, origin: str, path: str, file: Fetched) -> None:
        try:
            if self._folder:
                self._folder.put(origin, path, file)
        except InvalidParameter as error:
            self._folder_fault = error

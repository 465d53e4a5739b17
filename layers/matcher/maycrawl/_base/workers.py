"""Running jobs on a limited number of threads, where a job that only waits keeps no other from starting."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar

from .deadline import in_background

_MOST_ASIDE = 1000
_EMPLOYER: ContextVar["Workers | None"] = ContextVar("employer", default=None)


class Workers:
    def __init__(self, at_once: int) -> None:
        self._lock, self._jobs = threading.Lock(), deque[Callable[[], None]]()
        self.at_once, self._threads, self._aside = at_once, 0, 0

    def submit(self, job: Callable[[], None]) -> None:
        """The job must not raise."""
        with self._lock:
            self._jobs.append(job)
            self._hire()

    @contextmanager
    def one_aside(self) -> Iterator[None]:
        with self._lock:
            self._aside += 1
            self._hire()
        try:
            yield
        finally:
            with self._lock:
                self._aside -= 1

    @property
    def _free_places(self) -> int:
        return self.at_once + min(self._aside, _MOST_ASIDE) - self._threads

    def _hire(self) -> None:
        if self._jobs and self._free_places > 0:
            in_background(self._work)
            self._threads += 1

    def _work(self) -> None:
        _EMPLOYER.set(self)
        while True:
            with self._lock:
                if not self._jobs or self._free_places < 0:
                    self._threads -= 1
                    return
                job = self._jobs.popleft()
            job()


def standing_aside() -> AbstractContextManager[None]:
    """For a wait on another job. If this is a worker, its place is free meanwhile."""
    employer = _EMPLOYER.get()
    return employer.one_aside() if employer else nullcontext()

"""One limit on wall time for many blocking steps."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from contextvars import copy_context
from typing import TypeVar

T = TypeVar("T")


class Deadline:
    def __init__(self, seconds: float, within: "Deadline | None" = None) -> None:
        self._end, self.within = time.monotonic() + seconds, within

    @property
    def has_passed(self) -> bool:
        return self._end <= time.monotonic()

    def left(self) -> float:
        """The seconds that remain. Raises TimeoutError when there are none."""
        seconds = self._end - time.monotonic()
        if seconds <= 0:
            raise TimeoutError
        return min(seconds, self.within.left()) if self.within else seconds

    @contextmanager
    def paused(self) -> Iterator[None]:
        """For a wait that is our own doing, and not the site's. The deadline that it is within runs on."""
        started = time.monotonic()
        try:
            yield
        finally:
            self._end += time.monotonic() - started

    def run(self, call: Callable[[], T]) -> T:
        """Wait for a call that has no dependable time-out of its own. A late one is left to end alone."""
        seconds = self.left()
        return in_background(call).result(seconds)


def in_background(call: Callable[[], T]) -> Future[T]:
    """Run on a daemon thread: an executor's threads would hold up the program's exit."""
    future: Future[T] = Future()

    def work() -> None:
        try:
            future.set_result(call())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=copy_context().run, args=(work,), daemon=True).start()
    return future

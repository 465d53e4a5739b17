"""Keeping to two requests to one host at a time, whichever sites' redirects lead there."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from .._base.deadline import Deadline
from .._base.forks import make_fork_safe
from .._base.workers import standing_aside

PER_HOST = 2


class _Host:
    def __init__(self) -> None:
        self.places = threading.Semaphore(PER_HOST)
        self.time_outs = Counter[int | None]()
        """In a row, at each port."""


class HostLimit:
    def __init__(self) -> None:
        make_fork_safe(self)

    def forget_threads(self) -> None:
        self._lock = threading.Lock()
        # A host is forgotten when no request holds or awaits one of its places.
        self._hosts: WeakValueDictionary[str, _Host] = WeakValueDictionary()

    @contextmanager
    def at(self, name: str, port: int | None, deadline: Deadline) -> Iterator[None]:
        """Once two requests in a row have timed out, those that waited for them time out unsent.

        That is not so within a call to the API, which has its own end, and whose results others share.
        """
        with self._lock:
            host = self._hosts.setdefault(name, _Host())
        must_wait = not host.places.acquire(blocking=False)
        if must_wait:
            with deadline.paused(), standing_aside():
                if not host.places.acquire(timeout=deadline.within.left() if deadline.within else None):
                    raise TimeoutError
        if must_wait and not deadline.within and host.time_outs[port] >= PER_HOST:
            host.places.release()
            raise TimeoutError
        try:
            yield
        finally:
            with self._lock:
                host.time_outs[port] = host.time_outs[port] + 1 if deadline.has_passed else 0
            host.places.release()

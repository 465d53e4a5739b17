"""Asking once for an address to which several sites' files redirect."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import NamedTuple

from .._base.bounded import BoundedMap
from .._base.deadline import Deadline
from .._base.forks import make_fork_safe
from .._base.workers import standing_aside
from .hops import Hop

_SECONDS, _MAX_BYTES = 300, 4_000_000


class _Recent(NamedTuple):
    hop: Hop
    time: float
    start: str


class SharedHops:
    """For one crawler, and one kind of resource."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock, self._recent = clock, BoundedMap[_Recent](_MAX_BYTES)
        make_fork_safe(self)

    def forget_threads(self) -> None:
        self._lock, self._pending = threading.Lock(), dict[str, Future[Hop]]()

    def at(self, url: str, start: str, deadline: Deadline, ask: Callable[[str], Hop]) -> Hop:
        """`start` is the file that is being fetched. Whoever comes back for a file wants a new answer."""
        own: Future[Hop] = Future()
        with self._lock:
            recent = self._recent.get(url)
            if recent and recent.start != start and 0 <= self._clock() - recent.time < _SECONDS:
                return recent.hop
            future = self._pending.setdefault(url, own)
        if future is not own:
            with deadline.paused(), standing_aside():
                return future.result()
        try:
            own.set_result(self._remembered(url, start, ask(url)))
        except Exception as error:
            own.set_exception(error)
        finally:
            with self._lock:
                del self._pending[url]
        return own.result()

    def _remembered(self, url: str, start: str, hop: Hop) -> Hop:
        if hop.answer.state != "unreachable" and not hop.answer.problem:
            texts = (hop.answer.body, *(value for _, value in hop.answer.headers), *(hop.locations or ()))
            self._recent.put(url, _Recent(hop, self._clock(), start), 1000 + sum(map(len, texts)))
        return hop

"""When each origin may be asked next. A delay runs from the last answer, so that the site sees it kept."""

import threading
import time

from ..._base.forks import make_fork_safe

_LEAST_PAUSE = 0.02


class Pace:
    """Times are those of `time.monotonic`. Nothing here waits."""

    def __init__(self) -> None:
        self._free_at: dict[str, float] = {}
        self._sweep_at = 1000
        make_fork_safe(self)

    def forget_threads(self) -> None:
        self._lock, self._busy = threading.Lock(), set[str]()

    def pause(self, origin: str, delay: float, not_before: float = 0) -> float:
        """The least that a request must still wait."""
        pause = max(self._free_at.get(origin, 0), not_before) - time.monotonic()
        return max(pause, delay, _LEAST_PAUSE) if origin in self._busy else max(pause, 0)

    def claim(self, origin: str, delay: float, not_before: float) -> float:
        """As `pause`. If that is 0 and there is a delay, the origin is the caller's until `release`."""
        with self._lock:
            pause = self.pause(origin, delay, not_before)
            if delay and not pause:
                self._busy.add(origin)
            return pause

    def release(self, origin: str, delay: float) -> None:
        """`delay` is the one that was claimed with."""
        if delay:
            self._busy.discard(origin)

    def hold(self, origin: str, seconds: float) -> None:
        now = time.monotonic()
        with self._lock:
            self._free_at[origin] = max(self._free_at.get(origin, 0), now + seconds)
            if len(self._free_at) > self._sweep_at:
                self._free_at = {one: free_at for one, free_at in self._free_at.items() if free_at > now}
                self._sweep_at = 1000 + 2 * len(self._free_at)

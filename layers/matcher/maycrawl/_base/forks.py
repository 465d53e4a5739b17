"""A forked child has none of its parent's threads, so whatever they held or owed must not stay in its way."""

import os
import threading
from typing import Protocol
from weakref import WeakSet

NO_FORK = threading.RLock()
"""A fork waits for this. Hold it over short work that takes locks which are not ours to renew."""


class Threaded(Protocol):
    def forget_threads(self) -> None:
        """Make its locks anew, and drop all work that is under way."""


_THREADED: WeakSet[Threaded] = WeakSet()


def make_fork_safe(shared: Threaded) -> None:
    """Call its `forget_threads` now, and in each child."""
    shared.forget_threads()
    _THREADED.add(shared)


def _in_child() -> None:
    NO_FORK.release()
    for shared in list(_THREADED):
        shared.forget_threads()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=NO_FORK.acquire, after_in_parent=NO_FORK.release, after_in_child=_in_child)

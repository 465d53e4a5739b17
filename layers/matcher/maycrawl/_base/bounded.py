"""A mapping that forgets its oldest entries when they grow too large together. Threads can share one."""

import threading
from collections import OrderedDict
from typing import Generic, TypeVar

from .forks import make_fork_safe

V = TypeVar("V")


class BoundedMap(Generic[V]):
    def __init__(self, max_size: int) -> None:
        self._left = max_size
        self._sizes: OrderedDict[str, int] = OrderedDict()
        self._values: dict[str, V] = {}
        self.get = self._values.get
        make_fork_safe(self)

    def forget_threads(self) -> None:
        self._lock = threading.Lock()

    def put(self, key: str, value: V, size: int) -> None:
        with self._lock:
            self._left += self._sizes.pop(key, 0) - size
            self._sizes[key], self._values[key] = size, value
            while self._left < 0 and len(self._sizes) > 1:
                oldest, freed = self._sizes.popitem(last=False)
                self._left += freed
                self._values.pop(oldest, None)

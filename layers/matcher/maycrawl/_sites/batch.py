"""Running one job on many sources, side by side. One that fails stops no other."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from .._base.errors import MaycrawlError

T = TypeVar("T")

AT_ONCE = 8


def each(sources: Sequence[str], job: Callable[[str], T]) -> Iterator[tuple[str, T | MaycrawlError]]:
    """In the order given."""
    pool = ThreadPoolExecutor(AT_ONCE)
    try:
        pending = deque((source, pool.submit(job, source)) for source in sources)
        while pending:
            source, future = pending.popleft()
            try:
                yield source, future.result()
            except MaycrawlError as error:
                yield source, error
    finally:
        pool.shutdown(cancel_futures=True)

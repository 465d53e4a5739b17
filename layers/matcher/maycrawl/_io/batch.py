"""Running one job on many sources, side by side. One that fails stops no other."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from queue import SimpleQueue
from typing import TypeVar

from .._base.batches import Failure
from .._base.deadline import in_background
from .._base.errors import Interrupted, MaycrawlError

T = TypeVar("T")

AT_ONCE = 32


def each(
    sources: Sequence[str], job: Callable[[str], T], on_done: Callable[[], None] = lambda: None
) -> list[T | Failure]:
    """In the order given. Ctrl-C keeps what is done, and gives the rest as `Interrupted`."""
    sources = list(map(str, sources))  # A result does not hold on to the list that named its source.
    stopped = Interrupted("The run was stopped before this was checked.")
    results: list[T | Failure] = [Failure(source, stopped) for source in sources]

    def work(index: int) -> None:
        try:
            results[index] = job(sources[index])
        except MaycrawlError as error:
            results[index] = Failure(sources[index], error)

    finished: SimpleQueue[Future[None]] = SimpleQueue()
    try:
        for index in range(len(sources) + AT_ONCE):
            if index >= AT_ONCE:
                finished.get().result()
                on_done()
            if index < len(sources):
                in_background(partial(work, index)).add_done_callback(finished.put)
    except KeyboardInterrupt:
        return results.copy()
    return results

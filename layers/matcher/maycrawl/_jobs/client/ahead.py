"""Going through a list in order, while the origins further on are fetched."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from typing import Any, TypeVar

T = TypeVar("T")

_ORIGINS_AHEAD, _URLS_AHEAD = 256, 10_000


def ahead(
    items: Iterable[tuple[T, str]], start: Callable[[str], None], pending: Callable[[str], Future[Any] | None]
) -> Iterator[T]:
    """Each item comes with its origin, which may be empty. The caller waits for one that is still pending."""
    window: deque[tuple[T, str]] = deque()
    counts: Counter[str] = Counter()

    def first() -> T:
        item, origin = window.popleft()
        counts[origin] -= 1
        if not counts[origin]:
            del counts[origin]
        return item

    def is_due() -> bool:
        return len(counts) >= _ORIGINS_AHEAD or len(window) >= _URLS_AHEAD or not pending(window[0][1])

    for item, origin in items:
        window.append((item, origin))
        counts[origin] += 1
        if origin and not pending(origin):
            start(origin)
        while window and is_due():
            yield first()
    while window:
        yield first()

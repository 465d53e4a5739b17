"""Work that is written once, and is run either in the caller's thread or off an event loop.

It is a generator. It yields a future to wait for or a slow function to call, and is sent the result.
"""

from collections.abc import Callable, Generator
from concurrent.futures import Future
from typing import Any, TypeVar, cast

T = TypeVar("T")
Steps = Generator[Future[Any] | Callable[[], Any], Any, T]


def run(steps: Steps[T]) -> T:
    result = None
    while True:
        try:
            step = steps.send(result)
        except StopIteration as end:
            return cast(T, end.value)
        result = step.result() if isinstance(step, Future) else step()


async def run_async(steps: Steps[T]) -> T:
    import asyncio

    result = None
    while True:
        try:
            step = steps.send(result)
        except StopIteration as end:
            return cast(T, end.value)
        result = await (asyncio.wrap_future(step) if isinstance(step, Future) else asyncio.to_thread(step))

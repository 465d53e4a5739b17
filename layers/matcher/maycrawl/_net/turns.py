"""Keeping to two requests to one host at a time, whichever sites' redirects lead there."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from .deadline import Deadline

PER_HOST = 2


class Turns:
    def __init__(self) -> None:
        self._hosts: dict[str, threading.Semaphore] = {}

    @contextmanager
    def at(self, host: str, deadline: Deadline) -> Iterator[None]:
        semaphore = self._hosts.setdefault(host, threading.Semaphore(PER_HOST))
        with deadline.paused():
            semaphore.acquire()
        try:
            yield
        finally:
            semaphore.release()

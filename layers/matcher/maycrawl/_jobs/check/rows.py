"""The URLs of a run with their answers, kept in little memory: a list may have millions."""

import json
import tempfile
import threading
import weakref
import zlib
from collections.abc import Hashable, Iterable, Iterator
from itertools import islice
from typing import Any, Generic, TypeVar

T = TypeVar("T", bound=Hashable)

_ROWS_A_BLOCK = 250
_BYTES_IN_MEMORY = 4 * 1024 * 1024


class Rows(Generic[T]):
    """Each distinct answer is kept once, and the URLs in compressed blocks that spill to disk."""

    def __init__(self, rows: Iterable[tuple[str, T]]) -> None:
        numbers: dict[T, int] = {}
        numbered = ((url, numbers.setdefault(answer, len(numbers))) for url, answer in rows)
        blocks = iter(lambda: list(islice(numbered, _ROWS_A_BLOCK)), [])
        self._keep(zlib.compress(json.dumps(block).encode(), 1) for block in blocks)
        self.answers = list(numbers)

    def __iter__(self) -> Iterator[tuple[str, T]]:
        for block in self._blocks():
            for url, number in json.loads(zlib.decompress(block)):
                yield url, self.answers[number]

    def _keep(self, blocks: Iterable[bytes]) -> None:
        self._file = tempfile.SpooledTemporaryFile(_BYTES_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._lock = threading.Lock()
        self._places = [(self._file.tell(), self._file.write(block)) for block in blocks]

    def _blocks(self) -> Iterator[bytes]:
        for start, size in self._places:
            with self._lock:
                self._file.seek(start)
                block = self._file.read(size)
            yield block

    def __getstate__(self) -> Any:
        return self.answers, list(self._blocks())

    def __setstate__(self, state: Any) -> None:
        self.answers, blocks = state
        self._keep(blocks)

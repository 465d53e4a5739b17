"""Entries of a list that was read from files. Each knows its reading, so that a copy keeps the doubts."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator

from .arguments import url_texts
from .errors import FileUnreadable
from .results import Doubt, Status, status_of


class ListReading:
    """One pass over a list. If its doubts reach nobody, as when each URL was rewritten, it warns."""

    def __init__(self, doubts: tuple[Doubt, ...] = (), notes: tuple[str, ...] = ()) -> None:
        self._doubts, self.notes, self._is_told = doubts, notes, True

    def end(self, doubts: tuple[Doubt, ...], notes: tuple[str, ...]) -> None:
        self._doubts, self.notes, self._is_told = doubts, notes, not doubts

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        self._is_told = True
        return self._doubts

    def __reduce__(self) -> tuple[type["ListReading"], tuple[object, ...]]:
        return ListReading, (self.doubts, self.notes)

    def __del__(self) -> None:
        if not self._is_told:
            warnings.warn(f"No result has this doubt of a list: {self._doubts[0].message}", stacklevel=2)


class ReadList(ABC):
    _reading: ListReading

    @abstractmethod
    def _entries(self) -> Iterator[str]: ...

    def __iter__(self) -> Iterator[str]:
        """With no entry to carry its doubts into a copy or a merged list, it raises them."""
        entry = None
        for entry in self._entries():
            yield entry
        if entry is None and self.doubts:
            raise FileUnreadable(f"The list gave nothing. {self.doubts[0].message}")

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        return self._reading.doubts

    @property
    def notes(self) -> tuple[str, ...]:
        """What a reader should know about how the entries were found. None of it is a doubt."""
        return self._reading.notes

    @property
    def status(self) -> Status:
        return status_of(False, self.doubts)


class Listed(str):
    __slots__ = ("source",)
    source: ListReading


def listed_in(source: ListReading, text: str) -> Listed:
    entry = Listed(text)
    entry.source = source
    return entry


class Intake:
    """A job's URLs or sites. Once they are read, it has the doubts of every list that they came from."""

    def __init__(self, given: Iterable[str] | str, what: str) -> None:
        self._entries = given._entries() if isinstance(given, ReadList) else url_texts(given, what)
        self._lists: dict[ReadList | ListReading, None] = {given: None} if isinstance(given, ReadList) else {}

    def __iter__(self) -> Iterator[str]:
        return self.follow(self._entries)

    def follow(self, entries: Iterable[str]) -> Iterator[str]:
        for entry in entries:
            if isinstance(entry, Listed):
                self._lists[entry.source] = None
            yield entry

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        return tuple(dict.fromkeys(doubt for one in self._lists for doubt in one.doubts))

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(note for one in self._lists for note in one.notes))

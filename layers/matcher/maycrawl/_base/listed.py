"""Entries of a list that was read from files. Each knows its list, so that a copy keeps the doubts."""

from collections.abc import Iterable, Iterator

from .arguments import url_texts
from .results import Doubt, Status, status_of


class ReadList:
    doubts: tuple[Doubt, ...] = ()
    notes: tuple[str, ...] = ()
    """What a reader should know about how the entries were found. None of it is a doubt."""

    @property
    def status(self) -> Status:
        return status_of(False, self.doubts)


class Listed(str):
    __slots__ = ("source",)
    source: ReadList


class Intake:
    """A job's URLs or sites. Once they are read, it has the doubts of every list that they came from."""

    def __init__(self, given: Iterable[str] | str, what: str) -> None:
        self._entries = url_texts(given, what)
        self._lists = dict.fromkeys([given] if isinstance(given, ReadList) else list[ReadList]())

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

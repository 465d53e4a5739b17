"""What every result has: a status, and the doubts that keep it from being an all-clear."""

from collections.abc import Iterable, Sized
from dataclasses import dataclass
from enum import IntEnum
from typing import Protocol

from .errors import FileUnreadable, FixRefused, Interrupted, InvalidParameter, MaycrawlError


class Status(IntEnum):
    """How a job ended. It is also the command's exit status.

    `GOOD` is 0, `FOUND` 1, `BAD_USAGE` 2, `UNSURE` 3 and `INTERRUPTED` 130.
    """

    GOOD = 0
    FOUND = 1
    BAD_USAGE = 2
    UNSURE = 3
    INTERRUPTED = 130


@dataclass(frozen=True, slots=True)
class Doubt:
    """Something that was skipped, cut, guessed or not understood, and that could change the answer."""

    code: str
    message: str


class Result(Protocol):
    @property
    def status(self) -> Status: ...

    @property
    def doubts(self) -> tuple[Doubt, ...]: ...


class Gate:
    """A result that is true in an `if` only where it is a sure all-clear."""

    __slots__ = ()

    def __bool__(self: Result) -> bool:
        return self.status == Status.GOOD


class Record:
    """A result of which true could mean "all is well" as easily as "something was found"."""

    __slots__ = ()

    def __bool__(self) -> bool:
        raise InvalidParameter(f"A {type(self).__name__} is neither true nor false. Test its status.")


def status_of(has_finding: object, doubts: Sized) -> Status:
    """The one rule for every job: a finding gives 1, and otherwise a doubt gives 3."""
    return Status.FOUND if has_finding else Status.UNSURE if len(doubts) else Status.GOOD


def overall(statuses: Iterable[Status]) -> Status:
    """For several sources. A finding counts before a bad source, and that before a doubt."""
    seen = set(statuses) - {Status.GOOD}
    return Status.INTERRUPTED if Status.INTERRUPTED in seen else min(seen, default=Status.GOOD)


def error_status(error: MaycrawlError) -> Status:
    if isinstance(error, Interrupted):
        return Status.INTERRUPTED
    return Status.UNSURE if isinstance(error, FixRefused | FileUnreadable) else Status.BAD_USAGE

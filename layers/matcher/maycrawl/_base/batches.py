"""The results of one job on several sources."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from .errors import EntryNotRead, InvalidParameter, MaycrawlError
from .listed import Intake
from .results import Doubt, Record, Result, Status, error_status, overall, status_of

R = TypeVar("R", bound=Result)


@dataclass(frozen=True, slots=True)
class Failure(Record):
    """A source in a batch for which the job could not be done, with the error."""

    source: str
    error: MaycrawlError
    name: str = ""
    """What a list of sites calls it."""

    @property
    def status(self) -> Status:
        return error_status(self.error)

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        return (Doubt(self.error.code, str(self.error)),)


class Batch(Record, tuple[R, ...], Generic[R]):
    """The results for several sources, in the order given. It is a tuple with a status and doubts."""

    list_doubts: tuple[Doubt, ...] = ()
    """What could not be read of the list of sources itself."""
    notes: tuple[str, ...] = ()

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        return (*self.list_doubts, *(doubt for result in self for doubt in result.doubts))

    @property
    def status(self) -> Status:
        """A finding counts before a bad source, and that before a doubt."""
        return overall([status_of(False, self.list_doubts), *(result.status for result in self)])


def with_unread(batch: Batch[R]) -> list[R | Failure]:
    """For a report, which must not look whole: each entry of the list that was not read is a failure."""
    unread = (Failure("", EntryNotRead(doubt.message)) for doubt in batch.list_doubts)
    return [*batch, *unread]


def batch_of(results: Iterable[R], sources: Intake) -> Batch[R]:
    batch = Batch(results)
    if not len(batch):
        raise InvalidParameter("Name a file or a site, or a list of sites.")
    batch.list_doubts, batch.notes = sources.doubts, sources.notes
    return batch

"""The answers for many URLs and several crawlers."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from ..._base.listed import ListReading, listed_in
from ..._base.results import Doubt, Gate, Status
from ..._base.values import Question, RobotsWarning, Verdict
from ..._lint import capped, is_doubt
from ..._robots import Robots, inspection_of
from ..client.panel import Ruling
from ..client.result import Permission
from .rows import Rows
from .tally import CohortTally


@dataclass(frozen=True, eq=False)
class Check(Gate):
    """The answers for many URLs, by one file or each by its own site's.

    Iterate for a `Permission` for each URL and crawler. One for a URL that the file does not govern is false,
    and has the state `other-origin`. In an `if`, the check itself is true only for a sure all-clear.
    """

    robots: Robots | None
    """The one file, or None for many sites."""
    user_agents: tuple[str, ...]
    dialect: str | None
    use: str | None
    allowed: bool
    """Some URLs were checked, none was left unread, and every crawler may fetch them all."""
    checked: int
    """How many URLs."""
    refused: int
    """How many of the URLs `use` is refused for, to at least one of the crawlers."""
    unanswered: int
    """How many of the URLs got a no only because there was no file to go by."""
    summary: tuple[CohortTally, ...]
    status: Status
    """A block that only an outage causes is no finding."""
    doubts: tuple[Doubt, ...]
    notes: tuple[str, ...]
    _question: Question = field(repr=False)
    _shared_doubts: tuple[Doubt, ...] = field(repr=False)
    """Those about the question and the list, which no row has by itself."""
    _list_doubts: tuple[Doubt, ...] = field(repr=False)
    _rows: Rows[Ruling] = field(repr=False)

    def __iter__(self) -> Iterator[Permission]:
        # A check of these rows' URLs is no surer of the list than this one.
        mark = partial(listed_in, ListReading(self._list_doubts)) if self._list_doubts else str
        return (one for url, ruling in self._rows for one in ruling.on(mark(url), self.use))

    @property
    def warnings(self) -> tuple[RobotsWarning, ...]:
        """The one file's errors, which may explain a surprising verdict. `lint` gives all warnings."""
        if not self.robots:
            return ()
        inspection, is_unread = inspection_of(self.robots), not self.robots.readable
        chosen = (it for it in inspection.warnings if it.severity == "error" or (is_unread and is_doubt(it)))
        return inspection.with_edits(capped(chosen))

    def explained(self, one: Permission) -> Verdict | None:
        """The same verdict with its group and the dialects that disagree. None where no one file rules."""
        if not self.robots or one.state == "other-origin":
            return None
        asked = self._question.user_agents[self.user_agents.index(one.user_agent)]
        return self.robots.check(one.url, asked, self.dialect)

    def set_apart(self) -> Iterator[str]:
        """The URLs that were not checked, because the one file does not govern them."""
        return (url for url, ruling in self._rows if ruling.is_set_apart)


def rulings(check: Check) -> Iterator[tuple[str, Ruling]]:
    """Of the URLs that were checked."""
    return ((url, ruling) for url, ruling in check._rows if not ruling.is_set_apart)


def permissions(check: Check, only: bool | None = None) -> Iterator[Permission]:
    """Of the URLs that were checked. With `only`, those that are so in an `if`."""
    rows = (one for url, ruling in rulings(check) for one in ruling.on(url, check.use))
    return rows if only is None else (one for one in rows if bool(one) == only)

"""How the served file compares with the new one."""

from dataclasses import dataclass
from typing import Literal

from ..._base.results import Doubt, Gate, Status, status_of
from ..diff.result import Diff

LiveState = Literal["live", "not-yet", "changed", "unknown"]


@dataclass(frozen=True, slots=True)
class LiveCheck(Gate):
    """How the file that a site serves compares with the one that it is meant to serve."""

    state: LiveState
    text: str
    """The state, and how the files differ, in a few sentences."""
    added: tuple[str, ...] = ()
    """The first 40 lines that only the served file has."""
    missing: tuple[str, ...] = ()
    """The first 40 lines that only the new file has."""
    diff: Diff | None = None
    """From the new file to the served one, where they differ."""
    doubts: tuple[Doubt, ...] = ()

    @property
    def status(self) -> Status:
        """Added comments are no finding."""
        matters = self.diff is not None and (self.diff.changes or self.diff.other_changes)
        return status_of(self.state == "not-yet" or matters, self.doubts)

"""The warnings about one file."""

from ..._base.results import Doubt, Status
from ..._base.values import RobotsWarning
from ..._robots import Robots


class Lint(tuple[RobotsWarning, ...]):
    """The warnings about one file, most severe first. It is a tuple with a few more attributes.

    With a doubt, it is true in an `if` and equals no plain tuple, even if it has no warning.
    """

    robots: Robots
    source: str
    """What the file was called, or empty where its contents were given."""
    counts: dict[str, int]
    """By severity, of all that is not ignored, whether it is listed or not."""
    doubts: tuple[Doubt, ...]
    status: Status

    def __bool__(self) -> bool:
        return bool(len(self) or self.doubts)

    def __eq__(self, other: object) -> bool:
        return (
            self.doubts == (other.doubts if isinstance(other, Lint) else ()) and super().__eq__(other) is True
        )

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = tuple.__hash__

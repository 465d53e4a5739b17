"""The warnings about one file."""

from ..._base.results import Doubt, Status
from ..._base.values import RobotsWarning
from ..._robots import Robots


class Lint(tuple[RobotsWarning, ...]):
    """The warnings about one file, most severe first. It is a tuple with a few more attributes."""

    robots: Robots
    source: str
    """What the file was called, or empty where its contents were given."""
    counts: dict[str, int]
    """By severity, of all that is not ignored, whether it is listed or not."""
    doubts: tuple[Doubt, ...]
    status: Status

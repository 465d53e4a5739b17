"""What an edit changes, for whom, over all paths."""

from dataclasses import dataclass

from .._base.errors import InvalidParameter
from .._base.values import RobotsWarning
from .._core.dialects import REAL_DIALECTS, dialect_named
from .._proof.changes import Change, access_changes
from .._proof.reasoning import Reasoner
from .._proof.settings import SettingChange, setting_changes
from .._robots import Robots, document_of


@dataclass(frozen=True, slots=True)
class Diff:
    equivalent: bool
    """Proven: no crawler's access differs on any path. `other_changes` do not count."""
    complete: bool
    changes: tuple[Change, ...]
    other_changes: tuple[SettingChange, ...]


def diff(old: Robots | bytes | str, new: Robots | bytes | str, dialect: str | None = None) -> Diff:
    """Each crawler is judged in its own dialect, unless one is named."""
    if dialect is not None and not dialect_named(dialect).is_real:
        raise InvalidParameter(
            f"A diff needs a real dialect: {', '.join(one.name for one in REAL_DIALECTS)}."
        )
    before, after = document_of(old), document_of(new)
    before.require_readable()
    after.require_readable()
    changes, complete = access_changes(before, after, dialect, Reasoner(before, after))
    return Diff(complete and not changes, complete, changes, tuple(setting_changes(before, after)))


def caveats(robots: Robots) -> list[RobotsWarning]:
    """Why one side of a diff may not be the file that its owner has in mind."""
    codes = ("html-instead-of-robots", "not-utf8", "truncated")
    return [one for one in robots.warnings if one.code in codes and one.severity == "error"]

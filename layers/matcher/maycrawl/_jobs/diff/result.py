"""What differs between two files."""

from dataclasses import dataclass

from ..._base.results import Doubt, Status, status_of
from ..._proof.changes import Change
from ..._proof.settings import SettingChange
from .causes import Affected
from .effect import effect_in_words


@dataclass(frozen=True, slots=True)
class PageChange:
    """Pages that an edit opens, or closes, for the same crawlers."""

    user_agents: tuple[str, ...]
    who: tuple[str, ...]
    allowed: bool
    """What the pages become."""
    urls: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Impact:
    """Which of a site's pages an edit opens or closes. In an `if`, it is true where some do or may."""

    checked: int
    other_origin: int
    """URLs that neither file governs. They are not among those checked."""
    closed: int
    """For at least one crawler."""
    opened: int
    changes: tuple[PageChange, ...]
    doubts: tuple[Doubt, ...] = ()

    def __bool__(self) -> bool:
        return self.status != Status.GOOD

    @property
    def status(self) -> Status:
        return status_of(self.changes, self.doubts)


@dataclass(frozen=True, slots=True)
class Changes:
    """What an edit does, as a `Diff` and a `Fix` both tell it."""

    changes: tuple[Change, ...]
    complete: bool
    """Whether `changes` lists all."""
    other_changes: tuple[SettingChange, ...]
    summary: tuple[Affected, ...]
    """The changes again, one entry for each cause."""

    @property
    def effect(self) -> str:
        """What the edit does, in plain words."""
        return effect_in_words(self.summary, self.other_changes, self.complete)


@dataclass(frozen=True, slots=True)
class Diff(Changes):
    """Every change between two files in what a crawler may fetch, and in their other settings.

    In an `if`, it is true where something differs or may differ.
    """

    equivalent: bool = True
    """Proven, with no doubt on either file: no access differs on any path. `other_changes` do not count."""
    notes: tuple[str, ...] = ()
    """What a reader should know about the two files and the URLs. None of it is a doubt."""
    pages: Impact | None = None
    """Which of the given URLs open or close, if any were given."""
    fail_on: frozenset[str] = frozenset()
    """The kinds of `other_changes` that count as a finding."""
    doubts: tuple[Doubt, ...] = ()

    @property
    def effect(self) -> str:
        return effect_in_words(self.summary, self.other_changes, self.complete, self.equivalent)

    def __bool__(self) -> bool:
        return bool(self.changes or self.other_changes or self.doubts)

    @property
    def status(self) -> Status:
        return status_of(
            self.changes or any(one.kind in self.fail_on for one in self.other_changes), self.doubts
        )

"""An edited file."""

from dataclasses import dataclass

from ..._base.results import Doubt, Status, status_of
from ..._policy.site_policy import SitePolicy
from ..diff.result import Changes
from .repair import Repair


@dataclass(frozen=True, slots=True)
class Fix(Changes):
    """An edited robots.txt, with what the edit changes. The edit itself is always verified in full."""

    data: bytes
    """The new file. Only a repair changes a byte of the own lines."""
    notes: tuple[str, ...]
    """What the owner has to weigh, or still to do."""
    unmet: tuple[str, ...]
    """Crawlers that were to be allowed and are not. A note says why."""
    repairs: tuple[Repair, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    original: bytes = b""
    """The file as it was. Of a live site's, without the lines that a CDN adds."""
    source: str = ""
    """What the file was called, or empty where its contents were given."""
    is_new: bool = False
    """There was no file before."""
    is_written: bool = False
    is_due: bool = False
    """The file was only to be checked, and it needs this edit. That is a finding."""
    policy: SitePolicy | None = None
    """What the new file's block records."""
    background: tuple[str, ...] = ()
    """Why the new file looks as it does."""

    @property
    def status(self) -> Status:
        return status_of(self.is_due, self.doubts)

    @property
    def text(self) -> str:
        return self.data.decode("utf-8", "replace")

"""What the logs showed."""

from dataclasses import dataclass, field

from ..._base.results import Doubt, Record, Status, status_of
from ..._base.wording import listed
from .visits import Visits


@dataclass(frozen=True, slots=True)
class LogReport(Record):
    """What each crawler did by the access logs, and how much of them could be used."""

    lines: int
    unreadable: int
    without_user_agent: int
    other_host: int
    """Crawlers' requests to another host. They are in no other count, as are those before `since`."""
    before_since: int
    crawlers: tuple[Visits, ...]
    other_crawlers: tuple[Visits, ...]
    notes: tuple[str, ...]
    not_requests: int = 0
    """Lines that are known to be something else, such as the server's error messages."""
    doubts: tuple[Doubt, ...] = ()
    other_clients: int = 0
    """Requests that were taken for those of browsers or other clients, and were not judged."""
    fields: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """In logs whose fields have names, the keys that were taken for the path, the agent and so on."""

    @property
    def status(self) -> Status:
        return status_of(self._trespassers, self.doubts)

    @property
    def effect(self) -> str:
        """The finding, in a sentence."""
        if names := self._trespassers:
            return (
                f"{listed(names, 10)} fetched paths that the file closes to {'them' if names[1:] else 'it'}."
            )
        if claimed := [one.token for one in self.crawlers if one.blocked_requests]:
            return (
                f"Closed paths were fetched in the name of {listed(claimed, 10)}, but from no address in the "
                "given ranges."
            )
        if self.doubts:
            return "No fetch of a closed path was found in what could be judged."
        return "No crawler fetched a path that the file closes to it."

    @property
    def _trespassers(self) -> list[str]:
        return [one.token for one in (*self.crawlers, *self.other_crawlers) if one.fetched_closed_path]

"""The rules for one server."""

from dataclasses import dataclass

from ..._base.results import Doubt, Status, status_of
from ..._catalog.who import whom

NOBODY_REFUSED = "These rules refuse nobody."


@dataclass(frozen=True)
class ServerRules:
    """Configuration for one server, and what its owner should know before using it."""

    server: str
    text: str
    """It starts with comments that say where it goes, and that repeat the doubts, the risk and the notes."""
    user_agents: tuple[str, ...]
    """The crawlers that are refused on some path."""
    left_out: tuple[str, ...]
    """The chosen control tokens, which send no requests."""
    risk: str | None
    """The harm that the rules could do to search results or link previews."""
    notes: tuple[str, ...]
    doubts: tuple[Doubt, ...]

    @property
    def effect(self) -> str:
        """What the rules do, in a sentence."""
        if not self.user_agents:
            return NOBODY_REFUSED
        return f"These rules answer 403 to {whom(self.user_agents)}, where the file keeps them out."

    @property
    def status(self) -> Status:
        return status_of(False, self.doubts)

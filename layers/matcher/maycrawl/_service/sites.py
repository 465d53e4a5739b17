"""Where an operation gets sites' files from. Each door has its own way."""

import time
from abc import ABC, abstractmethod
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from .._base.addresses import Origin
from .._base.call import Call, CallEnded
from .._base.values import Fetched

if TYPE_CHECKING:
    from .._jobs.client.origins import Origins


class SiteFiles(ABC):
    SECONDS_FOR_ALL = 12
    reads_tdmrep = False
    """Whether `origins` know that file too."""

    @abstractmethod
    def __call__(
        self, site: str, *names: str, fresh: bool = False, call: Call | None = None
    ) -> dict[str, Fetched]:
        """From a site's address, as it was typed, to some of its files. `fresh` asks for no older copy.

        One site's files have their own limits. Those of many sites also share the limits of their `call`.
        """

    def origins(self, call: Call) -> "Origins":
        """For a check of many sites. These know only robots.txt, and only for this call."""
        from .._jobs.client.copies import ROBOTS
        from .._jobs.client.origins import Origins
        from .._jobs.client.sources import Sources

        def fetch(origin: Origin) -> Fetched:
            try:
                return self(str(origin), "robots.txt", call=call)["robots.txt"]
            except CallEnded:  # Origins on one host wait for each other. No other caller gets this answer.
                problem = f"the call's {self.SECONDS_FOR_ALL} seconds for all sites ran out first"
                return Fetched(f"{origin}{ROBOTS}", "unreachable", datetime.now(UTC), problem=problem)

        return Origins(Sources({ROBOTS: fetch}, None, time.time))

"""Sites' files for a server on the user's own machine, kept as a crawler's client keeps them."""

import time
from dataclasses import replace

from .._base.addresses import Origin
from .._base.call import Call
from .._base.values import Fetched
from .._core.outcomes import is_absent
from .._io.site import fetch_typed
from .._jobs.client.copies import ROBOTS
from .._jobs.client.fetches import from_sites
from .._jobs.client.origins import Origins
from .._jobs.client.sources import Sources
from .sites import SiteFiles


class ClientFiles(SiteFiles):
    """An audit fetches anew, since it may follow an upload. Checks then go by what it saw."""

    reads_tdmrep = True

    def __init__(self, allow_private: bool) -> None:
        self._allow_private = allow_private
        self._origins = Origins(Sources(from_sites(allow_private, time.time), None, time.time))

    def __call__(
        self, site: str, *names: str, fresh: bool = False, call: Call | None = None
    ) -> dict[str, Fetched]:
        origin = str(Origin.parse(site))
        kept = self._kept(origin)
        if kept and names == ("robots.txt",) and not fresh:
            return {"robots.txt": replace(kept, cached=True).as_typed(site)}
        files = fetch_typed(site, list(names), self._allow_private)
        file = files["robots.txt"].as_typed(origin)
        # A passing 403 must not undo a block for a day.
        if not kept or file.state == "ok" or is_absent(file):
            self._origins.tell(origin, ROBOTS, file)
        return files

    def _kept(self, origin: str) -> Fetched | None:
        if not (known := self._origins.current(origin, ROBOTS)):
            return None
        return known.outage or (known.copy.file if known.copy else None)

    def origins(self, call: Call) -> Origins:
        """They outlast the call."""
        return self._origins

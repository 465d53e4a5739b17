"""The ways to fetch the two files that a crawler goes by."""

from collections.abc import Callable
from dataclasses import replace

from ..._base.addresses import Origin
from ..._base.values import Fetched
from ..._io.site import HOST_LIMIT
from ..page.well_known import TDMREP
from .copies import ROBOTS

Fetch = Callable[[Origin], Fetched]
Fetches = dict[str, Fetch]
"""By the file's path."""


def from_sites(allow_private: bool, clock: Callable[[], float], user_agent: str | None = None) -> Fetches:
    """On the user's own machine. The network code is loaded now, as a worker's import could meet a fork."""
    from ..._net.fetcher import Fetcher
    from ..._net.resources import CRAWLERS_FILE
    from ..._net.shared_hops import SharedHops

    fetcher = Fetcher(allow_private, host_limit=HOST_LIMIT, shared_hops=SharedHops(clock))
    fetcher = replace(fetcher, user_agent=user_agent or fetcher.user_agent)
    return {
        ROBOTS: lambda origin: fetcher.get(f"{origin}{ROBOTS}", CRAWLERS_FILE),
        TDMREP: lambda origin: fetcher.get(f"{origin}{TDMREP}", CRAWLERS_FILE),
    }

"""The calls that fetch. Each loads the network code only when it runs."""

from collections.abc import Sequence

from .._base.addresses import Origin
from .._base.call import Call
from .._base.values import Fetched
from .._net.host_limit import HostLimit
from .._robots import Robots, parse

HOST_LIMIT = HostLimit()


def fetch(site: str, *, allow_private: bool = False) -> Robots:
    """Fetch and parse a site's robots.txt. Where it cannot be read, the result's `doubts` say why."""
    return parse(fetch_typed(site, ["robots.txt"], allow_private)["robots.txt"])


def fetch_typed(site: str, files: list[str], allow_private: bool) -> dict[str, Fetched]:
    """From a site's address as it was typed."""
    from .._net.fetcher import Fetcher

    fetched = Fetcher(allow_private, host_limit=HOST_LIMIT).fetch(Origin.parse(site), files)
    return {name: file.as_typed(site) for name, file in fetched.items()}


def fetch_files(
    origin: Origin, names: Sequence[str], call: Call | None = None, *, allow_private: bool = False
) -> dict[str, Fetched]:
    """For the API: a site's robots.txt, its llms.txt or both, unparsed. It never goes through a proxy."""
    from .._net.backend import Network
    from .._net.fetcher import Fetcher

    return Fetcher(allow_private, network=Network(), host_limit=HOST_LIMIT).fetch(origin, names, call)

"""The calls that fetch. Each loads the network code only when it runs."""

from .._base.addresses import Origin
from .._base.paths import split_url
from .._base.values import Fetched
from .._core.outcomes import as_typed
from .._jobs.audit import Audit, audit
from .._net.turns import Turns
from .._robots import Robots, parse

_TURNS = Turns()


def fetch(site: str, *, allow_private: bool = False) -> Robots:
    """A site's robots.txt. Where it cannot be read, the result's `state` and `source` say why."""
    return parse(_fetch_files(site, ["robots.txt"], allow_private)["robots.txt"])


def audit_site(site: str, path: str = "/", *, allow_private: bool = False) -> Audit:
    """Fetch a site's robots.txt and llms.txt, and audit them."""
    split_url(path)  # A bad path is refused before anything is fetched.
    files = _fetch_files(site, ["robots.txt", "llms.txt"], allow_private)
    return audit(parse(files["robots.txt"]), path, files["llms.txt"])


def _fetch_files(site: str, files: list[str], allow_private: bool) -> dict[str, Fetched]:
    origin = Origin.parse(site)
    from .._net.fetcher import Fetcher

    return as_typed(site, Fetcher(allow_private, turns=_TURNS).fetch(origin, files))

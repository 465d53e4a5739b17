"""From a URL and what is known of its origin to each crawler's permission."""

from collections.abc import Iterable, Iterator, Sequence

from ..._base.addresses import request_of
from ..._base.arguments import url_text
from ..._base.bounded import BoundedMap
from ..._base.errors import AddressRefused, InvalidParameter, MaycrawlError
from ..._base.results import Doubt
from ..._robots import document_of
from .copies import Knowledge
from .origins import Origins
from .panel import Panel, Ruling, no_answers
from .result import UrlState

_MAX_BYTES = 48_000_000
_BYTES_A_FILE = 1000
"""About what a parsed file takes. One that is forgotten is parsed again from its copy."""


class Judges:
    def __init__(
        self, origins: Origins, user_agents: Sequence[str], heed: dict[str, str], max_bytes: int = _MAX_BYTES
    ) -> None:
        self.origins, self._user_agents, self._heed = origins, user_agents, heed
        self._parsed: BoundedMap[tuple[Knowledge, Panel | None]] = BoundedMap(max_bytes)

    def ready(self, origin: str) -> Panel | None:
        """If it can answer at once, with no fetching or parsing."""
        parsed = self._parsed.get(origin)
        return parsed[1] if parsed and parsed[0] is self.origins.current(origin) else None

    def panel(self, origin: str, known: Knowledge) -> Panel | None:
        """None where there is nothing to go by."""
        parsed = self._parsed.get(origin)
        if parsed and parsed[0] is known:
            return parsed[1]
        (robots, doubts), panel, size = known.robots(), None, _BYTES_A_FILE
        if robots:
            agents = list(map(document_of(robots).identify_sent, self._user_agents))
            panel = Panel(robots, agents, self._heed, doubts)
            size += panel.size
        self._parsed.put(origin, (known, panel), size)
        return panel

    def ruling(self, origin: str, path: str, known: Knowledge) -> Ruling:
        if panel := self.panel(origin, known):
            return panel.ruling(path)
        assert known.obstacle
        is_refused = known.obstacle.code == "address-refused"
        return no_answers(self._user_agents, "address-refused" if is_refused else "unknown", known.obstacle)

    def refusal(self, error: MaycrawlError) -> Ruling:
        state: UrlState = "address-refused" if isinstance(error, AddressRefused) else "invalid-url"
        return no_answers(self._user_agents, state, Doubt(state, str(error)))

    def stream(self, urls: Iterable[str]) -> Iterator[tuple[str, Ruling]]:
        for (url, request), known in self.origins.ahead(map(_with_origin, urls)):
            if isinstance(request, MaycrawlError):
                yield url, self.refusal(request)
            elif known:
                yield url, self.ruling(*request, known)


def request_for(given: object) -> tuple[str, tuple[str, str]]:
    """A URL as text, with its origin and its path."""
    url = url_text(given)
    text = url.strip()
    if "\n" in text or "\r" in text:
        raise InvalidParameter("The URL has several lines. Give each URL by itself.")
    return url, request_of(url)


def _with_origin(url: str) -> tuple[tuple[str, tuple[str, str] | MaycrawlError], str | None]:
    try:
        url, request = request_for(url)
    except MaycrawlError as error:
        return (url, error), None
    return (url, request), request[0]

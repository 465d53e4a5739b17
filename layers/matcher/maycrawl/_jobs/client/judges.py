"""From a URL and what is known of its origin to each crawler's permission."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ..._base.addresses import request_of
from ..._base.arguments import is_url_object, url_text
from ..._base.bounded import BoundedMap
from ..._base.errors import AddressRefused, InvalidParameter, MaycrawlError
from ..._base.results import Doubt
from ..._core.agents import identify
from .copies import Knowledge
from .origins import Origins
from .permissions import Judge, Permission, UrlState, no_answer

_MAX_BYTES = 48_000_000
_BYTES_A_FILE, _BYTES_A_BYTE = 12_000, 30
"""About what a parsed file takes. One that is forgotten is parsed again from its copy."""


class Judges:
    def __init__(self, origins: Origins, user_agents: Sequence[str], heed: dict[str, str]) -> None:
        self.origins, self._user_agents, self._heed = origins, user_agents, heed
        self._parsed: BoundedMap[tuple[Knowledge, list[Judge]]] = BoundedMap(_MAX_BYTES)

    def ready(self, origin: str) -> list[Judge] | None:
        """Those that can answer at once, with no fetching or parsing."""
        parsed = self._parsed.get(origin)
        return parsed[1] if parsed and parsed[0] is self.origins.current(origin) else None

    def of(self, origin: str, known: Knowledge) -> list[Judge]:
        """None of them where there is nothing to go by."""
        parsed = self._parsed.get(origin)
        if parsed and parsed[0] is known:
            return parsed[1]
        robots, doubts = known.robots()
        judges = [Judge(robots, name, self._heed, doubts) for name in self._user_agents] if robots else []
        self._parsed.put(
            origin,
            (known, judges),
            _BYTES_A_FILE + _BYTES_A_BYTE * (robots.size if robots else 0) + 1000 * len(judges),
        )
        return judges

    def answers(self, url: str, origin: str, path: str, known: Knowledge) -> list[Permission]:
        if judges := self.of(origin, known):
            return [judge.permission(url, path) for judge in judges]
        assert known.obstacle
        is_refused = known.obstacle.code == "address-refused"
        return self._no_answers(url, "address-refused" if is_refused else "unknown", known.obstacle)

    def refusals(self, url: str, error: MaycrawlError) -> list[Permission]:
        state: UrlState = "address-refused" if isinstance(error, AddressRefused) else "invalid-url"
        return self._no_answers(url, state, Doubt(state, str(error)))

    def stream(self, urls: Iterable[str] | str) -> Iterator[list[Permission]]:
        """For each URL in order, each crawler's permission."""
        is_one = isinstance(urls, str | bytes) or is_url_object(urls) or not isinstance(urls, Iterable)
        given: Iterable[Any] = [urls] if is_one else urls
        for (url, request), known in self.origins.ahead(map(_with_origin, given)):
            if isinstance(request, MaycrawlError):
                yield self.refusals(url, request)
            elif known:
                yield self.answers(url, *request, known)

    def _no_answers(self, url: str, state: UrlState, doubt: Doubt) -> list[Permission]:
        return [no_answer(url, identify(name).name, state, doubt) for name in self._user_agents]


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

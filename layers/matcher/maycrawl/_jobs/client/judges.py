"""From what is known of an origin's files to those who answer for it. Parsed files are kept."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from ..._base.addresses import request_of
from ..._base.arguments import url_text
from ..._base.bounded import BoundedMap
from ..._base.errors import AddressRefused, InvalidParameter, MaycrawlError
from ..._base.forks import NO_FORK
from ..._base.results import Doubt
from ..._core.outcomes import outcome
from ..._robots import document_of, parse
from ..page.well_known import TDMREP
from .ahead import ahead
from .copies import ROBOTS, Knowledge, Term
from .origins import Origins
from .panel import NoPanel, Panel
from .reservations import NO_RESERVATIONS, Reservations, reservations_in
from .result import UrlState
from .steps import Steps

T = TypeVar("T", bound=Panel | NoPanel | Reservations)

_MAX_BYTES = 40_000_000
_BYTES_A_FILE = 1200
_LARGE_COPY = 10_000
"""Files that pack to more wait for their turn. Parsed ahead, they would push each other out before it."""


@dataclass(frozen=True, slots=True)
class Parsed(Generic[T]):
    value: T
    term: Term
    gist: object = None


class Case(NamedTuple):
    """One URL, with all that answers for it."""

    url: str
    path: str
    panel: Panel | NoPanel
    reservations: Reservations


_UNREAD = Parsed(NO_RESERVATIONS, Term(0, 0))


class Judges:
    def __init__(
        self,
        origins: Origins,
        user_agents: Sequence[str],
        heed: dict[str, str],
        reads_tdmrep: bool,
        max_bytes: int | None = None,
    ) -> None:
        self.origins, self._user_agents, self._heed = origins, user_agents, heed
        self._reads_tdmrep = reads_tdmrep
        self._parsed: BoundedMap[Parsed[Any]] = BoundedMap(max_bytes or _MAX_BYTES)

    def panel_at_hand(self, origin: str) -> Parsed[Panel | NoPanel] | None:
        """If it takes no fetching or parsing."""
        return self._at_hand(origin + ROBOTS)

    def panel_steps(self, origin: str) -> Steps[Parsed[Panel | NoPanel]]:
        return self._steps(origin, ROBOTS, self.origins.ask(origin, ROBOTS), self._new_panel)

    def reservations_at_hand(self, origin: str, panel: Panel | NoPanel) -> Parsed[Reservations] | None:
        return self._at_hand(origin + TDMREP) if self._reads_tdmrep and panel.has_answered else _UNREAD

    def ask_tdmrep(self, origin: str, panel: Panel | NoPanel) -> Future[Knowledge]:
        return self.origins.ask(origin, TDMREP, panel.closes_tdmrep)

    def reservations_steps(self, origin: str, panel: Panel | NoPanel) -> Steps[Parsed[Reservations]]:
        return self._steps(origin, TDMREP, self.ask_tdmrep(origin, panel), reservations_in)

    def panel(self, origin: str) -> Panel | NoPanel:
        """For an origin that was asked ahead."""
        parsed = self.panel_at_hand(origin) or self._parse(
            origin, ROBOTS, self.origins.latest(origin, ROBOTS), self._new_panel
        )
        return parsed.value

    def refusal(self, error: MaycrawlError) -> NoPanel:
        state: UrlState = "address-refused" if isinstance(error, AddressRefused) else "invalid-url"
        return NoPanel(self._user_agents, state, Doubt(state, str(error)))

    def cases(self, urls: Iterable[str]) -> Iterator[Case]:
        """In order, while both files of the origins further on are fetched."""
        for url, request in ahead(map(_with_origin, urls), self._fetch_ahead, self.origins.pending):
            if isinstance(request, MaycrawlError):
                yield Case(url, "/", self.refusal(request), NO_RESERVATIONS)
                continue
            origin, path = request
            panel = self.panel(origin)
            if not (reserved := self.reservations_at_hand(origin, panel)):
                known = self.origins.latest(origin, TDMREP, panel.closes_tdmrep)
                reserved = self._parse(origin, TDMREP, known, reservations_in)
            self.origins.tell_of_folder()
            yield Case(url, path, panel, reserved.value)

    def _fetch_ahead(self, origin: str) -> None:
        """Only robots.txt shows whether tdmrep.json may be fetched, so its worker goes on to that."""

        def go_on(robots: Future[Knowledge]) -> None:
            if not robots.exception() and robots.result().size < _LARGE_COPY:
                panel = self._parse(origin, ROBOTS, robots.result(), self._new_panel).value
                if not self.reservations_at_hand(origin, panel):
                    self.ask_tdmrep(origin, panel)

        if self._reads_tdmrep and not self._is_known(origin, TDMREP):
            self.origins.ask(origin, ROBOTS).add_done_callback(go_on)
        elif not self._is_known(origin, ROBOTS):
            self.origins.ask(origin, ROBOTS)

    def _is_known(self, origin: str, path: str) -> bool:
        return bool(self._at_hand(origin + path) or self.origins.current(origin, path))

    def _at_hand(self, url: str) -> Parsed[Any] | None:
        parsed = self._parsed.get(url)
        return parsed if parsed and parsed.term.holds(self.origins.clock()) else None

    def _steps(
        self, origin: str, path: str, asked: Future[Knowledge], read: Callable[[str, Knowledge], T]
    ) -> Steps[Parsed[T]]:
        known = yield asked
        self.origins.tell_of_folder()
        parsed: Parsed[T] = yield partial(self._parse, origin, path, known, read)
        return parsed

    def _parse(
        self, origin: str, path: str, known: Knowledge, read: Callable[[str, Knowledge], T]
    ) -> Parsed[T]:
        kept = self._parsed.get(origin + path)
        if kept and kept.term is known.term:
            return kept
        # One at a time, since parsing takes far more memory than its result, and in Python 3.11 takes locks.
        with NO_FORK:
            kept = self._parsed.get(origin + path)
            value: T = kept.value if kept and kept.gist == known.gist else read(origin, known)
            parsed = Parsed(value, known.term, known.gist)
            self._parsed.put(origin + path, parsed, _BYTES_A_FILE + value.size)
        return parsed

    def _new_panel(self, origin: str, known: Knowledge) -> Panel | NoPanel:
        """With no copy to go by, an outage itself closes the site."""
        doubts = [known.obstacle] if known.obstacle else []
        if known.copy and known.outage:
            day = f"{known.copy.source.fetched_at:%Y-%m-%d %H:%M} UTC"
            doubts.append(
                Doubt("old-copy", f"{outcome(known.outage)} The copy of {origin}{ROBOTS} from {day} serves.")
            )
        if not (file := known.copy.file if known.copy else known.outage):
            is_refused = doubts[0].code == "address-refused"
            return NoPanel(self._user_agents, "address-refused" if is_refused else "unknown", doubts[0])
        robots = parse(file)
        agents = list(map(document_of(robots).identify_sent, self._user_agents))
        return Panel(robots, agents, self._heed, doubts, known.retry_at)


def request_for(given: object) -> tuple[str, tuple[str, str]]:
    """A URL as text, with its origin and its path."""
    url = url_text(given)
    text = url.strip()
    if "\n" in text or "\r" in text:
        raise InvalidParameter("The URL has several lines. Give each URL by itself.")
    return url, request_of(url)


def _with_origin(url: str) -> tuple[tuple[str, tuple[str, str] | MaycrawlError], str]:
    try:
        url, request = request_for(url)
    except MaycrawlError as error:
        return (url, error), ""
    return (url, request), request[0]

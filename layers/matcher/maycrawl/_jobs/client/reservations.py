"""What a site's tdmrep.json adds to a permission."""

from datetime import datetime
from typing import NamedTuple

from ..._base.results import Doubt
from ..._core.outcomes import is_absent
from ..._core.uses import Statement, consent_in
from ..page.tdmrep import TdmRep
from ..page.well_known import NOT_READ, TDMREP, UNCLEAR
from .copies import Knowledge
from .result import Permission


class Addition(NamedTuple):
    statements: tuple[Statement, ...]
    doubts: tuple[Doubt, ...]
    retry_at: datetime | None

    def to(self, found: Permission) -> Permission:
        """What is not known of a page's use does not matter where it may not be fetched."""
        statements = (*found.statements, *self.statements)
        found = found._replace(uses=consent_in(statements), statements=statements)
        if not found.allowed:
            return found
        return found._replace(doubts=(*found.doubts, *self.doubts), retry_at=found.retry_at or self.retry_at)


class Reservations:
    def __init__(
        self,
        url: str = "",
        file: TdmRep | None = None,
        doubts: tuple[Doubt, ...] = (),
        retry_at: datetime | None = None,
    ) -> None:
        self._url, self._file, self._doubts, self._retry_at = url, file, doubts, retry_at
        self.size = file.size if file else 0

    def addition(self, path: str) -> Addition | None:
        signals = self._file.signals(path) if self._file else None
        if signals is None:
            return Addition((), self._doubts, self._retry_at) if self._doubts else None
        for one in signals:
            if one.kind == "tdm-reservation" and one.value in ("0", "1"):
                statement = Statement("ai-train", one.value == "0", one.where)
                return Addition((statement,), self._doubts, self._retry_at)
        unset = _doubt(UNCLEAR, self._url, "has an entry whose tdm-reservation is neither 0 nor 1")
        return Addition((), (*self._doubts, unset), self._retry_at)

    def on(self, found: Permission, path: str) -> Permission:
        return addition.to(found) if (addition := self.addition(path)) else found


NO_RESERVATIONS = Reservations()


def reservations_in(origin: str, known: Knowledge) -> Reservations:
    url, copy = origin + TDMREP, known.copy
    file = TdmRep(copy.file) if copy and (copy.has_body or copy.source.truncated) else None
    return Reservations(url, file, _doubts(url, known, file), known.retry_at)


def _doubts(url: str, known: Knowledge, file: TdmRep | None) -> tuple[Doubt, ...]:
    source, outage, obstacle = known.copy and known.copy.source, known.outage, known.obstacle
    doubts = []
    if outage:
        why = f"could not be read ({outage.problem or f'the site answered {outage.status}'})"
        doubts.append(
            Doubt("old-copy", f"{url} {why}. An earlier copy serves.")
            if source
            else _doubt(UNCLEAR, url, why)
        )
    elif obstacle:
        doubts.append(obstacle if source else Doubt(NOT_READ, obstacle.message))
    if source and source.state != "ok" and not is_absent(source):
        doubts.append(_doubt(NOT_READ, url, f"was not served (the site answered {source.status})"))
    if file and not file.is_readable:
        doubts.append(_doubt(UNCLEAR, url, "is no JSON array, or is over 500 KiB"))
    elif file and file.first_unclear:
        doubts.append(_doubt(UNCLEAR, url, f"has no path as the location of entry {file.first_unclear}"))
    return tuple(doubts)


def _doubt(code: str, url: str, fault: str) -> Doubt:
    return Doubt(code, f"{url} {fault}, so a refusal of training may be missed.")

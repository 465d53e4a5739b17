"""Many sites as CSV or Markdown."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from typing import IO

from ..._base.batches import Failure
from ..._base.escaping import cell, doubts_text, markdown
from ..._base.values import SEVERITIES
from ..._catalog import PURPOSES
from .overview import SiteRow

MAIN_PURPOSES = tuple(PURPOSES)[:4]
_EXTRAS = {"preferences": "Preferences", "llms_txt": "llms.txt"}
_EXTRAS |= {word: word.capitalize() for word in ("errors", "warnings", "notes")}


def rows_of(sites: Iterable[SiteRow | Failure]) -> list[SiteRow]:
    """A site that failed gets a row too, which names the cause."""
    return [
        SiteRow(one.source, "error", str(one.error), name=one.name) if isinstance(one, Failure) else one
        for one in sites
    ]


def write_sites(rows: Iterable[SiteRow], out: IO[str]) -> None:
    writer = csv.writer(out)
    headlines = (f"{purpose}_summary" for purpose in PURPOSES)
    writer.writerow(("source", "state", *PURPOSES, *_EXTRAS, "cause", "missed", *headlines, "doubts", "name"))
    for row in rows:
        cells = [row.source, row.state, *map(row.stance, PURPOSES), *_extras(row), row.cause]
        cells += ["; ".join(row.missed), *(_headline(row, purpose) for purpose in PURPOSES)]
        writer.writerow(map(cell, [*cells, doubts_text(row.doubts), row.name]))


def sites_markdown(rows: Sequence[SiteRow]) -> Iterator[str]:
    headings = ["Site", "State", *(PURPOSES[one] for one in MAIN_PURPOSES), *_EXTRAS.values()]
    yield f"| {' | '.join(headings)} |"
    yield "|---" * len(headings) + "|"
    for row in rows:
        state = ": ".join(filter(None, (row.state, row.cause, *(f"missed {one}" for one in row.missed))))
        state += f". Not sure: {doubts_text(row.doubts)}" * bool(row.doubts)
        title = f"{row.name} ({row.source})" if row.name else row.source
        cells = [title, state, *(_headline(row, purpose) for purpose in MAIN_PURPOSES), *_extras(row)]
        yield f"| {' | '.join(map(markdown, cells))} |"


def _headline(row: SiteRow, purpose: str) -> str:
    return row.summary[purpose].headline if row.summary else ""


def _extras(row: SiteRow) -> list[str]:
    return ["; ".join(row.preferences), row.llms, *(str(row.counts.get(one, "")) for one in SEVERITIES)]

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


def rows_of(sites: Iterable[SiteRow | Failure]) -> list[SiteRow]:
    """A site that failed gets a row too, which names the cause."""
    return [
        SiteRow(one.source, "error", str(one.error), name=one.name) if isinstance(one, Failure) else one
        for one in sites
    ]


def write_sites(rows: Iterable[SiteRow], out: IO[str]) -> None:
    writer = csv.writer(out)
    headlines = (f"{purpose}_summary" for purpose in PURPOSES)
    writer.writerow(
        (
            "source",
            "state",
            *PURPOSES,
            "preferences",
            "llms_txt",
            "errors",
            "warnings",
            "notes",
            "cause",
            "missed",
            *headlines,
            "doubts",
            "name",
        )
    )
    for row in rows:
        cells = [
            row.source,
            row.state,
            *map(row.stance, PURPOSES),
            *_extras(row),
            row.cause,
            "; ".join(row.missed),
        ]
        writer.writerow(
            map(
                cell,
                [
                    *cells,
                    *(_headline(row, purpose) for purpose in PURPOSES),
                    doubts_text(row.doubts),
                    row.name,
                ],
            )
        )


def sites_markdown(rows: Sequence[SiteRow]) -> Iterator[str]:
    headings = [
        "Site",
        "State",
        *(PURPOSES[one] for one in MAIN_PURPOSES),
        "Preferences",
        "llms.txt",
        "Errors",
        "Warnings",
        "Notes",
    ]
    yield f"| {' | '.join(headings)} |"
    yield "|---" * len(headings) + "|"
    for row in rows:
        state = ": ".join(filter(None, (row.state, row.cause, *(f"missed {one}" for one in row.missed))))
        state += f". Not sure: {doubts_text(row.doubts)}" * bool(row.doubts)
        cells = [
            f"{row.name} ({row.source})" if row.name else row.source,
            state,
            *(_headline(row, purpose) for purpose in MAIN_PURPOSES),
            *_extras(row),
        ]
        yield f"| {' | '.join(map(markdown, cells))} |"


def _headline(row: SiteRow, purpose: str) -> str:
    return row.summary[purpose].headline if row.summary else ""


def _extras(row: SiteRow) -> list[str]:
    return ["; ".join(row.preferences), row.llms, *(str(row.counts.get(one, "")) for one in SEVERITIES)]

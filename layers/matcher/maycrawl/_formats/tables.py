"""Checked URLs as CSV, and many sites as CSV or Markdown."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from types import SimpleNamespace
from typing import IO

from .._base.values import SEVERITIES
from .._catalog import PURPOSES
from .._jobs.bulk import Answers, UrlChecker
from .._jobs.overview import SiteRow
from .escaping import cell, markdown

MAIN_PURPOSES = tuple(PURPOSES)[:4]


def write_checks(checker: UrlChecker, urls: Iterable[str], only: bool | None, out: IO[str]) -> None:
    """Most URLs get the same answers, so the rest of their rows is written out once."""
    as_line = csv.writer(SimpleNamespace(write=str)).writerow  # It returns what `write` does.

    @lru_cache(maxsize=1024)
    def row_ends(answers: Answers) -> list[str]:
        return [
            as_line(
                ("", cell(name), str(allowed).lower(), *((rule.line, cell(str(rule))) if rule else ("", "")))
            )
            for name, allowed, rule in checker.verdicts(answers)
            if only in (None, allowed)
        ]

    out.write(as_line(("url", "user_agent", "allowed", "line", "rule")))
    for url in urls:
        start = as_line([cell(url)]).removesuffix("\r\n")
        out.write("".join([start + end for end in row_ends(checker.count(url))]))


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
        writer.writerow(map(cell, [*cells, *(_headline(row, purpose) for purpose in PURPOSES)]))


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
        cells = [row.source, state, *(_headline(row, purpose) for purpose in MAIN_PURPOSES), *_extras(row)]
        yield f"| {' | '.join(map(markdown, cells))} |"


def _headline(row: SiteRow, purpose: str) -> str:
    return row.summary[purpose].headline if row.summary else ""


def _extras(row: SiteRow) -> list[str]:
    return ["; ".join(row.preferences), row.llms, *(str(row.counts.get(one, "")) for one in SEVERITIES)]

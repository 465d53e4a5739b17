"""Many sites as one HTML file, which loads nothing from elsewhere."""

import base64
import hashlib
from collections.abc import Sequence
from datetime import date
from html import escape
from pathlib import Path
from string import Template

from ...._base.values import Severity
from ...._base.wording import counted, printable
from ...._catalog import PURPOSES
from ..overview import ADMISSIONS, SiteRow, totals
from ..tables import MAIN_PURPOSES


def sites_html(rows: Sequence[SiteRow], day: date) -> str:
    page, style, script = (
        (Path(__file__).parent / f"report.{end}").read_text("utf-8") for end in ("html", "css", "js")
    )
    headings = ["Site", *(PURPOSES[purpose] for purpose in MAIN_PURPOSES), "Errors", "Warnings"]
    sums = [_total(totals(rows, purpose)) for purpose in MAIN_PURPOSES]
    sums += [f"<td>{sum(row.counts.get(severity, 0) for row in rows):,}</td>" for severity in _COUNTED]
    return Template(page).substitute(
        policy=f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}",
        style=f"<style>{style}</style>",
        script=f"<script>{script}</script>",
        sites=counted(len(rows), "site"),
        day=day.isoformat(),
        headings="".join(map(_heading, headings)),
        choices="".join(
            f'<option value="{column}">{PURPOSES[purpose]}</option>'
            for column, purpose in enumerate(MAIN_PURPOSES, 1)
        ),
        rows="\n".join(_matrix_row(number, row) for number, row in enumerate(rows, 1)),
        totals="".join(sums),
        details="\n".join(_details(number, row) for number, row in enumerate(rows, 1)),
    )


_COUNTED: tuple[Severity, ...] = ("error", "warning")


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def _text(text: str) -> str:
    return escape(printable(text))


def _heading(text: str) -> str:
    """Chromium leaves a button out of the headings that it repeats on each printed page."""
    return f'<th scope="col"><button type="button">{text}</button><span class="printed">{text}</span></th>'


def _total(counts: list[tuple[str, int]]) -> str:
    """The script counts again for each filter, so it is told the kinds."""
    lines = "<br>".join(f"{words}: {count:,}" for words, count in counts)
    return f'<td data-kinds="{",".join(ADMISSIONS)}">{lines}</td>'


def _title(row: SiteRow) -> str:
    source = _text(row.source) or "(empty)"
    return f"{_text(row.name)} <small>{source}</small>" if row.name else source


def _matrix_row(number: int, row: SiteRow) -> str:
    unsure = " (not sure)" * bool(row.doubts)
    cells = [f'<th scope="row"><a href="#site-{number}">{_title(row)}</a>{unsure}</th>']
    for purpose in MAIN_PURPOSES:
        count, words = row.let_in(purpose), row.admission(purpose)
        headline = row.summary[purpose].headline if row.summary else "Not checked"
        partly = " data-partly" if row.summary and row.summary[purpose].counts["mostly-closed"] else ""
        cells.append(
            f'<td class="{words.split()[0].lower()}" data-order="{-1 if count is None else count}"{partly}>'
            f"{words} <small>{_text(headline)}</small></td>"
        )
    cells += [
        f'<td data-order="{row.counts.get(one, -1)}">{row.counts.get(one, "")}</td>' for one in _COUNTED
    ]
    return ('<tr class="unsure">' if row.doubts else "<tr>") + f"{''.join(cells)}</tr>"


def _details(number: int, row: SiteRow) -> str:
    facts = [("robots.txt", row.cause), *(("Not sure", doubt.message) for doubt in row.doubts)]
    facts += [
        (one.title, f"{one.headline}. {one.detail}")
        for key, one in row.summary.items()
        if key in MAIN_PURPOSES and row.counts
    ]
    facts += [("Preferences", "; ".join(row.preferences)), ("llms.txt", row.llms)]
    facts += [("Missed", "; ".join(row.missed))]
    facts += [
        (one.severity.capitalize() + (f", line {one.line}" if one.line else ""), f"{one.message} {one.fix}")
        for one in row.problems
    ]
    items = "".join(f"<dt>{label}</dt><dd>{_text(text)}</dd>" for label, text in facts if text)
    answer = f"<p>{_text(row.answer.text)}</p>" if row.answer else ""
    return f'<section id="site-{number}"><h3>{_title(row)}</h3>{answer}<dl>{items}</dl></section>'

"""Many sites as one HTML file, which loads nothing from elsewhere."""

import base64
import hashlib
from collections.abc import Sequence
from datetime import date
from html import escape
from pathlib import Path
from string import Template

from ..._base.values import Severity
from ..._base.wording import counted, printable
from ..._catalog import PURPOSES
from ..._jobs.overview import SiteRow, totals
from ..tables import MAIN_PURPOSES

_ORDER = ("blocked", "mostly-closed", "mixed", "mostly-open", "open", "unknown", "")


def sites_html(rows: Sequence[SiteRow], day: date) -> str:
    page, style, script = (
        (Path(__file__).parent / f"report.{end}").read_text("utf-8") for end in ("html", "css", "js")
    )
    headings = ["Site", *(PURPOSES[purpose] for purpose in MAIN_PURPOSES), "Errors", "Warnings"]
    sums = [
        "<br>".join(f"{count:,} {stance.replace('-', ' ')}" for stance, count in totals(rows, purpose))
        for purpose in MAIN_PURPOSES
    ]
    sums += [f"{sum(row.counts.get(severity, 0) for row in rows):,}" for severity in _COUNTED]
    return Template(page).substitute(
        policy=f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}",
        style=f"<style>{style}</style>",
        script=f"<script>{script}</script>",
        sites=counted(len(rows), "site"),
        day=day.isoformat(),
        headings="".join(f'<th scope="col"><button type="button">{text}</button></th>' for text in headings),
        rows="\n".join(_matrix_row(number, row) for number, row in enumerate(rows, 1)),
        totals="".join(f"<td>{text}</td>" for text in sums),
        details="\n".join(_details(number, row) for number, row in enumerate(rows, 1)),
    )


_COUNTED: tuple[Severity, ...] = ("error", "warning")


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def _text(text: str) -> str:
    return escape(printable(text))


def _matrix_row(number: int, row: SiteRow) -> str:
    cells = [f'<th scope="row"><a href="#site-{number}">{_text(row.source) or "(empty)"}</a></th>']
    for purpose in MAIN_PURPOSES:
        stance = row.stance(purpose)
        headline = row.summary[purpose].headline if row.summary else "Not checked"
        cells.append(f'<td class="{stance}" data-order="{_ORDER.index(stance)}">{_text(headline)}</td>')
    cells += [
        f'<td data-order="{row.counts.get(one, -1)}">{row.counts.get(one, "")}</td>' for one in _COUNTED
    ]
    return f"<tr>{''.join(cells)}</tr>"


def _details(number: int, row: SiteRow) -> str:
    facts = [("robots.txt", row.cause)]
    facts += [
        (one.title, f"{one.headline}. {one.detail}")
        for key, one in row.summary.items()
        if key in MAIN_PURPOSES and row.counts
    ]
    facts += [
        ("Preferences", "; ".join(row.preferences)),
        ("llms.txt", row.llms),
        ("Missed", "; ".join(row.missed)),
    ]
    facts += [
        (one.severity.capitalize() + (f", line {one.line}" if one.line else ""), f"{one.message} {one.fix}")
        for one in row.problems
    ]
    items = "".join(f"<dt>{label}</dt><dd>{_text(text)}</dd>" for label, text in facts if text)
    return f'<section id="site-{number}"><h3>{_text(row.source) or "(empty)"}</h3><dl>{items}</dl></section>'

"""`maycrawl inspect`"""

from typing import Annotated

import typer

import maycrawl
from maycrawl import Batch, Failure, PageReport, Status

from .._jobs.page.document import crawler_rows
from .formats import AsJson, Writers, chosen_writer, format_option
from .options import AllowPrivate, option
from .terminal import complain, say, say_doubts, say_result, say_table, say_warnings

_Pages = Batch[PageReport | Failure]


def _text(pages: _Pages) -> None:
    for number, report in enumerate(one for one in pages if isinstance(one, PageReport)):
        if number:
            say()
        say((report.url, "bold"), " (after a redirect)" * bool(report.redirects))
        if report.refreshes_to:
            say(f"A refresh sends visitors on to {report.refreshes_to}")
        for obstacle in report.obstacles:
            say(("Not indexable: ", "bold red"), obstacle)
        if report.indexable:
            say(("Indexable", "green"), " for Googlebot and bingbot.")
        say_doubts(report.doubts, aside=False)
        say()
        _say_signals(report)
        say()
        say_table(["Crawlers", "Crawling", "Indexing", "Snippets", "AI use"], crawler_rows(report))
        if report.warnings:
            say()
            say_warnings(report.url, report.warnings)


def _say_signals(report: PageReport) -> None:
    rows = []
    for one in report.signals:
        whom = one.user_agent or ("its group" if one.kind == "robots.txt" else "everyone")
        rows.append([": ".join(filter(None, (one.name, one.value))), whom, one.where])
    if rows:
        say_table(["Signal", "For", "Found in"], rows)
    else:
        say("No signal was found.")
    if report.tdm_reserved is not None:
        say(f"By TDMRep, mining rights are {'reserved' if report.tdm_reserved else 'not reserved'}.")


def _json(pages: _Pages) -> None:
    say_result(pages if len(pages) > 1 else pages[0])


_WRITERS: Writers[_Pages] = {"text": _text, "json": _json}


def inspect(
    urls: Annotated[list[str], typer.Argument(metavar="URL...", help="The pages. Each is fetched once.")],
    expect: Annotated[
        str | None, option("indexable", "Fail if Google or Bing may not fetch or index a page.")
    ] = None,
    output: Annotated[str | None, format_option(*_WRITERS)] = None,
    as_json: AsJson = False,
    allow_private: AllowPrivate = False,
) -> Status:
    """Show all that a page asks of crawlers: robots.txt, headers, meta tags and TDMRep."""
    write = chosen_writer(output, as_json, _WRITERS)
    pages = maycrawl.inspect_pages(urls, expect=expect, allow_private=allow_private)
    failures = [one for one in pages if isinstance(one, Failure)]
    if len(pages) == 1 and failures:
        raise failures[0].error
    write(pages)
    for failure in failures:
        complain(f"{failure.source}: {failure.error}")
    return pages.status

"""`maycrawl diff`"""

from typing import Annotated

import typer

from .._formats.changes import diff_lines, diff_markdown
from .._formats.json_reports import diff_json, impact_json
from .._jobs import diff as job
from .._jobs.gate import Status, change_kinds, diff_status
from .._jobs.impact import impact
from .._sites.pages import Pages
from .._sites.sources import load, refuse_stdin_twice
from .options import (
    SOURCE_HELP,
    AllowPrivate,
    AsJson,
    Column,
    Sitemaps,
    UrlFiles,
    chosen_format,
    format_option,
)
from .terminal import complain, say, say_json, say_lines

_FORMATS = ("text", "json", "markdown")


def diff(
    old: Annotated[str, typer.Argument(metavar="OLD", help=SOURCE_HELP)],
    new: Annotated[str, typer.Argument(metavar="NEW", help=SOURCE_HELP)],
    dialect: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="rfc9309, google or yandex. The default is each crawler's own."),
    ] = None,
    url_files: UrlFiles = None,
    column: Column = None,
    sitemaps: Sitemaps = False,
    fail_on: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KIND", help="Also fail on a change of sitemap, delay, preference, setting, or any."
        ),
    ] = None,
    output: Annotated[str | None, format_option(*_FORMATS)] = None,
    as_json: AsJson = False,
    allow_private: AllowPrivate = False,
) -> Status:
    """Show what becomes blocked or allowed, for whom, over all paths."""
    output, failing = chosen_format(output, as_json, _FORMATS), change_kinds(fail_on or [])
    refuse_stdin_twice(old, new, *url_files or [])
    before, after = load(old, allow_private), load(new, allow_private)
    result = job.diff(before, after, dialect)
    pages = Pages(url_files or [], column, [before, after] if sitemaps else [], allow_private)
    effect = impact(before, after, pages, dialect) if url_files or sitemaps else None
    if output == "json":
        say_json(
            diff_json(result)
            | ({"pages": impact_json(effect), "unread_sitemaps": pages.gaps} if effect else {})
        )
    elif output == "markdown":
        for line in diff_markdown(result, effect, pages.gaps):
            say(line)
    else:
        say_lines(diff_lines(result, effect))
    for gap in pages.gaps:
        complain(gap)
    return diff_status(result, failing, bool(pages.gaps))

"""`maycrawl audit`"""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import UTC, date, datetime
from typing import Annotated, NamedTuple

import typer

from .._base.errors import InvalidParameter, MaycrawlError
from .._base.paths import split_url
from .._formats.html import sites_html
from .._formats.json_reports import audit_json, error_json
from .._formats.room import Json
from .._formats.tables import sites_markdown, write_sites
from .._jobs.audit import Audit
from .._jobs.gate import Expectation, Miss, Status, audit_status, error_status, missed_expectations, overall
from .._jobs.overview import SiteRow, site_row
from .._lint.registry import Question
from .._sites.batch import each
from .._sites.sources import audit_source, label, refuse_stdin_twice, sites_in
from .audit_table import say_audit
from .config import read_config
from .options import (
    SOURCE_HELP,
    AllowPrivate,
    AsJson,
    Column,
    ConfigFile,
    SiteFiles,
    chosen_format,
    format_option,
)
from .terminal import complain, progress, say, say_json, whole_output

_FORMATS = ("text", "json", "csv", "markdown", "html")


class _Result(NamedTuple):
    status: Status
    row: SiteRow
    misses: list[Miss]
    audit: Audit | None
    """Kept only for the formats that show all of it."""


def audit(
    sources: Annotated[list[str] | None, typer.Argument(metavar="[SOURCE]...", help=SOURCE_HELP)] = None,
    site_files: SiteFiles = None,
    column: Column = None,
    path: Annotated[
        str | None,
        typer.Option(
            "--path", metavar="PATH", help="The path to test. The default is the page in SOURCE, or /."
        ),
    ] = None,
    expect: Annotated[
        list[str] | None,
        typer.Option(
            metavar="WHO=WHAT",
            help=(
                "Fail unless a purpose or crawler is open, blocked or closed (whole site), or allowed "
                "(the path). NAME=any makes an exception."
            ),
        ),
    ] = None,
    brief: Annotated[bool, typer.Option("--brief", help="Leave out the table.")] = False,
    output: Annotated[str | None, format_option(*_FORMATS)] = None,
    as_json: AsJson = False,
    config: ConfigFile = None,
    allow_private: AllowPrivate = False,
) -> Status:
    """Show which AI and search crawlers get in, for one site or many."""
    output = chosen_format(output, as_json, _FORMATS)
    refuse_stdin_twice(*sources or [], *site_files or [])
    expectations = [one for text in expect or read_config(config).expect for one in Expectation.parse(text)]
    split_url(path or "/")
    listed = sites_in(site_files or [], column)
    everything, sites_only = [*(sources or []), *listed], set(listed) - set(sources or [])
    if not everything:
        raise InvalidParameter("Name a file or a site, or a list of sites with --sites.")

    def job(source: str) -> _Result:
        found = audit_source(source, path, allow_private, source in sites_only)
        misses = missed_expectations(found, expectations)
        row = site_row(source, found, (miss.expectation for miss in misses))
        return _Result(
            audit_status(found, misses), row, misses, found if output in ("text", "json") else None
        )

    with progress(len(everything)) as advance:
        results = list(zip(everything, each(everything, job, advance), strict=True))
    is_single = len(everything) == 1 and not listed
    if is_single and isinstance(results[0][1], MaycrawlError) and output in ("text", "json"):
        raise results[0][1]
    if output == "json":
        documents = [_json(source, one, path, is_single) for source, one in results]
        say_json(documents[0] if is_single else documents)
    elif output == "text":
        _say_text(results, bool(expectations), brief or bool(listed))
    else:
        _say_rows(
            [site_row(source, one) if isinstance(one, MaycrawlError) else one.row for source, one in results],
            output,
        )
    return overall(error_status(one) if isinstance(one, MaycrawlError) else one.status for _, one in results)


def _json(source: str, result: _Result | MaycrawlError, path: str | None, for_widget: bool) -> Json:
    if isinstance(result, MaycrawlError):
        complain(f"{source}: {result}")
        return error_json(source, result)
    assert result.audit
    return audit_json(result.audit, for_widget, question=Question((path or "/",))) | {
        "source": source,
        "missed": list(map(asdict, result.misses)),
        "generated_at": f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}",
    }


def _say_text(
    results: Sequence[tuple[str, _Result | MaycrawlError]], has_expectations: bool, brief: bool
) -> None:
    for number, (source, result) in enumerate(results):
        if number:
            say()
        if isinstance(result, MaycrawlError):
            say((source, "bold"), ": not checked.")
            complain(f"{source}: {result}")
        elif result.audit:
            say_audit(
                label(source, result.audit.robots),
                result.audit,
                result.misses if has_expectations else None,
                brief,
            )


def _say_rows(rows: list[SiteRow], output: str) -> None:
    with whole_output(is_csv=output == "csv") as out:
        if output == "csv":
            write_sites(rows, out)
        elif output == "markdown":
            out.writelines(f"{line}\n" for line in sites_markdown(rows))
        else:
            out.write(sites_html(rows, date.today()))

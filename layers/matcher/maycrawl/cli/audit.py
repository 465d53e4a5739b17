"""`maycrawl audit`"""

from dataclasses import asdict
from typing import Annotated

import typer

from .._base.errors import MaycrawlError
from .._base.paths import split_url
from .._formats.json_reports import audit_json
from .._formats.room import Json
from .._jobs.gate import Expectation, Status, audit_status, error_status, missed_expectations, overall
from .._sites.batch import each
from .._sites.sources import audit_source, label, refuse_stdin_twice
from .audit_table import say_audit
from .options import SOURCE_HELP, AllowPrivate, AsJson
from .terminal import complain, say, say_json


def audit(
    sources: Annotated[list[str], typer.Argument(metavar="SOURCE...", help=SOURCE_HELP)],
    path: Annotated[str, typer.Option("--path", metavar="PATH", help="The path to test.")] = "/",
    expect: Annotated[
        list[str] | None,
        typer.Option(
            metavar="WHO=WHAT",
            help="Fail unless a purpose or crawler is open or blocked (whole site), or allowed (the path).",
        ),
    ] = None,
    brief: Annotated[bool, typer.Option("--brief", help="Leave out the table.")] = False,
    as_json: AsJson = False,
    allow_private: AllowPrivate = False,
) -> None:
    """Show which AI and search crawlers get in."""
    refuse_stdin_twice(*sources)
    expectations = [Expectation.parse(text) for text in expect or []]
    split_url(path)

    statuses: list[Status] = []
    documents: list[Json] = []
    results = each(sources, lambda source: audit_source(source, path, allow_private))
    for number, (source, result) in enumerate(results, 1):
        if len(sources) > 1:
            say((f"[{number}/{len(sources)}] {source}", "dim"), aside=True)
        if isinstance(result, MaycrawlError):
            if len(sources) == 1:
                raise result
            complain(str(result))
            statuses.append(error_status(result))
            documents.append({"source": source, "error": {"code": result.code, "detail": str(result)}})
            continue
        misses = missed_expectations(result, expectations)
        statuses.append(audit_status(result, misses))
        if as_json:
            extra = {"source": source, "missed": list(map(asdict, misses))}
            documents.append(audit_json(result, for_widget=False) | extra)
        else:
            say_audit(label(source, result.robots), result, misses if expect else None, brief)
            if number < len(sources):
                say()
    if as_json:
        say_json(documents[0] if len(sources) == 1 else documents)
    raise typer.Exit(overall(statuses))

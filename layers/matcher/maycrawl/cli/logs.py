"""`maycrawl logs`"""

from collections.abc import Sequence
from typing import Annotated

import typer

from .._base.wording import counted
from .._formats.logs import logs_json, write_visits
from .._jobs.gate import Status
from .._jobs.logs import LogReader, LogReport, read_since
from .._jobs.logs.visits import Visits
from .._sites.logs import load_ranges, log_lines
from .._sites.sources import label, load, refuse_stdin_twice
from .options import AllowPrivate, AsJson, Source, chosen_format, format_option
from .terminal import Part, cite, say, say_json, say_table, whole_output

_FORMATS = ("text", "json", "csv")
_HEADINGS = (
    "Crawler",
    "Requests",
    "Bytes",
    "First",
    "Last",
    "Read robots.txt",
    "Closed: fetched",
    "Closed: refused",
)


def logs(
    source: Source,
    files: Annotated[
        list[str],
        typer.Argument(metavar="LOG...", help="Access logs, plain or gzipped; - for standard input."),
    ],
    since: Annotated[
        str | None, typer.Option(metavar="DATE", help="Leave out earlier requests, as in 2026-01-31.")
    ] = None,
    ranges: Annotated[
        list[str] | None,
        typer.Option(
            metavar="OPERATOR=FILE_OR_URL", help="An operator's published addresses, to verify its crawlers."
        ),
    ] = None,
    host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A host that the file governs, if the log has several."),
    ] = None,
    output: Annotated[str | None, format_option(*_FORMATS)] = None,
    as_json: AsJson = False,
    allow_private: AllowPrivate = False,
) -> Status:
    """Show what crawlers did, and whether they fetched what the file closes to them."""
    output = chosen_format(output, as_json, _FORMATS)
    refuse_stdin_twice(source, *files)
    start = None if since is None else read_since(since)
    reader = LogReader(
        load(source, allow_private), start, load_ranges(ranges or [], allow_private), host or []
    )
    for file in files:
        reader.read(log_lines(file), label(file))
    report = reader.report()
    if output == "json":
        say_json(logs_json(report))
        return report.status
    if output == "csv":
        with whole_output(is_csv=True) as out:
            write_visits(report, out)
    else:
        _say_visits("In the catalog", report.crawlers)
        _say_visits("Frequent, and not in the catalog", report.other_crawlers)
    _say_limits(report, aside=output == "csv")
    return report.status


def _say_visits(title: str, everyone: Sequence[Visits]) -> None:
    say((title, "bold"), "" if everyone else ": none")
    if everyone:
        say_table(_HEADINGS, map(_cells, everyone))
    for one in everyone:
        if one.closed_paths:
            say()
            say(
                (one.token, "bold"),
                (
                    f" fetched closed paths{'' if one.paths_are_exact else ' (at least as often)'}. "
                    f"{one.caveat or ''}"
                ),
            )
        for closed in one.closed_paths:
            say(f"  {closed.requests:>6,}  {closed.path}", (f"  {cite(closed.rule)}", "dim"))
    say()


def _cells(one: Visits) -> list[Part]:
    def split(count: int, verified: int | None) -> str:
        return (
            f"{count:,} claimed" if verified is None else f"{verified:,} verified, {count - verified:,} other"
        )

    return [
        one.token + " (may ignore)" * bool(one.caveat and one.operator),
        split(one.requests, one.verified_requests),
        f"{one.bytes:,}",
        *(f"{time:%Y-%m-%d}" if time else "-" for time in (one.first_visit, one.last_visit)),
        "yes" if one.read_robots_txt else "not seen",
        (split(one.blocked_requests, one.verified_blocked_requests), "red") if one.blocked_requests else "0",
        f"{one.refused_requests:,}",
    ]


def _say_limits(report: LogReport, aside: bool) -> None:
    left_out = {
        "unreadable": report.unreadable,
        "without a user agent": report.without_user_agent,
        "of crawlers on another host": report.other_host,
        "of crawlers before --since": report.before_since,
    }
    say(
        counted(report.lines, "line"),
        *(f", {count:,} {why}" for why, count in left_out.items() if count),
        ".",
        aside=aside,
    )
    if report.first_unreadable:
        say(f"The first unreadable one is {report.first_unreadable}", aside=aside)
    for note in report.notes:
        say((note, "dim"), aside=aside)

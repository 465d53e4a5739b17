"""`maycrawl logs`"""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

import typer

import maycrawl

from .. import LogReport, Status
from .._base.wording import counted
from .._jobs.logs.visits import Visits
from .._jobs.logs.writers import write_visits
from .formats import AsJson, Writers, chosen_writer, format_option, verbose_option
from .options import AllowPrivate, Source, Texts, option, refuse_stdin_twice
from .terminal import Part, cite, say, say_doubts, say_result, say_table, whole_output

_DETAILS = ("Bytes", "First", "Last", "Read robots.txt", "Busiest minute")
"""The columns that only --verbose shows."""


def _text(report: LogReport, is_verbose: bool = False) -> None:
    say((report.effect, "bold"))
    say_doubts(report.doubts, aside=False)
    everyone = (*report.crawlers, *report.other_crawlers)
    for one in everyone:
        _say_paths(one)
    _say_delays(
        [one for one in everyone if one.crawl_delay and (is_verbose or one.kept_crawl_delay is False)]
    )
    for title, theirs in (("In the catalog", report.crawlers), ("Not in the catalog", report.other_crawlers)):
        if rows := list(map(_cells, theirs)):
            headings = [heading for heading in rows[0] if is_verbose or heading not in _DETAILS]
            say()
            say((title, "bold"))
            say_table(headings, ([row[heading] for heading in headings] for row in rows))
    say()
    _say_limits(report, aside=False)


def _csv(report: LogReport) -> None:
    with whole_output(is_csv=True) as out:
        write_visits(report, out)
    say_doubts(report.doubts)
    _say_limits(report, aside=True)


_WRITERS: Writers[LogReport] = {"text": _text, "json": say_result, "csv": _csv}
_LOGS = "Access logs, plain or gzipped; - for standard input."
_RANGES = "Verify an operator's crawlers by address. With no file, its published list is fetched."
_FIELD = (
    "A JSON or CSV log's key for time, date, address, host, path, query, status, action, bytes, agent, "
    "forwarded or line."
)


def logs(
    source: Source,
    files: Annotated[list[str], typer.Argument(metavar="LOG...", help=_LOGS)],
    since: Annotated[str | None, option("DATE", "Leave out earlier requests, as in 2026-01-31.")] = None,
    ranges: Annotated[Texts, option("OPERATOR[=FILE_OR_URL]", _RANGES)] = None,
    forwarded: Annotated[
        bool, typer.Option("--forwarded", help="Behind a proxy, take the last address in X-Forwarded-For.")
    ] = False,
    host: Annotated[Texts, option("NAME", "A host that the file governs, if the log has several.")] = None,
    log_format: Annotated[
        str | None, option("STRING", "The log's nginx log_format or Apache LogFormat.")
    ] = None,
    field: Annotated[Texts, option("NAME=KEY.KEY", _FIELD)] = None,
    verbose: Annotated[bool, verbose_option("bytes, dates, rates and the delays that were kept")] = False,
    output: Annotated[str | None, format_option(*_WRITERS)] = None,
    as_json: AsJson = False,
    allow_private: AllowPrivate = False,
) -> Status:
    """Show what crawlers did, and whether they fetched what the file closes to them."""
    writers: Writers[LogReport] = {**_WRITERS, "text": partial(_text, is_verbose=verbose)}
    write = chosen_writer(output, as_json, writers)
    refuse_stdin_twice(source, *files)
    report = maycrawl.read_logs(
        maycrawl.load(source, allow_private=allow_private),
        files,
        since=since,
        ranges=ranges or (),
        hosts=host or (),
        log_format=log_format,
        fields=field or (),
        forwarded=forwarded,
        allow_private=allow_private,
    )
    write(report)
    return report.status


def _say_paths(one: Visits) -> None:
    at_least = "" if one.paths_are_exact else " (at least as often)"
    if one.closed_paths:
        say()
        if one.fetched_closed_path:
            say((one.token, "bold"), f" fetched closed paths{at_least}. {one.caveat or ''}")
        else:
            say("Unverified requests in the name of ", (one.token, "bold"), f" got closed paths{at_least}.")
    for closed in one.closed_paths:
        say(f"  {closed.requests:>6,}  {closed.path}", (f"  {cite(closed.rule)}", "dim"))
    if one.refused_open_paths:
        say()
        say((one.token, "bold"), f" was refused by the server on paths that the file allows{at_least}.")
    for refused in one.refused_open_paths:
        say(f"  {refused.requests:>6,}  {refused.path}", (f"  status {refused.status}", "dim"))


def _say_delays(delayed: Sequence[Visits]) -> None:
    if delayed:
        say()
    for one in delayed:
        unread = " Its operator says that it does not read that line." if one.ignores_crawl_delay else ""
        say((one.token, "bold"), f" {_delay_kept(one)}{unread}")


def _delay_kept(one: Visits) -> str:
    delay = f"its Crawl-delay of {one.crawl_delay:g} s"
    if one.kept_crawl_delay is None:
        which = "requests" if one.verified_requests is None else "verified requests"
        return f"has too few {which} with a time to show whether it keeps {delay}."
    if one.kept_crawl_delay:
        return f"kept {delay}."
    return f"did not keep {delay}: {counted(one.early_requests, 'request')} came too soon."


def _cells(one: Visits) -> dict[str, Part]:
    """By heading."""

    def split(count: int, verified: int | None) -> str:
        return (
            f"{count:,} claimed" if verified is None else f"{verified:,} verified, {count - verified:,} other"
        )

    def marked(count: int, verified: int | None, style: str) -> Part:
        return (split(count, verified), style) if count else "0"

    busiest = one.busiest_minute and f"{one.busiest_minute_requests:,} at {one.busiest_minute:%Y-%m-%d %H:%M}"
    return {
        "Crawler": one.token + " (may ignore)" * bool(one.caveat and one.operator),
        "Requests": split(one.requests, one.verified_requests),
        "Bytes": f"{one.bytes:,}" if one.bytes else "-",
        "First": f"{one.first_visit:%Y-%m-%d}" if one.first_visit else "-",
        "Last": f"{one.last_visit:%Y-%m-%d}" if one.last_visit else "-",
        "Read robots.txt": "yes" if one.read_robots_txt else "not seen",
        "Closed: fetched": marked(one.blocked_requests, one.verified_blocked_requests, "red"),
        "Closed: refused": f"{one.refused_requests:,}",
        "Open: refused": marked(one.refused_open_requests, one.verified_refused_open_requests, "yellow"),
        "Busiest minute": busiest or "-",
    }


def _say_limits(report: LogReport, aside: bool) -> None:
    left_out = {
        "unreadable": report.unreadable,
        "of the server's own messages": report.not_requests,
        "without a user agent": report.without_user_agent,
        "of browsers or other clients (not judged)": report.other_clients,
        "of crawlers on another host": report.other_host,
        "of crawlers before --since": report.before_since,
    }
    counts = (f", {count:,} {why}" for why, count in left_out.items() if count)
    say(counted(report.lines, "line"), *counts, ".", aside=aside)
    if report.fields:
        taken = (f"{field}={' or '.join(keys)}" for field, keys in report.fields.items())
        say(f"Fields: {', '.join(taken)}. To take another, use --field.", aside=aside)
    for note in report.notes:
        say((note, "dim"), aside=aside)

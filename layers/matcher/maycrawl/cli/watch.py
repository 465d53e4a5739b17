"""`maycrawl watch`"""

import sys
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

import maycrawl
from maycrawl import Batch, DayReport, InvalidParameter, SiteReport, Status, Version

from .._jobs.diff.text import diff_lines
from .formats import AsJson, Writers, chosen_writer
from .options import AllowPrivate, Column, SiteFiles, Texts, option, refuse_stdin_twice
from .terminal import say, say_doubts, say_json, say_lines, say_notes


def _text(reports: Sequence[SiteReport]) -> None:
    for one in reports:
        when = f" (version {one.version.number}, {_time(one.version.seen_at)})" if one.version else ""
        say((one.site, "bold"), f"{when}: {one.detail}")
        if one.version:
            say(f"  {_record(one.version)}")
        if one.diff is not None:
            say_lines(line._replace(depth=line.depth + 1) for line in diff_lines(one.diff))
        elif one.event not in ("error", "unsure"):  # There, the detail is the doubt.
            say_doubts(one.doubts, aside=False)


def _days_as_text(reports: Sequence[DayReport]) -> None:
    for one in reports:
        for version, audit in one.versions:
            say(
                (f"{one.site} on {one.day}", "bold"),
                f": version {version.number}, first seen {_time(version.seen_at)}.",
            )
            say(_record(version))
            say()
            for line in (audit.robots.text or "").splitlines():
                say(f"  | {line.expandtabs()}")
            say()
            for purpose in audit.summary.values():
                say(f"{purpose.title}: ", (purpose.headline, "bold"), f". {purpose.detail}")
        say_doubts(one.doubts, aside=False)


def _json(reports: Sequence[SiteReport | DayReport]) -> None:
    say_json(list(map(maycrawl.to_json, reports)))


def _time(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M} UTC"


def _record(version: Version) -> str:
    digest = f"SHA-256 {version.digest}" if version.digest else "The site had no robots.txt"
    return f"Last seen {_time(version.last_seen)}. {digest}."


_WRITERS: Writers[Sequence[SiteReport]] = {"text": _text, "json": _json}
_DAY_WRITERS: Writers[Sequence[DayReport]] = {"text": _days_as_text, "json": _json}


def watch(
    state: Annotated[Path, option("DIR", "The folder that keeps each version.")],
    sites: Annotated[Texts, typer.Argument(metavar="[SITE]...", help="The sites to watch.")] = None,
    site_files: SiteFiles = None,
    column: Column = None,
    history: Annotated[
        bool, typer.Option("--history", help="List the kept versions, and fetch nothing.")
    ] = False,
    at: Annotated[
        str | None, option("DATE", "Show the file as it was on that day, and fetch nothing.")
    ] = None,
    quiet: Annotated[bool, typer.Option("--quiet", help="Print only changes and faults.")] = False,
    as_json: AsJson = False,
    allow_private: AllowPrivate = False,
) -> Status:
    """Report what changed since the last run, once. For cron or CI."""
    write = chosen_writer(None, as_json, _WRITERS)

    def report(reports: Batch[SiteReport]) -> None:
        if shown := [one for one in reports if not quiet or one.status or one.event == "changed"]:
            write(shown)
        say_notes(() if quiet else reports.notes)
        say_doubts(reports.list_doubts)
        sys.stdout.flush()  # A change counts as reported only once it is out.

    refuse_stdin_twice(*site_files or [])
    watched = maycrawl.load_sites(site_files or [], column, typed=sites or ())
    if at is not None:
        if history:
            raise InvalidParameter("Choose either --at or --history.")
        days = maycrawl.watch_at(watched, state, at)
        chosen_writer(None, as_json, _DAY_WRITERS)(days)
        say_doubts(days.list_doubts)
        return days.status
    if history:
        report(past := maycrawl.watch_history(watched, state))
        return past.status
    return maycrawl.watch(watched, state, report=report, allow_private=allow_private).status

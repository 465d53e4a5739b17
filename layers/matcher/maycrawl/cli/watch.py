"""`maycrawl watch`"""

import sys
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from .._base.addresses import Origin
from .._base.errors import InvalidParameter
from .._formats.changes import diff_lines
from .._formats.json_reports import diff_json
from .._jobs.gate import Status, overall
from .._sites import watch as job
from .._sites.site import fetch
from .._sites.sources import refuse_stdin_twice, sites_in
from .options import AllowPrivate, AsJson, Column, SiteFiles
from .terminal import say, say_json, say_lines


def watch(
    state: Annotated[Path, typer.Option(metavar="DIR", help="The folder that keeps each version.")],
    sites: Annotated[
        list[str] | None, typer.Argument(metavar="[SITE]...", help="The sites to watch.")
    ] = None,
    site_files: SiteFiles = None,
    column: Column = None,
    history: Annotated[
        bool, typer.Option("--history", help="List the kept versions, and fetch nothing.")
    ] = False,
    as_json: AsJson = False,
    allow_private: AllowPrivate = False,
) -> Status:
    """Report what changed since the last run, once. For cron or CI."""
    from .._sites.state_folder import StateFolder  # Its lock is slow to import.

    refuse_stdin_twice(*site_files or [])
    watched, folder = [*(sites or []), *sites_in(site_files or [], column)], StateFolder(state)
    if not watched:
        raise InvalidParameter("Name a site, or a list of sites with --sites.")
    if history:
        folder.require_known_format()
        past: list[job.Sighting] = []
        for origin in map(Origin.parse, watched):
            if not (versions := folder.versions(origin)):
                raise InvalidParameter(f"{state} holds no version of {origin}.")
            past += job.history(origin, versions)
        _report(past, as_json)
        return Status.GOOD
    with folder.locked():
        sightings = job.watch(
            watched, folder, partial(fetch, allow_private=allow_private), partial(_report, as_json=as_json)
        )
    return overall(sighting.status for sighting in sightings)


def _report(sightings: Iterable[job.Sighting], as_json: bool) -> None:
    if as_json:
        say_json(
            [
                {
                    "site": one.site,
                    "event": one.event,
                    "detail": one.detail,
                    "version": one.version and one.version.number,
                    "seen_at": one.version and f"{one.version.seen_at:%Y-%m-%dT%H:%M:%SZ}",
                    "diff": one.diff and diff_json(one.diff),
                }
                for one in sightings
            ]
        )
    for one in () if as_json else sightings:
        when = (
            f" (version {one.version.number}, {one.version.seen_at:%Y-%m-%d %H:%M} UTC)"
            if one.version
            else ""
        )
        say((one.site, "bold"), f"{when}: {one.detail}")
        if one.diff:
            say_lines(line._replace(depth=line.depth + 1) for line in diff_lines(one.diff))
    sys.stdout.flush()  # A change counts as reported only once it is out.

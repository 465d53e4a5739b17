"""One pass over watched sites. The CLI keeps the versions in a folder, and the keeper in a table."""

import os
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import Protocol, runtime_checkable

from ..._base.addresses import Origin
from ..._base.batches import Batch, Failure, batch_of
from ..._base.errors import HostNotFound, InvalidParameter, MaycrawlError
from ..._base.listed import Intake
from ..._base.results import Status, status_of
from ..._base.wording import quoted
from ..._io import site as live
from ..._io.batch import each
from ..._robots import Robots
from .result import DayReport, SiteReport, Version
from .versions import compared, on_day, report_on

Folder = str | os.PathLike[str]


@runtime_checkable
class Store(Protocol):
    def latest(self, origin: Origin) -> Version | None: ...
    def add(self, origin: Origin, version: Version) -> None: ...


def watch(
    sites: Iterable[str] | str,
    store: Folder | Store,
    fetch: Callable[[str], Robots] | None = None,
    report: Callable[[Batch[SiteReport]], None] | None = None,
    *,
    allow_private: bool = False,
) -> Batch[SiteReport]:
    """Fetch each site's robots.txt, say what changed since the last run, and keep the new versions.

    `store` is a folder, or an object with `latest` and `add`. Nothing is kept until `report` has returned.
    So after a crash, a change may be reported twice. It is never missed.
    """
    if isinstance(store, str | os.PathLike):
        from .state_folder import StateFolder  # Its lock is slow to import, and the keeper has none.

        folder = StateFolder(Path(store))
        with folder.locked():
            reports = watch(sites, folder, fetch, report, allow_private=allow_private)
            for one in reports:
                if one.confirmed:
                    folder.confirm(Origin.parse(one.site), one.confirmed)
            return reports
    if not isinstance(store, Store):
        raise InvalidParameter(
            f"store must be a folder, or have latest and add. It is {type(store).__name__}."
        )
    fetch = fetch or partial(live.fetch, allow_private=allow_private)

    def look(site: str) -> SiteReport:
        origin = Origin.parse(site)
        return report_on(origin, store.latest(origin), fetch(site))

    listed = Intake(sites, "sites")
    found = each(list({_origin_or_text(site): site for site in listed}.values()), look)
    reports = batch_of((_failed(one) if isinstance(one, Failure) else one for one in found), listed)
    if report:
        report(reports)
    for one in reports:
        if one.version:
            store.add(Origin.parse(one.site), one.version)
    return reports


def watch_history(sites: Iterable[str] | str, folder: Folder) -> Batch[SiteReport]:
    """List the versions that `watch` kept in a folder, each with what it changed. Nothing is fetched."""
    from .state_folder import StateFolder

    store, listed, reports = StateFolder(Path(folder)), Intake(sites, "sites"), []
    store.require_known_format()
    for origin in map(Origin.parse, listed):
        if not (versions := store.versions(origin)):
            raise InvalidParameter(f"{folder} holds no version of {origin}.")
        for earlier, version in zip([None, *versions], versions, strict=False):
            found = compared(origin, earlier, version)
            reports.append(replace(found, status=status_of(False, found.doubts)))  # The past is no finding.
    return batch_of(reports, listed)


def watch_at(sites: Iterable[str] | str, folder: Folder, day: date | str) -> Batch[DayReport]:
    """Say what each site's robots.txt was on a day in UTC, by the record that `watch` kept in a folder."""
    from .state_folder import StateFolder

    try:
        when = date.fromisoformat(day.strip()) if isinstance(day, str) else date(day.year, day.month, day.day)
    except ValueError:
        raise InvalidParameter(f"{quoted(str(day))} is no date. Write it as in 2026-01-31.") from None
    store, listed = StateFolder(Path(folder)), Intake(sites, "sites")
    store.require_known_format()
    origins = map(Origin.parse, listed)
    return batch_of((on_day(origin, store.versions(origin), when) for origin in origins), listed)


def _origin_or_text(site: str) -> Origin | str:
    try:
        return Origin.parse(site)
    except MaycrawlError:
        return site


def _failed(failure: Failure) -> SiteReport:
    status = Status.UNSURE if isinstance(failure.error, HostNotFound) else failure.status
    return SiteReport(failure.source, "error", str(failure.error), status, doubts=failure.doubts)

"""A log report as JSON and as CSV."""

import csv
from datetime import datetime
from typing import IO

from .._jobs.logs import LogReport
from .._jobs.logs.visits import Visits
from .escaping import cell
from .room import Json, flat

_COLUMNS = (
    "token",
    "requests",
    "blocked_requests",
    "refused_requests",
    "verified_requests",
    "verified_blocked_requests",
    "bytes",
    "first_visit",
    "last_visit",
    "read_robots_txt",
    "operator",
    "caveat",
)


def logs_json(report: LogReport) -> Json:
    return flat(report) | {
        name: list(map(_visits, getattr(report, name))) for name in ("crawlers", "other_crawlers")
    }


def _visits(visits: Visits) -> Json:
    fields = {name: getattr(visits, name) for name in (*_COLUMNS, "paths_are_exact")}
    times = {
        name: f"{value:%Y-%m-%dT%H:%M:%SZ}" for name, value in fields.items() if isinstance(value, datetime)
    }
    paths = [flat(one) | {"rule": one.rule and one.rule._asdict()} for one in visits.closed_paths]
    return (
        fields
        | times
        | {"identity": "claimed" if visits.verified_requests is None else "split", "closed_paths": paths}
    )


def write_visits(report: LogReport, out: IO[str]) -> None:
    writer = csv.writer(out)
    writer.writerow((*_COLUMNS, "identity", "closed_paths"))
    for visits in (*report.crawlers, *report.other_crawlers):
        row = _visits(visits) | {"read_robots_txt": str(visits.read_robots_txt).lower()}
        paths = ", ".join(
            f"{one.path} ({one.requests}, line {one.rule and one.rule.line})" for one in visits.closed_paths
        )
        writer.writerow(
            [
                *(cell("" if row[name] is None else str(row[name])) for name in (*_COLUMNS, "identity")),
                cell(paths),
            ]
        )

"""A log report as JSON and as CSV."""

import csv
from datetime import datetime
from typing import IO

from ..._base.escaping import cell
from ..._base.size_limit import Json, flat
from ..audit.document import doubts_json, time_json
from .report import LogReport
from .visits import Visits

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
_REFUSED_OPEN = ("refused_open_requests", "verified_refused_open_requests")


def logs_json(report: LogReport) -> Json:
    return flat(report) | {
        "crawlers": list(map(_visits, report.crawlers)),
        "other_crawlers": list(map(_visits, report.other_crawlers)),
        "notes": list(report.notes),
        "doubts": doubts_json(report.doubts),
    }


def _visits(visits: Visits) -> Json:
    fields = {name: getattr(visits, name) for name in (*_COLUMNS, *_REFUSED_OPEN, "paths_are_exact")}
    times = {name: time_json(value) for name, value in fields.items() if isinstance(value, datetime)}
    paths = [flat(one) | {"rule": one.rule and one.rule._asdict()} for one in visits.closed_paths]
    return (
        fields
        | times
        | {"identity": "claimed" if visits.verified_requests is None else "split", "closed_paths": paths}
        | {"refused_open_paths": list(map(flat, visits.refused_open_paths))}
    )


def write_visits(report: LogReport, out: IO[str]) -> None:
    columns = (*_COLUMNS, "identity", "closed_paths", *_REFUSED_OPEN, "refused_open_paths")
    writer = csv.writer(out)
    writer.writerow(columns)
    for visits in (*report.crawlers, *report.other_crawlers):
        row = _visits(visits) | {
            "read_robots_txt": str(visits.read_robots_txt).lower(),
            "closed_paths": ", ".join(
                f"{one.path} ({one.requests}, line {one.rule and one.rule.line})"
                for one in visits.closed_paths
            ),
            "refused_open_paths": ", ".join(
                f"{one.path} ({one.requests}, status {one.status})" for one in visits.refused_open_paths
            ),
        }
        writer.writerow([cell("" if row[name] is None else str(row[name])) for name in columns])

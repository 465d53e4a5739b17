"""What was seen of a watched site, as JSON."""

from ..._base.plain import flat, plain
from ..._base.size_limit import Json
from ..diff.document import diff_json
from .result import DayReport, SiteReport, Version


def watched_json(report: SiteReport) -> Json:
    own = {"site": report.site, "event": report.event, "detail": report.detail}
    diff = None if report.diff is None else diff_json(report.diff)
    return own | _version(report.version) | {"diff": diff, "doubts": plain(report.doubts)}


def day_json(report: DayReport) -> Json:
    versions = [
        {
            **_version(version),
            "text": None if version.data is None else version.data.decode("utf-8", "replace"),
            "summary": plain(audit.summary),
            "stances": {row.crawler.token: row.stance for row in audit.crawlers},
        }
        for version, audit in report.versions
    ]
    return flat(report) | {"day": plain(report.day), "versions": versions, "doubts": plain(report.doubts)}


def _version(version: Version | None) -> Json:
    return {
        "version": version and version.number,
        "seen_at": plain(version and version.seen_at),
        "last_seen_at": plain(version and version.last_seen),
        "digest": version and version.digest,
    }

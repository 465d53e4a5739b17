"""A diff, a fix and a watched site as JSON."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..._base.size_limit import Json, SizeLimit, flat
from ..audit.document import doubts_json, rule_json, time_json, unread_sitemaps

if TYPE_CHECKING:
    from ..._proof.changes import Change, Outcome
    from ..fix.job import Fix
    from ..watch.versions import DayReport, SiteReport
    from .causes import Affected
    from .impact import Impact
    from .job import Diff


def diff_json(diff: Diff, max_bytes: int | None = None) -> Json:
    limit = SizeLimit(max_bytes)
    document: Json = {
        "equivalent": diff.equivalent,
        "complete": diff.complete,
        "notes": diff.notes,
        "doubts": doubts_json(diff.doubts),
        "omitted": limit.omitted,
    }
    if diff.pages:
        document |= {"pages": impact_json(diff.pages), "unread_sitemaps": unread_sitemaps(diff.doubts)}
    limit.reserve(document)
    return document | _effects(diff, limit)


def fix_json(fix: Fix, max_bytes: int | None = None) -> Json:
    limit = SizeLimit(max_bytes)
    document: Json = {
        "text": None,
        "changes": [],
        "complete": fix.complete,
        "notes": fix.notes,
        "unmet": fix.unmet,
        "changed": fix.data != fix.original,
        "doubts": doubts_json(fix.doubts),
        "omitted": limit.omitted,
    }
    limit.reserve(document)
    document["text"] = limit.whole("text", fix.text)
    document["repairs"] = limit.first(
        "repairs", (flat(one) | {"summary": list(map(_affected, one.summary))} for one in fix.repairs)
    )
    return document | _effects(fix, limit)


def _affected(one: Affected) -> Json:
    return flat(one) | {"effects": list(map(flat, one.effects))}


def _effects(result: Diff | Fix, limit: SizeLimit) -> Json:
    """The summary is what people read, but it may take only its share."""
    from .causes import effect_in_words  # A cold start would pay for it on every route.

    share = SizeLimit(None if limit.left == math.inf else int(limit.left) // 4)
    summary = share.first(
        "summary",
        map(_affected, result.summary),
        "effects",
    )
    effect = effect_in_words(result.summary, result.other_changes, result.complete)
    limit.reserve({"effect": effect, "summary": summary, "changes": [], "other_changes": []})
    limit.omitted += share.omitted
    return {
        "effect": effect,
        "summary": summary,
        "changes": _changes(result.changes, limit),
        "other_changes": limit.first(
            "other_changes", (flat(one) | {"text": one.text} for one in result.other_changes)
        ),
    }


def _changes(changes: Iterable[Change], limit: SizeLimit) -> list[Json]:
    def side(found: Outcome) -> Json:
        return {"allowed": found.allowed, "rule": rule_json(found.rule, "changes", limit)}

    return limit.first(
        "changes",
        (flat(change) | {"before": side(change.before), "after": side(change.after)} for change in changes),
    )


def impact_json(impact: Impact) -> Json:
    return flat(impact) | {"changes": list(map(flat, impact.changes)), "doubts": doubts_json(impact.doubts)}


def watched_json(report: SiteReport) -> Json:
    return {
        "site": report.site,
        "event": report.event,
        "detail": report.detail,
        "version": report.version and report.version.number,
        "seen_at": report.version and time_json(report.version.seen_at),
        "last_seen_at": report.version and time_json(report.version.last_seen),
        "digest": report.version and report.version.digest,
        "diff": report.diff and diff_json(report.diff),
        "doubts": doubts_json(report.doubts),
    }


def day_json(report: DayReport) -> Json:
    versions = [
        {
            "version": version.number,
            "seen_at": time_json(version.seen_at),
            "last_seen_at": time_json(version.last_seen),
            "digest": version.digest,
            "text": None if version.data is None else version.data.decode("utf-8", "replace"),
            "summary": {purpose: flat(one) for purpose, one in audit.summary.items()},
            "stances": {row.crawler.token: row.stance for row in audit.crawlers},
        }
        for version, audit in report.versions
    ]
    return {
        "site": report.site,
        "day": report.day.isoformat(),
        "versions": versions,
        "doubts": doubts_json(report.doubts),
    }

"""From the library's values to the public JSON fields. With `max_bytes`, `omitted` names what was cut."""

from __future__ import annotations

import base64
import hashlib
import math
from collections.abc import Iterable
from typing import TYPE_CHECKING

from .._base.errors import MaycrawlError
from .._base.values import Group, RobotsWarning, Rule, Verdict
from .._catalog import crawlers
from .._core.dialects import DIALECTS
from .._core.outcomes import is_absent, outcome
from .._jobs.check import doubts, question_warnings
from .._lint.registry import Question
from .._robots import DEFAULT_USER_AGENT, Robots, document_of, inspection_of
from .browser import widget_json
from .room import Json, Room, flat

if TYPE_CHECKING:
    from .._core.llms import Llms
    from .._jobs.audit import Audit, CrawlerVerdict
    from .._jobs.bulk import UrlCheck, UrlChecker
    from .._jobs.causes import Affected
    from .._jobs.diff import Diff
    from .._jobs.fix import Fix
    from .._jobs.impact import Impact
    from .._jobs.page import PageReport
    from .._proof.changes import Change, Outcome


def robots_json(
    robots: Robots,
    check: str | None = None,
    user_agent: str = DEFAULT_USER_AGENT,
    dialect: str | None = None,
    max_bytes: int | None = None,
    question: Question | None = None,
) -> Json:
    """`question` is all that was asked, where that is more than `check` and `user_agent`."""
    room = Room(max_bytes)
    question = question or Question((check,) if check else (), (user_agent,))
    report = _fixed_report(robots, check, user_agent, dialect, question, room)
    room.reserve(report)
    report["sitemaps"] = room.first(
        "sitemaps", document_of(robots).reading(DIALECTS[report["dialect"]]).sitemaps
    )
    report["groups"] = room.first("groups", _groups(robots, report["dialect"]), "rules")
    return report


def audit_json(
    audit: Audit, for_widget: bool = True, max_bytes: int | None = None, question: Question | None = None
) -> Json:
    """All that was shortened, in any part of the audit, is named in `robots.omitted`."""
    room, robots, stated = Room(max_bytes), audit.robots, audit.preferences
    report = _fixed_report(robots, None, DEFAULT_USER_AGENT, None, question or Question(), room)
    report["text"] = report["base64"] = None
    llms: Json | None = flat(audit.llms) | {"text": None, "sections": []} if audit.llms else None
    if llms and llms["summary"]:
        llms["summary"] = room.quote("llms.summary", llms["summary"])
    preferences: Json = {
        "statements": [],
        "conflicts": [],
        "elsewhere": [],
        "depend_on_path": stated.depend_on_path,
    }
    document = {
        "path": audit.path,
        "robots": report,
        "llms": llms,
        "crawlers": [_row(row, room) for row in audit.crawlers],
        "summary": {purpose: flat(one) for purpose, one in audit.summary.items()},
        "named": [],
        "preferences": preferences,
        "dialects": {name: {"reader": one.reader, "is_real": one.is_real} for name, one in DIALECTS.items()},
    } | ({"_widget": None} if for_widget else {})
    room.reserve(document)
    report["text"] = room.whole("text", text := robots.text)
    if text is not None and text.encode() != robots.data:
        report["base64"] = room.whole("base64", base64.b64encode(robots.data).decode())
    report["sitemaps"] = room.first(
        "sitemaps", document_of(robots).reading(DIALECTS[report["dialect"]]).sitemaps
    )
    preferences["conflicts"] = room.first("preferences", map(flat, stated.conflicts))
    preferences["statements"] = room.first("preferences", map(flat, stated.statements))
    preferences["elsewhere"] = room.first("preferences", map(flat, stated.elsewhere))
    document["named"] = room.first(
        "named", (flat(one) | {"rule": _rule(one.rule, "named", room)} for one in audit.named)
    )
    if audit.named_count > len(audit.named):
        room.omit("named")
    if audit.llms and llms:
        llms["sections"] = room.first("llms.sections", _sections(audit.llms), "links")
        llms["text"] = room.whole("llms.text", audit.llms.text)
    report["groups"] = room.first("groups", _groups(robots, report["dialect"]), "rules")
    if for_widget:
        document["_widget"] = widget_json(document_of(robots), room)
    return document


def diff_json(diff: Diff, max_bytes: int | None = None) -> Json:
    room = Room(max_bytes)
    document = flat(diff) | {"changes": [], "other_changes": [], "summary": [], "omitted": room.omitted}
    room.reserve(document)
    return document | _effects(diff, room)


def fix_json(fix: Fix, max_bytes: int | None = None) -> Json:
    room = Room(max_bytes)
    document: Json = {
        "text": None,
        "changes": [],
        "complete": fix.complete,
        "notes": fix.notes,
        "unmet": fix.unmet,
        "omitted": room.omitted,
    }
    room.reserve(document)
    document["text"] = room.whole("text", fix.text)
    document["repairs"] = room.first(
        "repairs", (flat(one) | {"summary": list(map(_affected, one.summary))} for one in fix.repairs)
    )
    return document | _effects(fix, room)


def _affected(one: Affected) -> Json:
    return flat(one) | {"effects": list(map(flat, one.effects))}


def _effects(result: Diff | Fix, room: Room) -> Json:
    """The summary is what people read, but it may take only its share."""
    share = Room(None if room.left == math.inf else int(room.left) // 4)
    summary = share.first(
        "summary",
        map(_affected, result.summary),
        "effects",
    )
    room.reserve({"summary": summary, "changes": [], "other_changes": []})
    room.omitted += share.omitted
    return {
        "summary": summary,
        "changes": _changes(result.changes, room),
        "other_changes": room.first(
            "other_changes", (flat(one) | {"text": one.text} for one in result.other_changes)
        ),
    }


def checks_json(
    robots: Robots, checker: UrlChecker, question: Question, max_bytes: int | None = None
) -> Json:
    """The counts cover every URL, even where there is no room for all the rows."""
    room, document = Room(max_bytes), document_of(robots)
    checks = list(checker.check(checker.governed(question.urls)))
    report: Json = {
        "url": robots.source and robots.source.url,
        "state": robots.state,
        "allowed": checker.all_allowed and checker.checked > 0,
        "checked": checker.checked,
        "warnings": list(map(warning_json, doubts(robots, question))),
        "omitted": room.omitted,
    }
    others = [url for url in question.urls if not document.governs(url)]
    room.reserve(report)
    report["summary"] = room.first("summary", tallies_json(checker, room), "blocks")
    report["checks"] = room.first("checks", (_url_check(one, room) for one in checks))
    return report | {"other_origin": room.first("other_origin", others)}


def tallies_json(checker: UrlChecker, room: Room | None = None) -> Iterable[Json]:
    for tally in checker.summary():
        blocks = [flat(one) | {"rule": _rule(one.rule, "summary", room or Room())} for one in tally.blocks]
        yield flat(tally) | {"blocks": blocks}


def _url_check(check: UrlCheck, room: Room) -> Json:
    rule = check.rule
    return check._asdict() | {"line": rule and rule.line, "rule": rule and room.quote("checks", str(rule))}


def impact_json(impact: Impact) -> Json:
    return flat(impact) | {"changes": list(map(flat, impact.changes))}


def page_json(report: PageReport) -> Json:
    return flat(report) | {
        "signals": list(map(flat, report.signals)),
        "warnings": list(map(warning_json, report.warnings)),
        "crawlers": [flat(row) | {"rule": row.rule and row.rule._asdict()} for row in report.crawlers],
    }


def warning_json(warning: RobotsWarning) -> Json:
    fields = flat(warning) | {"edit": warning.edit and flat(warning.edit)}
    del fields["cause"]
    return fields


def error_json(source: str, error: MaycrawlError) -> Json:
    return {"source": source, "error": {"code": error.code, "detail": str(error)}}


def catalog_json() -> Json:
    return {"crawlers": [flat(crawler) for crawler in crawlers()]}


def verdict_json(verdict: Verdict, room: Room | None = None) -> Json:
    room = room or Room()
    return flat(verdict) | {
        "rule": _rule(verdict.rule, "check", room),
        "reason": room.quote("check", verdict.reason),
        "cause": room.quote("check", verdict.cause),
        "disagreements": [
            flat(other) | {"rule": _rule(other.rule, "check", room)} for other in verdict.disagreements
        ],
    }


def _fixed_report(
    robots: Robots, check: str | None, user_agent: str, dialect: str | None, question: Question, room: Room
) -> Json:
    source, agent = robots.source, document_of(robots).identify(user_agent, dialect)
    verdict = None if check is None else robots.check(check, user_agent, dialect)
    asked = question_warnings(robots, question)
    return {
        "url": source and source.url,
        "status": source and source.status,
        "state": robots.state,
        "cause": outcome(source) if source and source.state != "ok" else None,
        "is_absent": is_absent(source),
        "redirects": source.redirects if source else [],
        "size": robots.size,
        "digest": hashlib.sha256(robots.data).hexdigest()[:16],
        "truncated": robots.truncated,
        "fetched_at": source and source.fetched_at.strftime("%Y-%m-%dT%H:%M:%SZ"),
        "cached": bool(source and source.cached),
        "allowed": verdict.allowed if verdict else robots.allowed("/", user_agent, dialect),
        "dialect": agent.dialect.name,
        "omitted": room.omitted,
        "groups": [],
        "sitemaps": [],
        "warnings": [warning_json(warning) for warning in (*asked, *robots.warnings)],
        "counts": inspection_of(robots).counts,
        "check": verdict and verdict_json(verdict, room),
    }


def _groups(robots: Robots, dialect: str) -> Iterable[Json]:
    reading = document_of(robots).reading(DIALECTS[dialect])
    return (_group(section.as_group(reading.dialect)) for section in reading.sections)


def _group(group: Group) -> Json:
    return {
        "user_agents": group.user_agents,
        "line": group.line,
        "crawl_delay": group.crawl_delay,
        "rules": [{"type": kind, "pattern": pattern, "line": line} for kind, pattern, line in group.rules],
    }


def _rule(rule: Rule | None, field: str, room: Room) -> Json | None:
    return rule and {"type": rule.type, "pattern": room.quote(field, rule.pattern), "line": rule.line}


def _row(row: CrawlerVerdict, room: Room) -> Json:
    verdict: Json = flat(row) | {"rule": _rule(row.rule, "crawlers", room)}
    for field in ("allowed_example", "blocked_example"):
        if not room.can_quote(verdict[field] or ""):  # Part of a path would be no example.
            verdict[field] = None
            room.omit("crawlers")
    return flat(verdict.pop("crawler")) | verdict


def _sections(llms: Llms) -> Iterable[Json]:
    return ({"title": section.title, "links": list(map(flat, section.links))} for section in llms.sections)


def _changes(changes: Iterable[Change], room: Room) -> list[Json]:
    def side(found: Outcome) -> Json:
        return {"allowed": found.allowed, "rule": _rule(found.rule, "changes", room)}

    return room.first(
        "changes",
        (flat(change) | {"before": side(change.before), "after": side(change.after)} for change in changes),
    )

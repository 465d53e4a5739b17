"""From the library's values to the public JSON fields. With `max_bytes`, `omitted` names what was cut."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from .._base.values import Group, Rule, Verdict
from .._catalog import crawlers
from .._core.agents import identify
from .._core.dialects import DIALECTS
from .._core.outcomes import outcome
from .._jobs.check import question_warnings
from .._robots import DEFAULT_USER_AGENT, Robots, document_of
from .browser import widget_json
from .room import Json, Room, flat

if TYPE_CHECKING:
    from .._core.llms import Llms
    from .._jobs.audit import Audit, CrawlerVerdict
    from .._jobs.diff import Diff
    from .._jobs.fix import Fix
    from .._proof.changes import Change, Outcome


def robots_json(
    robots: Robots,
    check: str | None = None,
    user_agent: str = DEFAULT_USER_AGENT,
    dialect: str | None = None,
    max_bytes: int | None = None,
) -> Json:
    room = Room(max_bytes)
    report = _fixed_report(robots, check, user_agent, dialect, room)
    room.reserve(report)
    report["sitemaps"] = room.first(
        "sitemaps", document_of(robots).reading(identify(user_agent, dialect).dialect).sitemaps
    )
    report["groups"] = room.first("groups", _groups(robots, report["dialect"]), "rules")
    return report


def audit_json(audit: Audit, for_widget: bool = True, max_bytes: int | None = None) -> Json:
    """All that was shortened, in any part of the audit, is named in `robots.omitted`."""
    room, robots, stated = Room(max_bytes), audit.robots, audit.preferences
    report = _fixed_report(robots, None, DEFAULT_USER_AGENT, None, room)
    report["text"] = None
    llms: Json | None = flat(audit.llms) | {"text": None, "sections": []} if audit.llms else None
    if llms and llms["summary"]:
        llms["summary"] = room.quote("llms.summary", llms["summary"])
    preferences: Json = {"statements": [], "conflicts": [], "depend_on_path": stated.depend_on_path}
    document = {
        "path": audit.path,
        "robots": report,
        "llms": llms,
        "crawlers": [_row(row, room) for row in audit.crawlers],
        "preferences": preferences,
        "dialects": {name: {"reader": one.reader, "is_real": one.is_real} for name, one in DIALECTS.items()},
    } | ({"_widget": None} if for_widget else {})
    room.reserve(document)
    report["text"] = room.whole("text", robots.text)
    report["sitemaps"] = room.first(
        "sitemaps", document_of(robots).reading(identify(DEFAULT_USER_AGENT).dialect).sitemaps
    )
    preferences["conflicts"] = room.first("preferences", map(flat, stated.conflicts))
    preferences["statements"] = room.first("preferences", map(flat, stated.statements))
    if audit.llms and llms:
        llms["sections"] = room.first("llms.sections", _sections(audit.llms), "links")
        llms["text"] = room.whole("llms.text", audit.llms.text)
    report["groups"] = room.first("groups", _groups(robots, report["dialect"]), "rules")
    if for_widget:
        document["_widget"] = widget_json(document_of(robots), room)
    return document


def diff_json(diff: Diff, max_bytes: int | None = None) -> Json:
    room = Room(max_bytes)
    document = flat(diff) | {"changes": [], "other_changes": [], "omitted": room.omitted}
    room.reserve(document)
    document["changes"] = _changes(diff.changes, room)
    document["other_changes"] = room.first("other_changes", map(flat, diff.other_changes))
    return document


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
    document["changes"] = _changes(fix.changes, room)
    return document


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
    robots: Robots, check: str | None, user_agent: str, dialect: str | None, room: Room
) -> Json:
    source, agent = robots.source, identify(user_agent, dialect)
    verdict = None if check is None else robots.check(check, user_agent, dialect)
    asked = question_warnings(robots, [verdict.url] if verdict else [])
    return {
        "url": source and source.url,
        "status": source and source.status,
        "state": robots.state,
        "cause": outcome(source) if source and source.state != "ok" else None,
        "redirects": source.redirects if source else [],
        "size": robots.size,
        "truncated": robots.truncated,
        "fetched_at": source and source.fetched_at.strftime("%Y-%m-%dT%H:%M:%SZ"),
        "cached": bool(source and source.cached),
        "allowed": verdict.allowed if verdict else robots.allowed("/", user_agent, dialect),
        "dialect": agent.dialect.name,
        "omitted": room.omitted,
        "groups": [],
        "sitemaps": [],
        "warnings": [flat(warning) for warning in (*asked, *robots.warnings)],
        "check": verdict and verdict_json(verdict, room),
    }


def _groups(robots: Robots, dialect: str) -> Iterable[Json]:
    return (_group(section.as_group()) for section in document_of(robots).reading(DIALECTS[dialect]).sections)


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

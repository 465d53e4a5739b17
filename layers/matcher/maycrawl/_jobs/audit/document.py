"""From the library's values to the public JSON fields. With `max_bytes`, `omitted` names what was cut."""

from __future__ import annotations

import base64
import hashlib
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from ..._base.batches import Failure
from ..._base.errors import InvalidParameter
from ..._base.results import Doubt
from ..._base.size_limit import Json, SizeLimit, flat
from ..._base.values import DEFAULT_USER_AGENT, Group, Question, RobotsWarning, Rule, Verdict
from ..._catalog import crawlers
from ..._core.dialects import DIALECTS
from ..._core.doubts import question_doubts
from ..._core.outcomes import is_absent, outcome
from ..._lint import capped
from ..._robots import Robots, document_of, inspection_of
from .answer import COSTS, Answer
from .browser import widget_json

if TYPE_CHECKING:
    from ..._core.llms import Llms
    from ..lint.job import Lint
    from .job import Audit, CrawlerVerdict
    from .overview import SiteRow


def robots_json(
    robots: Robots,
    check: str | None = None,
    user_agent: str = DEFAULT_USER_AGENT,
    dialect: str | None = None,
    max_bytes: int | None = None,
    question: Question | None = None,
) -> Json:
    """`question` is all that was asked, where that is more than `check` and `user_agent`."""
    limit = SizeLimit(max_bytes)
    question = question or Question((check,) if check else (), (user_agent,))
    report = _fixed_report(robots, check, user_agent, dialect, question, limit)
    limit.reserve(report)
    report["sitemaps"] = limit.first(
        "sitemaps", document_of(robots).reading(DIALECTS[report["dialect"]]).sitemaps
    )
    report["groups"] = limit.first("groups", _groups(robots, report["dialect"]), "rules")
    return report


def audit_json(
    audit: Audit, for_widget: bool = True, max_bytes: int | None = None, question: Question | None = None
) -> Json:
    """All that was shortened, in any part of the audit, is named in `robots.omitted`."""
    limit, robots, stated = SizeLimit(max_bytes), audit.robots, audit.preferences
    question = question or Question()
    report = _fixed_report(robots, None, DEFAULT_USER_AGENT, None, question, limit)
    report["text"] = report["base64"] = None
    llms: Json | None = flat(audit.llms) | {"text": None, "sections": []} if audit.llms else None
    if llms and llms["summary"]:
        llms["summary"] = limit.quote("llms.summary", llms["summary"])
    preferences: Json = {
        "statements": [],
        "conflicts": [],
        "elsewhere": [],
        "depend_on_path": stated.depend_on_path,
    }
    document = {
        "path": audit.path,
        "answer": _answer(audit.answer),
        "doubts": doubts_json(
            dict.fromkeys((*audit.doubts, *question_doubts(document_of(robots), question)))
        ),
        "missed": list(map(flat, audit.missed)),
        "robots": report,
        "llms": llms,
        "crawlers": [_row(row, limit) for row in audit.crawlers],
        "summary": {purpose: flat(one) for purpose, one in audit.summary.items()},
        "named": [],
        "preferences": preferences,
        "dialects": {name: {"reader": one.reader, "is_real": one.is_real} for name, one in DIALECTS.items()},
    } | ({"_widget": None} if for_widget else {})
    limit.reserve(document)
    report["text"] = limit.whole("text", text := robots.text)
    if text is not None and text.encode() != robots.data:
        report["base64"] = limit.whole("base64", base64.b64encode(robots.data).decode())
    report["sitemaps"] = limit.first(
        "sitemaps", document_of(robots).reading(DIALECTS[report["dialect"]]).sitemaps
    )
    preferences["conflicts"] = limit.first("preferences", map(flat, stated.conflicts))
    preferences["statements"] = limit.first("preferences", map(flat, stated.statements))
    preferences["elsewhere"] = limit.first("preferences", map(flat, stated.elsewhere))
    document["named"] = limit.first(
        "named", (flat(one) | {"rule": rule_json(one.rule, "named", limit)} for one in audit.named)
    )
    if audit.named_count > len(audit.named):
        limit.omit("named")
    if audit.llms and llms:
        llms["sections"] = limit.first("llms.sections", _sections(audit.llms), "links")
        llms["text"] = limit.whole("llms.text", audit.llms.text)
    report["groups"] = limit.first("groups", _groups(robots, report["dialect"]), "rules")
    if for_widget:
        document["_widget"] = widget_json(document_of(robots), limit)
    return document


def _answer(answer: Answer) -> Json:
    return flat(answer) | {"next_step": answer.next_step and flat(answer.next_step), "costs": COSTS}


def warning_json(warning: RobotsWarning) -> Json:
    fields = flat(warning) | {"edit": warning.edit and flat(warning.edit)}
    del fields["cause"]
    return fields


def doubts_json(doubts: Iterable[Doubt]) -> list[Json]:
    return list(map(flat, doubts))


def time_json(time: datetime) -> str:
    return f"{time:%Y-%m-%dT%H:%M:%SZ}"


def unread_sitemaps(doubts: Iterable[Doubt]) -> list[str]:
    return [doubt.message for doubt in doubts if "sitemap" in doubt.code]


def failure_json(failure: Failure) -> Json:
    error = {"code": failure.error.code, "detail": str(failure.error)}
    return {
        "source": failure.source,
        "name": failure.name,
        "error": error,
        "doubts": doubts_json(failure.doubts),
    }


def lint_json(lint: Lint) -> Json:
    own = {
        "warnings": list(map(warning_json, capped(lint))),
        "counts": lint.counts,
        "doubts": doubts_json(lint.doubts),
    }
    return {"source": lint.source} | robots_json(lint.robots) | own


def site_json(row: SiteRow, for_widget: bool = False, path: str | None = None) -> Json:
    """`generated_at` tells a widget that reads a saved audit how old it is."""
    if row.audit is None:
        raise InvalidParameter("JSON needs the whole audits, so leave keep_audits on.")
    own = {"source": row.source, "name": row.name, "generated_at": time_json(datetime.now(UTC))}
    return audit_json(row.audit, for_widget, question=Question((path or "/",))) | own


def catalog_json() -> Json:
    return {"crawlers": [flat(crawler) for crawler in crawlers()]}


def verdict_json(verdict: Verdict, limit: SizeLimit | None = None) -> Json:
    limit = limit or SizeLimit()
    return flat(verdict) | {
        "rule": rule_json(verdict.rule, "check", limit),
        "doubts": doubts_json(verdict.doubts),
        "reason": limit.quote("check", verdict.reason),
        "cause": limit.quote("check", verdict.cause),
        "disagreements": [
            flat(other) | {"rule": rule_json(other.rule, "check", limit)} for other in verdict.disagreements
        ],
    }


def _fixed_report(
    robots: Robots,
    check: str | None,
    user_agent: str,
    dialect: str | None,
    question: Question,
    limit: SizeLimit,
) -> Json:
    source, agent = robots.source, document_of(robots).identify(user_agent, dialect)
    verdict = None if check is None else robots.check(check, user_agent, dialect)
    asked = inspection_of(robots).about(question)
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
        "fetched_at": source and time_json(source.fetched_at),
        "cached": bool(source and source.cached),
        "allowed": verdict.allowed if verdict else robots.allowed("/", user_agent, dialect),
        "dialect": agent.dialect.name,
        "omitted": limit.omitted,
        "groups": [],
        "sitemaps": [],
        "warnings": [warning_json(warning) for warning in (*asked, *robots.warnings)],
        "doubts": doubts_json((*robots.doubts, *question_doubts(document_of(robots), question))),
        "counts": inspection_of(robots).counts,
        "check": verdict and verdict_json(verdict, limit),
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


def rule_json(rule: Rule | None, field: str, limit: SizeLimit) -> Json | None:
    return rule and {"type": rule.type, "pattern": limit.quote(field, rule.pattern), "line": rule.line}


def _row(row: CrawlerVerdict, limit: SizeLimit) -> Json:
    verdict: Json = flat(row) | {"rule": rule_json(row.rule, "crawlers", limit)}
    for field in ("allowed_example", "blocked_example"):
        if not limit.can_quote(verdict[field] or ""):  # Part of a path would be no example.
            verdict[field] = None
            limit.omit("crawlers")
    return flat(verdict.pop("crawler")) | verdict


def _sections(llms: Llms) -> Iterable[Json]:
    return ({"title": section.title, "links": list(map(flat, section.links))} for section in llms.sections)

"""The report on one file, a verdict and a lint as JSON."""

import hashlib

from ..._base.plain import flat, plain, rule_json
from ..._base.size_limit import Json, SizeLimit
from ..._base.values import DEFAULT_USER_AGENT, Question, Verdict
from ..._core.dialects import DIALECTS
from ..._core.doubts import question_doubts
from ..._core.outcomes import is_absent, outcome
from ..._core.parser import Reading
from ..._lint import capped
from ..._robots import Robots, document_of, inspection_of
from .result import Lint


def robots_json(
    robots: Robots,
    check: str | None = None,
    user_agent: str = DEFAULT_USER_AGENT,
    dialect: str | None = None,
    max_bytes: int | None = None,
    question: Question | None = None,
) -> Json:
    """As /v1/robots replies. `question` is all that was asked, if that is more than the other arguments."""
    limit = SizeLimit(max_bytes)
    question = question or Question((check,) if check else (), (user_agent,))
    report = fixed_report(robots, check, user_agent, dialect, question, limit)
    limit.reserve(report)
    reading = document_of(robots).reading(DIALECTS[report["dialect"]])
    report["sitemaps"] = limit.first("sitemaps", reading.sitemaps)
    return report | {"groups": groups_json(reading, limit)}


def fixed_report(
    robots: Robots,
    check: str | None,
    user_agent: str,
    dialect: str | None,
    question: Question,
    limit: SizeLimit,
) -> Json:
    """The part of a report that no size limit shortens."""
    source, agent = robots.source, document_of(robots).identify(user_agent, dialect)
    verdict = None if check is None else robots.check(check, user_agent, dialect)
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
        "fetched_at": plain(source and source.fetched_at),
        "cached": bool(source and source.cached),
        "allowed": robots.allowed("/", user_agent, dialect) if verdict is None else verdict.allowed,
        "dialect": agent.dialect.name,
        "omitted": limit.omitted,
        "groups": [],
        "sitemaps": [],
        "warnings": plain(robots.warnings),
        "doubts": plain((*robots.doubts, *question_doubts(document_of(robots), question))),
        "counts": inspection_of(robots).counts,
        "check": None if verdict is None else verdict_json(verdict, limit),
    }


def groups_json(reading: Reading, limit: SizeLimit) -> list[Json]:
    groups = (section.as_group(reading.dialect) for section in reading.sections)
    return limit.first("groups", (flat(one) | {"rules": plain(one.rules)} for one in groups), "rules")


def verdict_json(verdict: Verdict, limit: SizeLimit | None = None) -> Json:
    limit = limit or SizeLimit()
    return flat(verdict) | {
        "rule": rule_json(verdict.rule, "check", limit),
        "doubts": plain(verdict.doubts),
        "reason": limit.quote("check", verdict.reason),
        "cause": limit.quote("check", verdict.cause),
        "disagreements": [
            flat(other) | {"rule": rule_json(other.rule, "check", limit)} for other in verdict.disagreements
        ],
    }


def lint_json(lint: Lint) -> Json:
    own = {"warnings": plain(capped(lint)), "counts": lint.counts, "doubts": plain(lint.doubts)}
    return {"source": lint.source} | robots_json(lint.robots) | own

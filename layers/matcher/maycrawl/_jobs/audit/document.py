"""An audit as JSON."""

import base64
from datetime import UTC, datetime

from ..._base.errors import InvalidParameter
from ..._base.plain import flat, plain, rule_json
from ..._base.size_limit import Json, SizeLimit
from ..._base.values import DEFAULT_USER_AGENT, Question
from ..._core.dialects import DIALECTS
from ..._core.doubts import question_doubts
from ..._core.managed import leading_lines
from ..._robots import document_of
from ..lint.document import fixed_report, groups_json
from .answer import COSTS
from .browser import widget_json
from .overview import SiteRow
from .result import Audit, CrawlerVerdict


def audit_json(
    audit: Audit, for_widget: bool = True, max_bytes: int | None = None, question: Question | None = None
) -> Json:
    """All that was shortened, in any part of the audit, is named in `robots.omitted`."""
    limit, robots, stated = SizeLimit(max_bytes), audit.robots, audit.preferences
    question = question or Question()
    report = fixed_report(robots, None, DEFAULT_USER_AGENT, None, question, limit)
    report["text"] = report["base64"] = None
    llms: Json | None = None if audit.llms is None else flat(audit.llms) | {"text": None, "sections": []}
    if llms and llms["summary"]:
        llms["summary"] = limit.quote("llms.summary", llms["summary"])
    preferences: Json = flat(stated) | {"statements": [], "conflicts": [], "elsewhere": []}
    doubts = list(dict.fromkeys((*audit.doubts, *question_doubts(document_of(robots), question))))
    document = {
        "path": audit.path,
        "answer": plain(audit.answer) | {"costs": COSTS},
        "doubts": plain(doubts),
        "missed": plain(audit.missed),
        "policy": _policy_json(audit),
        "cdn_lines": leading_lines(document_of(robots)),
        "robots": report,
        "llms": llms,
        "crawlers": [_row(row, limit) for row in audit.crawlers],
        "summary": plain(audit.summary),
        "named": [],
        "preferences": preferences,
        "dialects": {name: {"reader": one.reader, "is_real": one.is_real} for name, one in DIALECTS.items()},
    } | ({"_widget": None} if for_widget else {})
    limit.reserve(document)
    report["text"] = limit.whole("text", text := robots.text)
    if text is not None and text.encode() != robots.data:
        report["base64"] = limit.whole("base64", base64.b64encode(robots.data).decode())
    reading = document_of(robots).reading(DIALECTS[report["dialect"]])
    report["sitemaps"] = limit.first("sitemaps", reading.sitemaps)
    preferences["conflicts"] = limit.first("preferences", map(flat, stated.conflicts))
    preferences["statements"] = limit.first("preferences", map(flat, stated.statements))
    preferences["elsewhere"] = limit.first("preferences", map(flat, stated.elsewhere))
    document["named"] = limit.first(
        "named", (flat(one) | {"rule": rule_json(one.rule, "named", limit)} for one in audit.named)
    )
    if audit.named_count > len(audit.named):
        limit.omit("named")
    if audit.llms is not None and llms:
        llms["sections"] = limit.first("llms.sections", map(plain, audit.llms.sections), "links")
        llms["text"] = limit.whole("llms.text", audit.llms.text)
    report["groups"] = groups_json(reading, limit)
    if for_widget:
        document["_widget"] = widget_json(document_of(robots), limit)
    return document


def site_json(row: SiteRow, for_widget: bool = False, path: str | None = None) -> Json:
    """`generated_at` tells a widget that reads a saved audit how old it is."""
    if row.audit is None:
        raise InvalidParameter("JSON needs the whole audits, so leave keep_audits on.")
    own = {"source": row.source, "name": row.name, "generated_at": plain(datetime.now(UTC))}
    return audit_json(row.audit, for_widget, question=Question((path or "/",))) | own


def _policy_json(audit: Audit) -> Json | None:
    if audit.policy is None:
        return None
    from ..._policy.table import table_of  # Few files have a block, and a cold start would pay for it.

    return table_of(audit.policy)


def _row(row: CrawlerVerdict, limit: SizeLimit) -> Json:
    verdict: Json = flat(row) | {"rule": rule_json(row.rule, "crawlers", limit)}
    for field in ("allowed_example", "blocked_example"):
        if not limit.can_quote(verdict[field] or ""):  # Part of a path would be no example.
            verdict[field] = None
            limit.omit("crawlers")
    return flat(verdict.pop("crawler")) | verdict

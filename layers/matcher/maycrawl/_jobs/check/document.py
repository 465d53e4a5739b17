"""The check of many URLs as JSON, in its two shapes: the route's, and the command's."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import IO, TYPE_CHECKING

from ..._base.escaping import as_json_text
from ..._base.size_limit import Json, SizeLimit, flat
from ..._robots import inspection_of
from ..audit.document import doubts_json, robots_json, rule_json, unread_sitemaps, verdict_json, warning_json

if TYPE_CHECKING:
    from .bulk import UrlCheck
    from .job import Check


def checks_json(check: Check, max_bytes: int | None = None) -> Json:
    """As POST /v1/check replies. The counts cover every URL, even where there is no room for all the rows."""
    limit, robots, set_apart = SizeLimit(max_bytes), check.robots, tuple(check.set_apart())
    asked = inspection_of(robots).about(replace(check.question, urls=(*check.question.urls, *set_apart)))
    report: Json = {
        "url": robots.source and robots.source.url,
        "state": robots.state,
        "allowed": check.allowed,
        "checked": check.checked,
        "refused": check.refused,
        "doubts": doubts_json(check.doubts),
        "warnings": list(map(warning_json, (*check.warnings, *asked))),
        "omitted": limit.omitted,
    }
    limit.reserve(report)
    report["summary"] = limit.first("summary", _tallies(check, limit), "blocks")
    report["checks"] = limit.first(
        "checks", (_row(one, limit) | {"state": robots.state, "uses": check.uses(one)} for one in check)
    )
    return report | {"other_origin": limit.first("other_origin", set_apart)}


def write_checks_json(check: Check, chosen: Iterable[UrlCheck], out: IO[str]) -> None:
    """As the command prints it: a report on the file, with a whole verdict for each of `chosen`.

    These are written as they come, since a long list would not fit in memory.
    """
    robots, first = check.robots, None
    out.write('{\n  "checks": [')
    for one in chosen:
        out.write(",\n    " if first else "\n    ")
        out.write(as_json_text(verdict_json(check.explained(one)) | {"uses": check.uses(one)}, indent=None))
        first = first or one
    url, name = first[:2] if first else (None, check.user_agents[0])
    rest = robots_json(robots, url, name, check.dialect, question=check.question) | {
        "allowed": check.allowed,
        "checked": check.checked,
        "doubts": doubts_json(check.doubts),
        "notes": check.notes,
        "refused": check.refused,
        "summary": list(_tallies(check, SizeLimit())),
        "other_origins": check.other_origins,
        "unread_sitemaps": unread_sitemaps(check.doubts),
    }
    out.write(f"\n  ],{as_json_text(rest).removeprefix('{')}\n")


def _tallies(check: Check, limit: SizeLimit) -> Iterator[Json]:
    for tally in check.summary:
        blocks = [flat(one) | {"rule": rule_json(one.rule, "summary", limit)} for one in tally.blocks]
        yield flat(tally) | {"blocks": blocks}


def _row(check: UrlCheck, limit: SizeLimit) -> Json:
    rule = check.rule
    return check._asdict() | {"line": rule and rule.line, "rule": rule and limit.quote("checks", str(rule))}

"""A check as JSON."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import IO

from ..._base.escaping import as_json_text
from ..._base.plain import flat, plain, rule_json
from ..._base.size_limit import Json, SizeLimit
from ..client.document import permission_json
from ..client.result import Permission
from .result import Check, permissions, rulings

BRIEF_ROW = ("url", "user_agent", "allowed", "line", "rule", "state", "uses")
_LEAST_BYTES_A_ROW = 140


def check_json(check: Check, max_bytes: int | None = None) -> Json:
    """Rows that do not fit lose their details first, and then those go that refuse nothing."""
    limit = SizeLimit(max_bytes)
    report = _totals(check, limit)

    def brief(rows: Iterable[Permission]) -> Iterator[Json]:
        limit.omit("checks.details")
        for one in rows:
            row = permission_json(one._replace(statements=(), licences=()), limit)
            yield {name: row[name] for name in (*BRIEF_ROW, "doubts") if name != "doubts" or one.doubts}

    whole = (permission_json(one, limit) for one in permissions(check))
    attempts = [whole, brief(permissions(check)), brief(_worst_first(check))]
    if check.checked * len(check.user_agents) * _LEAST_BYTES_A_ROW > limit.left:
        del attempts[:-1]
    for attempt in attempts:
        room = SizeLimit(max_bytes and int(limit.left))
        report["checks"] = room.first("checks", attempt)
        if not room.omitted:
            break
    else:
        limit.omit("checks")
    limit.left = room.left
    return report | {"other_origin": limit.first("other_origin", check.set_apart())}


def _worst_first(check: Check) -> Iterator[Permission]:
    def openness(one: Permission) -> int:
        return one.allowed and 1 + all(one.uses.values())

    levels = cache(lambda ruling: set(map(openness, ruling.permissions)))
    for level in range(3):
        rows = (one for url, ruling in rulings(check) if level in levels(ruling) for one in ruling.on(url))
        yield from (one for one in rows if openness(one) == level)


def write_check_json(check: Check, only: bool | None, out: IO[str]) -> None:
    """The same document. Its rows are written as they come, since a long list would not fit in memory."""
    limit, separator = SizeLimit(), ""
    out.write('{\n  "checks": [')
    for one in permissions(check, only):
        out.write(f"{separator}\n    {as_json_text(permission_json(one, limit), indent=None)}")
        separator = ","
    rest = _totals(check, limit) | {"other_origin": list(check.set_apart())}
    out.write(f"\n  ],{as_json_text(rest).removeprefix('{')}\n")


def _totals(check: Check, limit: SizeLimit) -> Json:
    robots = check.robots
    report: Json = {
        "url": robots and robots.source and robots.source.url,
        "state": robots.state if robots else "unreachable" if check.unanswered else "ok",
        "allowed": check.allowed,
        "checked": check.checked,
        "refused": check.refused,
        "doubts": plain(check.doubts),
        "notes": check.notes,
        "warnings": plain(check.warnings),
        "omitted": limit.omitted,
    }
    limit.reserve(report)
    tallies = (
        flat(tally)
        | {"blocks": [flat(one) | {"rule": rule_json(one.rule, "summary", limit)} for one in tally.blocks]}
        for tally in check.summary
    )
    return report | {"summary": limit.first("summary", tallies, "blocks")}

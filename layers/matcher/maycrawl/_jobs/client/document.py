"""Permissions, and the check of URLs on many sites, as JSON and as CSV."""

import csv
from collections.abc import Iterable
from typing import IO

from ..._base.escaping import as_json_text, cell
from ..._base.size_limit import Json, SizeLimit
from ..._core.uses import USES
from ..audit.document import doubts_json, time_json
from ..check.sites_check import SitesCheck
from .permissions import Permission


def permission_json(one: Permission, limit: SizeLimit | None = None) -> Json:
    """With `line` and `rule` as the route's check of one site has them."""
    return one._asdict() | {
        "line": one.rule and one.rule.line,
        "rule": one.rule and (limit or SizeLimit()).quote("checks", str(one.rule)),
        "statements": [statement._asdict() for statement in one.statements],
        "licences": [licence._asdict() for licence in one.licences],
        "fetched_at": one.fetched_at and time_json(one.fetched_at),
        "doubts": doubts_json(one.doubts),
    }


def sites_check_json(check: SitesCheck, max_bytes: int | None = None) -> Json:
    limit = SizeLimit(max_bytes)
    limit.reserve(report := _totals(check) | {"omitted": limit.omitted})
    return report | {"checks": limit.first("checks", (permission_json(one, limit) for one in check))}


def write_sites_check_json(check: SitesCheck, chosen: Iterable[Permission], out: IO[str]) -> None:
    """The checks are written as they come, since a long list would not fit in memory."""
    out.write('{\n  "checks": [')
    for number, one in enumerate(chosen):
        out.write(f"{',' * bool(number)}\n    {as_json_text(permission_json(one), indent=None)}")
    out.write(f"\n  ],{as_json_text(_totals(check) | {'notes': check.notes}).removeprefix('{')}\n")


def _totals(check: SitesCheck) -> Json:
    """The fields that are about one file stay, empty, so that both kinds of check have one shape."""
    return {
        "url": None,
        "state": "unreachable" if check.unanswered else "ok",
        "allowed": check.allowed,
        "checked": check.checked,
        "refused": check.refused,
        "doubts": doubts_json(check.doubts),
        "summary": [
            {"user_agents": [name], "blocked": count, "blocks": []} for name, count in check.blocked.items()
        ],
        "warnings": [],
        "other_origin": [],
    }


def write_permissions(chosen: Iterable[Permission], out: IO[str]) -> None:
    writer = csv.writer(out)
    writer.writerow(("url", "user_agent", "allowed", "line", "rule", "state", *USES.values(), "doubts"))
    for one in chosen:
        cited = (str(one.rule.line), str(one.rule)) if one.rule else ("", "")
        doubts = " ".join(doubt.message for doubt in one.doubts)
        cells = (
            one.url,
            one.user_agent,
            str(one.allowed).lower(),
            *cited,
            one.state,
            *one.uses.values(),
            doubts,
        )
        writer.writerow(map(cell, cells))

"""Any result as JSON. It loads every feature, so the API, with its cold starts, calls the writers itself."""

import json
from typing import Any

from .._base.batches import Batch, Failure, with_unread
from .._base.errors import InvalidParameter
from .._base.plain import flat, plain
from .._base.results import Result
from .._base.size_limit import SizeLimit, encode
from .._base.values import Verdict
from .._robots import Robots
from .audit.document import audit_json, site_json
from .audit.overview import SiteRow
from .audit.result import Audit
from .check.document import check_json
from .check.result import Check
from .client.document import permission_json
from .client.result import Permission
from .crawlers.result import CrawlerList
from .crawlers.writers import crawlers_json
from .diff.document import diff_json
from .diff.result import Diff, Impact
from .fix.document import fix_json
from .fix.result import Fix
from .lint.document import lint_json, robots_json, verdict_json
from .lint.result import Lint
from .live.document import live_json
from .live.result import LiveCheck
from .logs.report import LogReport
from .logs.writers import logs_json
from .page.result import PageReport
from .rules.result import ServerRules
from .watch.document import day_json, watched_json
from .watch.result import DayReport, SiteReport


def to_json(result: Result) -> Any:
    """A result as the dicts and lists that `--json` and the API give, ready for `json.dumps`."""
    return json.loads(encode(_document(result)))  # Tuples become lists, as in a reply.


def _document(result: Result) -> object:
    match result:
        case Batch():
            return list(map(_document, with_unread(result)))
        case Failure():
            error = {"code": result.error.code, "detail": str(result.error)}
            return flat(result) | {"error": error, "doubts": plain(result.doubts)}
        case Impact() | PageReport() | ServerRules():
            return plain(result)
        case Permission():
            return permission_json(result, SizeLimit())
        case Audit():
            return audit_json(result)
        case Check():
            return check_json(result)
        case CrawlerList():
            return crawlers_json(result)
        case DayReport():
            return day_json(result)
        case Diff():
            return diff_json(result)
        case Fix():
            return fix_json(result)
        case Lint():
            return lint_json(result)
        case LiveCheck():
            return live_json(result)
        case LogReport():
            return logs_json(result)
        case Robots():
            return robots_json(result)
        case SiteReport():
            return watched_json(result)
        case SiteRow():
            return site_json(result)
        case Verdict():
            return verdict_json(result)
    raise InvalidParameter(f"A {type(result).__name__} is no result that can be written as JSON.")

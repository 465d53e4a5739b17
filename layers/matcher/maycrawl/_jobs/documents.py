"""Any result as JSON. Each kind has one row here, and its writer in a module beside this one."""

import importlib
import json
from typing import Any

from .._base.batches import Batch
from .._base.errors import InvalidParameter
from .._base.results import Result
from .._base.size_limit import encode

# By name, so that writing one kind of result loads no other job.
_WRITERS = {
    "Audit": "json_reports.audit_json",
    "Check": "json_checks.checks_json",
    "DayReport": "json_changes.day_json",
    "CrawlerList": "crawlers.crawlers_json",
    "Diff": "json_changes.diff_json",
    "Failure": "json_reports.failure_json",
    "Fix": "json_changes.fix_json",
    "Impact": "json_changes.impact_json",
    "Lint": "json_reports.lint_json",
    "LiveCheck": "json_live.live_json",
    "LogReport": "logs.logs_json",
    "PageReport": "page.page_json",
    "Permission": "permissions.permission_json",
    "Robots": "json_reports.robots_json",
    "ServerRules": "json_rules.rules_json",
    "SiteReport": "json_changes.watched_json",
    "SitesCheck": "permissions.sites_check_json",
    "SiteRow": "json_reports.site_json",
    "Verdict": "json_reports.verdict_json",
}


def to_json(result: Result) -> Any:
    """A result as the dicts and lists that `--json` and the API give, ready for `json.dumps`."""
    if isinstance(result, Batch):
        return list(map(to_json, result))
    if type(result).__name__ not in _WRITERS:
        raise InvalidParameter(f"A {type(result).__name__} is no result that can be written as JSON.")
    module, _, writer = _WRITERS[type(result).__name__].partition(".")
    document = getattr(importlib.import_module(f".{module}", __package__), writer)(result)
    return json.loads(encode(document))  # Tuples become lists, as in a reply.

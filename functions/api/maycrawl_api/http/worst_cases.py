"""The most that each route can cost, which the meter reserves before the route runs.

To meter a new route, add a row to WORST_CASES. A row is a function of the request, so it may look at the body
to see how many files will be fetched. What is booked in the end is what the call really used.
"""

import json
from collections.abc import Callable, Mapping
from typing import Any

from aws_lambda_powertools.utilities.data_classes import APIGatewayProxyEventV2 as Event

from maycrawl._base.addresses import origins_in
from maycrawl._service.calls import MAX_ORIGINS, MAX_URLS
from maycrawl_stack.prices import WORST_LOOKUP, Use, worst_job

from .replies import Problem
from .request import body_bytes

WorstCase = Callable[[Event], Use]


def job(files: int) -> WorstCase:
    """For a route that reads its body, fetches up to this many files, and computes an answer."""
    return lambda request: worst_job(files, body_size(request.raw_event))


def check(request: Event) -> Use:
    """It fetches one file for each origin among its URLs, or one in all."""
    return worst_job(_origins(_json(request)), body_size(request.raw_event))


def tool_call(request: Event) -> Use:
    """An audit fetches two files."""
    params = _json(request).get("params")
    arguments = params.get("arguments") if isinstance(params, dict) else None
    if not arguments:
        return lookup(request)
    return worst_job(max(2, _origins(arguments)), body_size(request.raw_event))


def _json(request: Event) -> dict[str, Any]:
    try:
        body = json.loads(body_bytes(request))
    except (ValueError, RecursionError, Problem):
        return {}
    return body if isinstance(body, dict) else {}


def _origins(fields: Any) -> int:
    urls = fields.get("urls") if isinstance(fields, dict) and not fields.get("url") else None
    return min(MAX_ORIGINS, max(1, len(origins_in(urls[:MAX_URLS])))) if isinstance(urls, list) else 1


def lookup(request: Event) -> Use:
    """For a route whose reply is the same for everyone."""
    return WORST_LOOKUP + Use(bytes_in=body_size(request.raw_event))


WORST_CASES: dict[tuple[str, str], WorstCase] = {
    ("GET", "/v1/crawlers"): lookup,
    ("GET", "/v1/robots"): job(files=1),
    ("GET", "/v1/audit"): job(files=2),
    ("POST", "/v1/check"): check,
    ("POST", "/mcp"): tool_call,
    ("POST", "/v1/live"): job(files=1),
    ("POST", "/v1/robots"): job(files=0),
    ("POST", "/v1/audit"): job(files=0),
    ("POST", "/v1/diff"): job(files=0),
    ("POST", "/v1/fix"): job(files=0),
    ("POST", "/v1/rules"): job(files=0),
}


def worst_case(request: Event) -> Use | None:
    """None for what is no call and needs no key: a static file, a preflight or a path outside /v1/."""
    if row := WORST_CASES.get((request.http_method, request.path)):
        return row(request)
    return lookup(request) if request.path.startswith("/v1/") and request.http_method != "OPTIONS" else None


def body_size(message: Mapping[str, Any]) -> int:
    """The bytes in the body of an event or a reply."""
    body = message.get("body") or ""
    return len(body) * 3 // 4 if message.get("isBase64Encoded") else len(body.encode("utf-8", "replace"))

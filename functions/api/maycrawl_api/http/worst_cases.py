"""The most that a request can cost, which the meter reserves before the route runs.

What is booked in the end is what the call really used.
"""

import json
from collections.abc import Mapping
from typing import Any

from aws_lambda_powertools.utilities.data_classes import APIGatewayProxyEventV2 as Event

from maycrawl._service.operations import OPERATIONS
from maycrawl._service.problems import Problem
from maycrawl._service.tools import TOOLS, most_files
from maycrawl_stack.gateway import Api
from maycrawl_stack.prices import WORST_LOOKUP, Use, worst_job

from .request import request_in

_JOBS = {one.route: one for one in OPERATIONS if one.fields}
"""Any other operation has the same reply for everyone."""


def worst_case(request: Event, api: Api) -> Use | None:
    """None for what is no call and needs no key: a preflight, or a path outside /v1/ at the public API."""
    route, size = f"{request.http_method} {request.path}", body_size(request.raw_event)
    if job := _JOBS.get(route):
        return worst_job(job.files if isinstance(job.files, int) else job.files(_json(request)), size)
    if route == "POST /mcp":
        match _json(request):
            case {"params": {"name": str(name), "arguments": dict(arguments)}} if name in TOOLS:
                return worst_job(most_files(TOOLS[name], arguments), size)
    elif request.http_method == "OPTIONS" or (api == "public" and not request.path.startswith("/v1/")):
        return None
    return WORST_LOOKUP + Use(bytes_in=size)


def _json(request: Event) -> dict[str, Any]:
    try:
        body = json.loads(request_in(request).body)
    except (ValueError, RecursionError, Problem):
        return {}
    return body if isinstance(body, dict) else {}


def body_size(message: Mapping[str, Any]) -> int:
    """The bytes in the body of an event or a reply."""
    body = message.get("body") or ""
    return len(body) * 3 // 4 if message.get("isBase64Encoded") else len(body.encode("utf-8", "replace"))

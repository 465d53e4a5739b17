"""Reading a request's options and body, within the limits."""

import base64
import json
from typing import Any

from aws_lambda_powertools.utilities.data_classes import APIGatewayProxyEventV2 as Event

from maycrawl import InvalidParameter
from maycrawl._service.operations import Operation
from maycrawl._service.options import Options

from .replies import Problem

MAX_BODY_BYTES = 2 * 1024 * 1024


def options_for(operation: Operation, event: Event) -> Options:
    if not operation.fields:  # Its reply is the same for everyone.
        return Options(operation.route, ())
    if operation.takes_file:
        return _with_file(event, *operation.optional)
    if operation.method == "GET":
        options = _options(event, *operation.fields)
        for name in operation.required:
            options.required(name)
        return options
    _options(event, *operation.in_query)
    if not isinstance(fields := _as_json(body_bytes(event)), dict):
        names = (name for name in operation.fields if name not in operation.in_query)
        raise InvalidParameter(f"The body must be a JSON object, with {', '.join(names)}.")
    return _options(event, *operation.fields, fields=fields)


def _options(event: Event, *known: str, fields: dict[str, Any] | None = None) -> Options:
    """Read from `rawQueryString`, because the gateway joins repeated parameters with commas."""
    return Options(f"{event.http_method} {event.path}", known, event.get("rawQueryString") or "", fields)


def _with_file(event: Event, *known: str) -> Options:
    """The body is the file itself, or JSON that holds it as `robots`."""
    options, data = _options(event, *known), body_bytes(event)
    options.posted = data
    media_type = (event.headers.get("content-type") or "").partition(";")[0].strip().lower()
    start = data.removeprefix(b"\xef\xbb\xbf").lstrip()[:1]
    if media_type == "application/octet-stream" or start not in (b"", b"{", b"[", b'"'):
        return options
    fields = _as_json(data)
    if isinstance(fields, str):  # A client that writes every body as JSON does so to a file too.
        options.posted = fields
        return options
    if isinstance(fields, dict) and (media_type.endswith("json") or "robots" in fields):
        options = _options(event, "robots", *known, fields=fields)
        options.posted = options.text("robots")
        return options
    if media_type.endswith("json") or b'"robots"' in data[:200]:
        raise InvalidParameter(
            'The body is no JSON object. Send {"robots": "..."}, or the file itself as text/plain.'
        )
    return options


def body_bytes(event: Event) -> bytes:
    headers, body = event.headers, event.body or ""
    if (headers.get("content-type") or "").lower().startswith("multipart/") or headers.get(
        "content-encoding", "identity"
    ) not in ("identity", ""):
        raise InvalidParameter("Send the file itself as the body, not a form or a compressed copy of it.")
    data = base64.b64decode(body) if event.is_base64_encoded else body.encode("utf-8", "surrogatepass")
    if len(data) > MAX_BODY_BYTES:
        raise Problem("body-too-large", "The body is over 2 MiB. Crawlers read only the first 500 KiB.")
    return data


def _as_json(data: bytes) -> object:
    try:
        return json.loads(data, object_pairs_hook=_without_repeats)
    except InvalidParameter:
        raise
    except (ValueError, RecursionError):
        return None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if fields.setdefault(name, value) != value:
            raise InvalidParameter(f"{name[:40]!r} is given more than once.")
    return fields

"""The OpenAPI 3.1 document. /docs is drawn from it, and tests hold it to the routes and real replies."""

from maycrawl import __version__
from maycrawl._base.size_limit import Json
from maycrawl._base.wording import listed
from maycrawl._service.operations import OPERATIONS, Operation
from maycrawl._service.problems import PROBLEMS
from maycrawl._service.shapes import body_of, ref
from maycrawl._service.tools import TOOLS

from .schemas import SCHEMAS

_ABOUT_A_FILE = (
    "The body holds the file as robots, and is at most 2 MiB. Options may stand in it or in the query. "
    "The body may also be the file itself, as text/plain or application/octet-stream."
)
"""Only the JSON form is listed, since generators mishandle a body that may be of two kinds."""
_FOR_EVERY_CALL = (401, 429, 500, 503)
_STATIC_FILES = {
    "/": "The page.",
    "/docs": "This reference.",
    "/widget.js": "The widget.",
    "/openapi.json": "This document.",
    "/robots.txt": "Keeps crawlers off the paid routes.",
}
"""They are no operations, so that a generated client has no methods for them."""
_HEADERS = {
    "Retry-After": "Seconds until it is worth trying again.",
    "RateLimit-Limit": "The caller's requests a day, where there is a limit.",
    "RateLimit-Remaining": "How many of them are left.",
    "RateLimit-Reset": "Seconds until 00:00 UTC, when the allowance renews.",
    "Cost-Share-Remaining": (
        "Without a key: what was left of the caller's share of the day's sum, from 1 to 0."
    ),
}


def _headers(*names: str) -> Json:
    return {name: {"description": _HEADERS[name], "schema": {"type": "number"}} for name in names}


def _responses(operation: Operation) -> Json:
    responses: Json = {
        "200": {
            "description": operation.summary,
            "content": {"application/json": {"schema": operation.reply}},
        }
    }
    errors = set(operation.errors)
    if operation.fields:
        errors.add("invalid-parameter")
    if operation.method == "POST":
        errors.add("body-too-large")
    if operation.files:
        errors |= {"address-refused", "host-not-found"}
    by_status: dict[int, list[str]] = {}
    for code, (status, _) in PROBLEMS.items():
        if code not in errors and status not in _FOR_EVERY_CALL:
            continue
        by_status.setdefault(status, []).append(code)
    for status, codes in by_status.items():
        problem = {"application/problem+json": {"schema": ref("Problem")}}
        responses[str(status)] = {"description": ", ".join(codes), "content": problem}
    responses["414"] = {"description": "the gateway refuses an address of this length, so use a JSON body"}
    for refusal in ("429", "503"):
        responses[refusal]["headers"] = _headers("Retry-After")
    responses["200"]["headers"] = _headers(*list(_HEADERS)[1:])
    responses["429"]["description"] += ", or throttled by the gateway"
    responses["429"]["content"]["application/json"] = {}
    return responses


def _parameters(operation: Operation) -> list[Json]:
    """A POST's required fields and its example are shown in its body."""
    if operation.method == "POST":
        names = [name for name in operation.optional if operation.takes_file or name in operation.in_query]
        flat = (name for name in names if operation.fields[name][0]["type"] != "object")
        return [
            _parameter(name, *operation.fields[name])
            | ({"x-excludes": list(operation.excludes[name])} if name in operation.excludes else {})
            for name in flat
        ]
    return [
        _parameter(name, schema, about)
        | ({"example": operation.example[name]} if name in operation.example else {})
        | ({"required": True, "schema": schema | {"minLength": 1}} if name in operation.required else {})
        for name, (schema, about) in operation.fields.items()
    ]


def _parameter(name: str, schema: Json, about: str) -> Json:
    return {"name": name, "in": "query", "description": about, "schema": schema}


def _about_body(operation: Operation) -> str:
    elsewhere = f" {listed(operation.in_query)} may stand in the query instead." if operation.in_query else ""
    return f"The body is a JSON object of at most 2 MiB.{elsewhere}"


def document() -> Json:
    paths: dict[str, Json] = {}
    bodies: Json = {}
    for one in OPERATIONS:
        entry = paths.setdefault(one.path, {})[one.method.lower()] = {
            "operationId": one.name,
            "summary": one.summary,
            "parameters": _parameters(one),
            "responses": _responses(one),
            "security": [{}, {"key": []}],
        }
        if one.method == "POST":
            name = one.body or f"{one.name[0].upper()}{one.name[1:]}Request"
            bodies[name] = body_of(one.fields, one.required)
            entry["requestBody"] = {
                "description": _ABOUT_A_FILE if one.takes_file else _about_body(one),
                "required": True,
                "content": {"application/json": {"schema": ref(name), "example": one.example}},
            }
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "maycrawl",
            "version": __version__,
            "description": "Which crawlers a robots.txt lets in, and which line decides. A key is needed "
            "only where the operator says so. A missing, forbidden or unreachable file is an answer and no "
            "error, so look at the state and doubts fields. "
            "A reply is at most 2 MB, and omitted names the fields that were shortened.",
        },
        "servers": [{"url": "."}],
        "paths": paths,
        "x-static-files": _STATIC_FILES,
        "x-mcp": f"POST /mcp offers {listed(list(TOOLS), len(TOOLS))} over the Model Context Protocol.",
        "components": {
            "schemas": SCHEMAS | bodies,
            "securitySchemes": {"key": {"type": "apiKey", "in": "header", "name": "x-api-key"}},
        },
    }

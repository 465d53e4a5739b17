"""The OpenAPI 3.1 document. /docs is drawn from it, and tests hold it to the routes and real replies."""

from maycrawl import __version__
from maycrawl._base.size_limit import Json
from maycrawl._service import operations as inputs
from maycrawl._service.shapes import ref

from ..replies import PROBLEMS
from .schemas import SCHEMAS

_FETCH_ERRORS = ("invalid-parameter", "address-refused", "host-not-found")
_BODY_ERRORS = ("invalid-parameter", "body-too-large")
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


def _operation(name: str, summary: str, reply: str, errors: tuple[str, ...] = (), **request: object) -> Json:
    """`reply` is a schema's name."""
    responses: Json = {
        "200": {"description": summary, "content": {"application/json": {"schema": ref(reply)}}}
    }
    by_status: dict[int, list[str]] = {}
    for code, (status, _) in PROBLEMS.items():
        if code not in errors and status not in _FOR_EVERY_CALL:
            continue
        by_status.setdefault(status, []).append(code)
    for status, codes in by_status.items():
        problem = {"application/problem+json": {"schema": ref("Problem")}}
        responses[str(status)] = {"description": ", ".join(codes), "content": problem}
    responses["414"] = {"description": "The gateway refuses an address of this length. Use a JSON body."}
    for refusal in ("429", "503"):
        responses[refusal]["headers"] = _headers("Retry-After")
    responses["200"]["headers"] = _headers(*list(_HEADERS)[1:])
    responses["429"]["description"] += ", or throttled by the gateway"
    responses["429"]["content"]["application/json"] = {}
    security: list[Json] = [{}, {"key": []}]
    return {
        "operationId": name,
        "summary": summary,
        "parameters": [],
        "responses": responses,
        "security": security,
    } | request


def document() -> Json:
    paths = {
        "/v1/robots": {
            "get": _operation(
                "checkSite", "Check a site's robots.txt.", "Report", _FETCH_ERRORS, **inputs.CHECK_SITE
            ),
            "post": _operation("checkFile", "Check a file.", "Report", _BODY_ERRORS, **inputs.CHECK_FILE),
        },
        "/v1/audit": {
            "get": _operation(
                "auditSite", "Audit a site for every crawler.", "Audit", _FETCH_ERRORS, **inputs.AUDIT_SITE
            ),
            "post": _operation(
                "auditFile", "Audit a file for every crawler.", "Audit", _BODY_ERRORS, **inputs.AUDIT_FILE
            ),
        },
        "/v1/check": {
            "post": _operation(
                "checkUrls",
                "Check many URLs for several crawlers.",
                "Check",
                (*_FETCH_ERRORS, *_BODY_ERRORS),
                **inputs.CHECK_URLS,
            )
        },
        "/v1/live": {
            "post": _operation(
                "checkLive",
                "Check that a site serves a new file.",
                "LiveCheck",
                (*_FETCH_ERRORS, *_BODY_ERRORS),
                **inputs.LIVE,
            )
        },
        "/v1/diff": {
            "post": _operation(
                "diff", "See what an edit changes, over all paths.", "Diff", _BODY_ERRORS, **inputs.DIFF
            )
        },
        "/v1/fix": {
            "post": _operation(
                "fix",
                "Block or allow crawlers in a UTF-8 file, or repair it, with verified edits.",
                "Fix",
                (*_BODY_ERRORS, "fix-refused"),
                **inputs.FIX,
            )
        },
        "/v1/rules": {
            "post": _operation(
                "serverRules",
                "Write server rules that refuse crawlers on the paths that a file closes to them.",
                "ServerRules",
                _BODY_ERRORS,
                **inputs.RULES,
            )
        },
        "/v1/crawlers": {"get": _operation("listCrawlers", "List the catalog.", "Catalog")},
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
        "x-mcp": "POST /mcp offers check, audit, diff and fix as tools of the Model Context Protocol.",
        "components": {
            "schemas": SCHEMAS | inputs.BODIES,
            "securitySchemes": {"key": {"type": "apiKey", "in": "header", "name": "x-api-key"}},
        },
    }

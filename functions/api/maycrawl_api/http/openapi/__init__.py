"""The OpenAPI 3.1 document. /docs is drawn from it, and tests hold it to the routes and real replies."""

from maycrawl import __version__
from maycrawl.hosting import DIALECTS, MAX_URL_LENGTH, MAX_USER_AGENT_LENGTH, PURPOSES, REAL_DIALECTS, Json

from ..replies import PROBLEMS
from .schemas import SCHEMAS, ref

_EXAMPLE = "User-agent: *\nDisallow: /admin/\nAllow: /\n"
_WHO = f"Purposes ({', '.join(PURPOSES)}) or crawlers' names, comma-separated or repeated."
_URL_TEXT = {"type": "string", "maxLength": MAX_URL_LENGTH}


def _parameter(name: str, description: str, schema: Json, example: object = None) -> Json:
    parameter = {"name": name, "in": "query", "description": description, "schema": schema}
    return parameter | ({} if example is None else {"example": example})


_URL = _parameter(
    "url",
    "A domain, or any URL on the site. Without a scheme it is https. A path in it is not tested.",
    _URL_TEXT | {"minLength": 1},
    "example.com",
) | {"required": True}
_FRESH = _parameter(
    "fresh",
    "Fetch again, unless the cached file is under 30 seconds old.",
    {"type": "boolean", "default": False},
)
_PATH = _parameter("path", "The path or URL to test.", _URL_TEXT | {"default": "/"})
_CHECK = [
    _parameter(
        "check", "A URL, a path or host/path to test. It is never fetched.", _URL_TEXT, "/admin/settings"
    ),
    _parameter(
        "user_agent",
        "A crawler's name, or a whole User-Agent header. * reads the * group.",
        {"type": "string", "maxLength": MAX_USER_AGENT_LENGTH, "default": "Googlebot"},
        "GPTBot",
    ),
    _parameter(
        "dialect",
        "How to read the file. The default is the crawler's own. allow-first mimics simple online testers.",
        {"type": "string", "enum": list(DIALECTS)},
    ),
]
_NAMES = {"type": "array", "items": {"type": "string"}}
_FILE_BODY = {
    "description": "The body is the file itself, at most 2 MiB. No body is an empty file.",
    "content": {"application/octet-stream": {"schema": {}, "example": _EXAMPLE}},
}
_TWO_FILES = {
    "description": "The body holds both files as text, at most 2 MiB together.",
    "required": True,
    "content": {
        "application/json": {
            "schema": ref("DiffRequest"),
            "example": {"old": _EXAMPLE, "new": _EXAMPLE + "Disallow: /products/\n"},
        }
    },
}
_MANY_URLS = {
    "description": "The body names a site or holds a file, with up to 1,000 URLs.",
    "required": True,
    "content": {
        "application/json": {
            "schema": ref("CheckRequest"),
            "example": {"robots": _EXAMPLE, "urls": ["/", "/admin/"], "user_agents": ["GPTBot"]},
        }
    },
}
_FETCH_ERRORS = ("invalid-parameter", "address-refused", "host-not-found")
_BODY_ERRORS = ("invalid-parameter", "body-too-large")
_CALLER_ERRORS = ("invalid-key", "quota-exceeded")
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


def _operation(
    name: str,
    summary: str,
    reply: str,
    parameters: list[Json] | None = None,
    errors: tuple[str, ...] = (),
    body: Json | None = None,
) -> Json:
    """`reply` is a schema's name, or the media type of a static file."""
    content = {reply: {}} if "/" in reply else {"application/json": {"schema": ref(reply)}}
    responses: Json = {"200": {"description": summary, "content": content}}
    if "/" in reply:
        responses["304"] = {"description": "The ETag still holds."}
    by_status: dict[int, list[str]] = {}
    is_call = "/" not in reply
    for code in (
        *errors,
        *_CALLER_ERRORS * is_call,
        "ceiling-reached",
        "meter-unavailable",
        "internal-error",
    ):
        by_status.setdefault(PROBLEMS[code][0], []).append(code)
    for status, codes in by_status.items():
        problem = {"application/problem+json": {"schema": ref("Problem")}}
        responses[str(status)] = {"description": ", ".join(codes), "content": problem}
    responses.setdefault("429", {"description": "throttled by the gateway"})
    for refusal in ("429", "503"):
        responses[refusal]["headers"] = _headers("Retry-After")
    if is_call:
        responses["200"]["headers"] = _headers(*list(_HEADERS)[1:])
        responses["429"]["description"] += ", or throttled by the gateway"
        responses["429"]["content"]["application/json"] = {}
    operation = {
        "operationId": name,
        "summary": summary,
        "parameters": parameters or [],
        "responses": responses,
        "security": [{}, {"key": []}] if is_call else [],
    }
    return operation | ({"requestBody": body} if body else {})


def document() -> Json:
    diff_dialect = _parameter(
        "dialect",
        "Judge every crawler in this dialect. The default is each crawler's own.",
        {"type": "string", "enum": [dialect.name for dialect in REAL_DIALECTS]},
    )
    wishes = [
        _parameter("block", f"Close the whole site to them. {_WHO}", _NAMES, ["ai-training"]),
        _parameter(
            "allow", "Give them Googlebot's access, and take none away. A name beats a purpose.", _NAMES
        ),
        _parameter(
            "include_unconfirmed",
            "A purpose also covers the names that only third parties report.",
            {"type": "boolean", "default": False},
        ),
        _parameter("repair", "Apply the warnings' edits first: safe, all, or warning codes.", _NAMES),
        _parameter("signal", "Set Content-Signal wherever a crawler is let in, as in ai-train=no.", _NAMES),
    ]
    paths = {
        "/v1/robots": {
            "get": _operation(
                "checkSite", "Check a site's robots.txt.", "Report", [_URL, *_CHECK, _FRESH], _FETCH_ERRORS
            ),
            "post": _operation("checkFile", "Check a file.", "Report", _CHECK, _BODY_ERRORS, _FILE_BODY),
        },
        "/v1/audit": {
            "get": _operation(
                "auditSite", "Audit a site for every crawler.", "Audit", [_URL, _PATH, _FRESH], _FETCH_ERRORS
            ),
            "post": _operation(
                "auditFile", "Audit a file for every crawler.", "Audit", [_PATH], _BODY_ERRORS, _FILE_BODY
            ),
        },
        "/v1/check": {
            "post": _operation(
                "checkUrls",
                "Check many URLs for several crawlers.",
                "Checks",
                [],
                (*_FETCH_ERRORS, "body-too-large"),
                _MANY_URLS,
            )
        },
        "/v1/diff": {
            "post": _operation(
                "diff",
                "See what an edit changes, over all paths.",
                "Diff",
                [diff_dialect],
                _BODY_ERRORS,
                _TWO_FILES,
            )
        },
        "/v1/fix": {
            "post": _operation(
                "fix",
                "Block or allow crawlers in a UTF-8 file, or repair it, with verified edits.",
                "Fix",
                wishes,
                (*_BODY_ERRORS, "fix-refused"),
                _FILE_BODY,
            )
        },
        "/v1/crawlers": {"get": _operation("listCrawlers", "List the catalog.", "Catalog")},
        "/": {"get": _operation("page", "The page.", "text/html")},
        "/docs": {"get": _operation("docs", "This reference.", "text/html")},
        "/widget.js": {"get": _operation("widget", "The widget.", "text/javascript")},
        "/openapi.json": {"get": _operation("openapi", "The OpenAPI document.", "application/json")},
        "/robots.txt": {"get": _operation("ownRobots", "Keeps crawlers off the paid routes.", "text/plain")},
    }
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "maycrawl",
            "version": __version__,
            "description": "Which crawlers a robots.txt lets in, and which line decides. A key is needed "
            "only where the operator says so. A missing, forbidden or unreachable file is an answer and no "
            "error, so look at the state field. "
            "A reply is at most 2 MB, and omitted names the fields that were shortened.",
        },
        "servers": [{"url": "."}],
        "paths": paths,
        "components": {
            "schemas": SCHEMAS,
            "securitySchemes": {"key": {"type": "apiKey", "in": "header", "name": "x-api-key"}},
        },
    }

"""The shapes of a reply: JSON, a problem document (RFC 9457), or a static file."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from http import HTTPStatus
from typing import Any

from aws_lambda_powertools.event_handler import Response
from aws_lambda_powertools.utilities.data_classes import APIGatewayProxyEventV2 as Event

from maycrawl._base.errors import FieldFault
from maycrawl._base.size_limit import Json, encode

BROWSER_CACHE_SECONDS = 300
LOCKED_DOWN = "default-src 'none'; frame-ancestors 'none'"

PROBLEMS = {
    "invalid-parameter": (400, "A parameter or the body is missing, malformed or over its limit."),
    "invalid-key": (401, "The key is unknown or revoked, or this API needs one."),
    "not-found": (404, "There is no such route."),
    "method-not-allowed": (405, "The route does not take this method."),
    "body-too-large": (413, "The body is over 2 MiB."),
    "address-refused": (
        422,
        "The site, or a redirect from it, is not public or is on a port that is not fetched.",
    ),
    "host-not-found": (422, "DNS says that the host does not exist."),
    "fix-refused": (422, "No edit could be proven to do what was asked and nothing else."),
    "quota-exceeded": (429, "The caller's allowance for the day is used up. See Retry-After."),
    "busy": (429, "Too many calls are in flight, but money is left. Try again in a few seconds."),
    "ceiling-reached": (503, "The operator's spending limit for the day is reached. See Retry-After."),
    "meter-unavailable": (503, "The meter cannot be reached, so nothing is spent. See Retry-After."),
    "internal-error": (500, "A fault on our side. It says nothing about the site."),
}

Reply = Response[Any]


class Problem(Exception):
    """A fault that only HTTP has. The library's errors carry a `code` too."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(detail)
        self.code = code


@dataclass(frozen=True)
class Asset:
    content_type: str
    text: str
    policy: str = LOCKED_DOWN

    @cached_property
    def etag(self) -> str:
        # Weak, because the compressed and the plain reply share it.
        return f'W/"{hashlib.sha256(self.text.encode()).hexdigest()[:20]}"'


def _reply(status: int, content_type: str | None, body: str, headers: dict[str, str]) -> Reply:
    headers = {
        "Cache-Control": "no-store",
        "Content-Security-Policy": LOCKED_DOWN,
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
    } | headers
    return Response(status, content_type, body, headers, compress=bool(body))


def empty_reply(status: int, headers: dict[str, str]) -> Reply:
    return _reply(status, None, "", headers)


def json_reply(document: Json, max_age: int = 0, status: int = 200) -> Reply:
    headers = {"Cache-Control": f"public, max-age={max_age}"} if max_age > 0 else {}
    return _reply(status, "application/json", encode(document).decode(), headers)


def problem_reply(
    code: str, detail: str, headers: dict[str, str] | None = None, fault: FieldFault | None = None
) -> Reply:
    status = HTTPStatus(PROBLEMS[code][0])
    document: Json = {
        "type": "about:blank",
        "title": status.phrase,
        "status": status,
        "code": code,
        "detail": detail,
    }
    if fault:
        document |= fault._asdict()
    return _reply(status.value, "application/problem+json", encode(document).decode(), headers or {})


def static_reply(event: Event, asset: Asset) -> Reply:
    headers = {
        "Cache-Control": f"public, max-age={BROWSER_CACHE_SECONDS}",
        "Content-Security-Policy": asset.policy,
        "ETag": asset.etag,
    }
    if asset.etag.removeprefix("W/") in (event.headers.get("if-none-match") or ""):
        return empty_reply(304, headers | {"Vary": "Accept-Encoding"})
    return _reply(200, asset.content_type, asset.text, headers)

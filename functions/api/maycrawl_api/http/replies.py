"""The shapes of a reply: JSON, a problem document (RFC 9457), or a static file."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from aws_lambda_powertools.event_handler import Response
from aws_lambda_powertools.utilities.data_classes import APIGatewayProxyEventV2 as Event

from maycrawl import MaycrawlError
from maycrawl._base.size_limit import Json, encode
from maycrawl._service.problems import Problem, problem_json

BROWSER_CACHE_SECONDS = 300
LOCKED_DOWN = "default-src 'none'; frame-ancestors 'none'"

Reply = Response[Any]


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


def problem_reply(error: Problem | MaycrawlError, headers: dict[str, str] | None = None) -> Reply:
    document = problem_json(error)
    return _reply(document["status"], "application/problem+json", encode(document).decode(), headers or {})


def static_reply(event: Event, asset: Asset) -> Reply:
    headers = {
        "Cache-Control": f"public, max-age={BROWSER_CACHE_SECONDS}",
        "Content-Security-Policy": asset.policy,
        "ETag": asset.etag,
    }
    if asset.etag.removeprefix("W/") in (event.headers.get("if-none-match") or ""):
        return empty_reply(304, headers | {"Vary": "Accept-Encoding"})
    return _reply(200, asset.content_type, asset.text, headers)

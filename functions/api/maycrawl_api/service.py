"""From an API Gateway event to a reply. Every exception becomes an HTTP status here."""

import time
from functools import cached_property
from typing import Any
from urllib.parse import quote

from aws_lambda_powertools.event_handler import APIGatewayHttpResolver
from aws_lambda_powertools.utilities.data_classes import APIGatewayProxyEventV2 as Event

from maycrawl import MaycrawlError

from .aws import telemetry
from .aws.cache import FileCache
from .aws.meter import Meter, Ticket
from .aws.meter.prices import Use
from .http.replies import Problem, Reply, empty_reply, problem_reply
from .http.routes import Route, routes

_START_UP_SECONDS = 1.0
"""Lambda bills an instance's start too."""
_SECONDS_OUTSIDE = 0.005
"""For the log line and the runtime's own work."""


class Service:
    """The handler. Without a cache or a meter, it makes them from the environment."""

    def __init__(self, cache: FileCache | None = None, meter: Meter | None = None) -> None:
        self._given_cache = cache
        self._meter = meter or Meter.from_environment()
        self._ticket = Ticket()
        self._unbilled_seconds = _START_UP_SECONDS
        self.routes: dict[tuple[str, str], Route] = routes(lambda: self._cache)
        self._resolver = resolver = APIGatewayHttpResolver()
        for (method, path), route in self.routes.items():
            resolver.route(path, method)(lambda route=route: self._serve(route))
        resolver.not_found(self._no_route)
        resolver.exception_handler(Exception)(_failure)

    @cached_property
    def _cache(self) -> FileCache:
        return self._given_cache or FileCache.from_environment()

    def __call__(self, event: dict[str, Any], context: Any) -> dict[str, Any]:
        started = time.perf_counter()
        request = event["requestContext"]
        method = request["http"]["method"]
        telemetry.begin(request.get("requestId"), getattr(context, "aws_request_id", None))
        if method == "HEAD":
            event = event | {"requestContext": request | {"http": request["http"] | {"method": "GET"}}}
        self._ticket = self._admit(event)
        reply = self._resolver.resolve(event, context)
        if method == "HEAD":
            reply |= {"body": "", "isBase64Encoded": False}
        # An unknown path is the caller's own text, so it stays out of the log.
        path = self._resolver.current_event.path
        route = f"{method} {path}" if self._methods(path) else None
        if self._meter:
            self._settle(self._meter, event, reply, started)
        is_thrifty = bool(self._meter and self._meter.limits.ceiling)
        telemetry.end(route, reply["statusCode"], time.perf_counter() - started, is_thrifty)
        return reply

    def _admit(self, event: dict[str, Any]) -> Ticket:
        if not self._meter:
            return Ticket()
        request = Event(event)
        is_call = request.path.startswith("/v1/") and request.http_method != "OPTIONS"
        key = (request.headers.get("x-api-key") or "").strip()
        return self._meter.admit(is_call, event["requestContext"]["http"].get("sourceIp", ""), key or None)

    def _settle(self, meter: Meter, event: dict[str, Any], reply: dict[str, Any], started: float) -> None:
        """The time that this takes is billed with the next request."""
        reply["headers"] |= self._ticket.headers
        if self._ticket.account:  # A shared cache would hand one caller's figures to another.
            reply["headers"]["Cache-Control"] = reply["headers"]["Cache-Control"].replace("public", "private")
        now = time.perf_counter()
        seconds = now - started + self._unbilled_seconds
        meter.settle(self._ticket, Use(seconds=seconds, bytes_in=_size(event), bytes_out=_size(reply)))
        self._unbilled_seconds = time.perf_counter() - now + _SECONDS_OUTSIDE

    def _serve(self, route: Route) -> Reply:
        if self._ticket.refusal:
            raise Problem(*self._ticket.refusal)
        return route(self._resolver.current_event)

    def _methods(self, path: str) -> list[str]:
        return [method for method, known in self.routes if known == path]

    def _no_route(self, _: Exception) -> Reply:
        event = self._resolver.current_event
        methods = self._methods(event.path)
        # A preflight must pass, or the browser could not read the refusal that follows.
        if self._ticket.refusal and event.http_method != "OPTIONS":
            return _failure(Problem(*self._ticket.refusal))
        if not methods and self._methods(path := event.path.removesuffix("/")):
            query = event.get("rawQueryString")
            # Relative, since the function does not know its path prefix.
            location = f"../{path.rpartition('/')[2]}" + (f"?{quote(query, safe='%&=+/:,')}" if query else "")
            return empty_reply(308, {"Location": location})
        if not methods:
            return _failure(Problem("not-found", "There is no such route. /docs lists them."))
        allow = {"Allow": ", ".join([*methods, *["HEAD"] * ("GET" in methods), "OPTIONS"])}
        if event.http_method == "OPTIONS":  # The gateway adds the CORS headers.
            return empty_reply(204, allow)
        return problem_reply("method-not-allowed", f"This route takes {' or '.join(methods)}.", allow)


def _size(message: dict[str, Any]) -> int:
    body = message.get("body") or ""
    return len(body) * 3 // 4 if message.get("isBase64Encoded") else len(body.encode("utf-8", "replace"))


def _failure(error: Exception) -> Reply:
    if isinstance(error, Problem | MaycrawlError):
        telemetry.note(error=error.code)
        return problem_reply(error.code, str(error))
    telemetry.crash(error)
    return problem_reply("internal-error", "Something went wrong on our side. It is no verdict on the site.")

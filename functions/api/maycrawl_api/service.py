"""From an API Gateway event to a reply. Every exception becomes an HTTP status here."""

import os
import time
from typing import Any
from urllib.parse import quote

from aws_lambda_powertools.event_handler import APIGatewayHttpResolver
from aws_lambda_powertools.utilities.data_classes import APIGatewayProxyEventV2 as Event

from maycrawl import MaycrawlError
from maycrawl._service.problems import Problem
from maycrawl_stack import consumption
from maycrawl_stack.gateway import Api
from maycrawl_stack.prices import Use
from maycrawl_stack.settings import ApiSettings

from .aws import telemetry
from .aws.cache import FileCache
from .aws.cache.table import Table
from .aws.meter import Meter, Ticket
from .aws.meter.callers import address_of
from .http.replies import Reply, empty_reply, problem_reply
from .http.routes import Route, mcp_route, routes
from .http.worst_cases import body_size, worst_case

_START_UP_SECONDS = 1.0
"""Lambda bills an instance's start too. It is ample, and also pays for settling its last request."""
_SECONDS_OUTSIDE = 0.005
"""For the log line and the runtime's own work."""


class Service:
    """The handler. Without a cache or a meter, it makes them from the environment."""

    def __init__(self, cache: FileCache | None = None, meter: Meter | None = None) -> None:
        self._settings = settings = ApiSettings.read(os.environ)
        table = Table(settings.cache_table) if settings.cache_table else None
        self._cache = cache or FileCache(settings.cache_seconds, table)
        self._meter = meter or Meter.of(settings)
        self._ticket = Ticket()
        self._unbilled_seconds = _START_UP_SECONDS
        self.routes: dict[tuple[str, str], Route] = routes(lambda: self._cache)
        self.routes["POST", "/mcp"] = mcp_route(
            lambda: self._cache, settings.allowed_origins, self._refusal_detail
        )
        self._resolver = resolver = APIGatewayHttpResolver()
        for (method, path), route in self.routes.items():
            resolver.route(path, method)(lambda route=route: self._serve(route))
        resolver.not_found(self._no_route)
        resolver.exception_handler(Exception)(_failure)

    def __call__(self, event: dict[str, Any], context: Any) -> dict[str, Any]:
        started = time.perf_counter()
        request = event["requestContext"]
        method = request["http"]["method"]
        telemetry.begin(request.get("requestId"), getattr(context, "aws_request_id", None))
        if method == "HEAD":
            event = event | {"requestContext": request | {"http": request["http"] | {"method": "GET"}}}
        api: Api = "keyed" if request.get("apiId") == self._settings.keyed_api_id else "public"
        meter = self._meter if self._meter and self._meter.has_work_at(api) else None
        self._ticket = self._admit(meter, api, Event(event)) if meter else Ticket()
        reply = self._resolver.resolve(event, context)
        if method == "HEAD":
            reply |= {"body": "", "isBase64Encoded": False}
        # An unknown path is the caller's own text, so it stays out of the log.
        path = self._resolver.current_event.path
        route = f"{method} {path}" if self._methods(path) else None
        if meter:
            self._settle(meter, event, reply, started)
        else:
            consumption.take()  # Nobody books it, and it must not pile up.
        has_ceiling = bool(self._meter and self._meter.limits.ceiling)
        telemetry.end(route, reply["statusCode"], time.perf_counter() - started, has_ceiling)
        return reply

    def _admit(self, meter: Meter, api: Api, request: Event) -> Ticket:
        if api == "public" and request.path == "/widget.js":  # It must load, to tell a refusal to its reader.
            return Ticket(api)
        key = (request.headers.get("x-api-key") or "").strip()
        address = address_of(request, self._settings.caller_address_header)
        return meter.admit(api, worst_case(request, api), address, key or None)

    def _settle(self, meter: Meter, event: dict[str, Any], reply: dict[str, Any], started: float) -> None:
        """The time that this takes is billed with the next request."""
        reply["headers"] |= self._ticket.headers
        if self._ticket.headers:  # A shared cache would hand one caller's figures to another.
            reply["headers"]["Cache-Control"] = reply["headers"]["Cache-Control"].replace("public", "private")
        now = time.perf_counter()
        seconds = now - started + self._unbilled_seconds
        meter.settle(
            self._ticket, Use(seconds=seconds, bytes_in=body_size(event), bytes_out=body_size(reply))
        )
        self._unbilled_seconds = time.perf_counter() - now + _SECONDS_OUTSIDE

    def _serve(self, route: Route) -> Reply:
        event, refusal = self._resolver.current_event, self._ticket.refusal
        # An MCP client hides an HTTP error from its model, so that route tells a refusal in its own way.
        if refusal and (event.path != "/mcp" or refusal[0] == "invalid-key"):
            raise Problem(*refusal)
        return route(event)

    def _refusal_detail(self) -> str | None:
        return self._ticket.refusal[1] if self._ticket.refusal else None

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
        return problem_reply(
            Problem("method-not-allowed", f"This route takes {' or '.join(methods)}."), allow
        )


def _failure(error: Exception) -> Reply:
    if isinstance(error, Problem | MaycrawlError):
        telemetry.note(error=error.code)
        return problem_reply(error)
    telemetry.crash(error)
    return problem_reply(
        Problem("internal-error", "Something went wrong on our side. It is no verdict on the site.")
    )

"""From an API Gateway event to a reply. Every exception becomes an HTTP status here."""

import time
from functools import cached_property
from typing import Any

from aws_lambda_powertools.event_handler import APIGatewayHttpResolver

from maycrawl import MaycrawlError

from .aws import telemetry
from .aws.cache import FileCache
from .http.replies import Problem, Reply, empty_reply, problem_reply
from .http.routes import Route, routes


class Service:
    """The handler. Without a cache it makes one from the environment, on first use."""

    def __init__(self, cache: FileCache | None = None) -> None:
        self._given_cache = cache
        self.routes: dict[tuple[str, str], Route] = routes(lambda: self._cache)
        self._resolver = resolver = APIGatewayHttpResolver()
        for (method, path), route in self.routes.items():
            resolver.route(path, method)(lambda route=route: route(resolver.current_event))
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
        reply = self._resolver.resolve(event, context)
        if method == "HEAD":
            reply |= {"body": "", "isBase64Encoded": False}
        # An unknown path is the caller's own text, so it stays out of the log.
        path = self._resolver.current_event.path
        route = f"{method} {path}" if self._methods(path) else None
        telemetry.end(route, reply["statusCode"], time.perf_counter() - started)
        return reply

    def _methods(self, path: str) -> list[str]:
        return [method for method, known in self.routes if known == path]

    def _no_route(self, _: Exception) -> Reply:
        event = self._resolver.current_event
        methods = self._methods(event.path)
        if not methods:
            return _failure(Problem("not-found", "There is no such route. /docs lists them."))
        allow = {"Allow": ", ".join([*methods, *["HEAD"] * ("GET" in methods), "OPTIONS"])}
        if event.http_method == "OPTIONS":  # The gateway adds the CORS headers.
            return empty_reply(204, allow)
        return problem_reply("method-not-allowed", f"This route takes {' or '.join(methods)}.", allow)


def _failure(error: Exception) -> Reply:
    if isinstance(error, Problem | MaycrawlError):
        telemetry.note(error=error.code)
        return problem_reply(error.code, str(error))
    telemetry.crash(error)
    return problem_reply("internal-error", "Something went wrong on our side. It is no verdict on the site.")

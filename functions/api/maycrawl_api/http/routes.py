"""Which request goes to which operation or static file."""

from collections.abc import Callable, Sequence
from functools import partial

from aws_lambda_powertools.utilities.data_classes import APIGatewayProxyEventV2 as Event

from maycrawl import Fetched, Origin
from maycrawl._base.call import Call
from maycrawl._service.operations import OPERATIONS, Operation
from maycrawl._service.requests import answer
from maycrawl._service.sites import SiteFiles

from ..aws import telemetry
from ..aws.cache import FileCache
from . import assets, mcp
from .replies import BROWSER_CACHE_SECONDS, Reply, json_reply, static_reply
from .request import request_in

Route = Callable[[Event], Reply]


class _Fetch(SiteFiles):
    """Fetches for one request, and knows for how long a browser may keep the answer."""

    def __init__(self, cache: Callable[[], FileCache]) -> None:
        self._cache = cache
        self.max_age = BROWSER_CACHE_SECONDS

    def __call__(
        self, site: str, *names: str, fresh: bool = False, call: Call | None = None
    ) -> dict[str, Fetched]:
        origin = Origin.parse(site)
        telemetry.note(origin=str(origin))
        files = self._cache().files(origin, names, fresh, call)
        self.max_age = 0 if fresh else min(self.max_age, *map(self._cache().seconds_left, files.values()))
        return {name: file.as_typed(site) for name, file in files.items()}


def _answer(operation: Operation, cache: Callable[[], FileCache], event: Event) -> Reply:
    fetch = _Fetch(cache)
    document = answer(operation, request_in(event), fetch)
    return json_reply(document, fetch.max_age if operation.method == "GET" else 0)


def routes(cache: Callable[[], FileCache]) -> dict[tuple[str, str], Route]:
    return {
        **{(one.method, one.path): partial(_answer, one, cache) for one in OPERATIONS},
        ("GET", "/"): lambda event: static_reply(event, assets.page("page", cache().seconds)),
        ("GET", "/docs"): lambda event: static_reply(event, assets.page("docs", cache().seconds)),
        ("GET", "/widget.js"): lambda event: static_reply(event, assets.widget()),
        ("GET", "/openapi.json"): lambda event: static_reply(event, assets.openapi()),
        ("GET", "/robots.txt"): lambda event: static_reply(event, assets.OWN_ROBOTS_TXT),
    }


def mcp_route(
    cache: Callable[[], FileCache], allowed_origins: Sequence[str], refusal: Callable[[], str | None]
) -> Route:
    def route(event: Event) -> Reply:
        return mcp.serve(request_in(event), _Fetch(cache), allowed_origins, refusal())

    return route

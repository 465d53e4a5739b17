"""Which request goes to which call or static file."""

from collections.abc import Callable, Sequence

from aws_lambda_powertools.utilities.data_classes import APIGatewayProxyEventV2 as Event

import maycrawl
from maycrawl import Fetched, Origin
from maycrawl._base.size_limit import Json
from maycrawl._jobs.crawlers.writers import crawlers_json
from maycrawl._service import calls
from maycrawl._service.options import Options

from ..aws import telemetry
from ..aws.cache import FileCache
from . import assets
from .replies import BROWSER_CACHE_SECONDS, Reply, json_reply, static_reply
from .request import json_options, posted_file, query_options

Route = Callable[[Event], Reply]


class _Fetch:
    """Fetches for one request, and knows for how long a browser may keep the answer."""

    def __init__(self, cache: Callable[[], FileCache], fresh: bool = False) -> None:
        self._cache, self._fresh = cache, fresh
        self.max_age = 0 if fresh else BROWSER_CACHE_SECONDS

    def __call__(self, site: str, *names: str) -> dict[str, Fetched]:
        origin = Origin.parse(site)
        telemetry.note(origin=str(origin))
        files = self._cache().files(origin, names, self._fresh)
        self.max_age = min(self.max_age, *map(self._cache().seconds_left, files.values()))
        return {name: file.as_typed(site) for name, file in files.items()}


def routes(cache: Callable[[], FileCache]) -> dict[tuple[str, str], Route]:
    def live(call: Callable[[Options, calls.SiteFiles], Json], known: tuple[str, ...]) -> Route:
        def route(event: Event) -> Reply:
            options = query_options(event, "url", *known)
            fetch = _Fetch(cache, options.flag("fresh"))
            return json_reply(call(options, fetch), fetch.max_age)

        return route

    def post_check(event: Event) -> Reply:
        return json_reply(calls.check(json_options(event, calls.CHECK_FIELDS), _Fetch(cache)))

    return {
        ("POST", "/v1/check"): post_check,
        ("GET", "/v1/robots"): live(calls.report, calls.REPORT_OPTIONS),
        ("POST", "/v1/robots"): _posted(calls.report, calls.REPORT_OPTIONS),
        ("GET", "/v1/audit"): live(calls.audit, calls.AUDIT_OPTIONS),
        ("POST", "/v1/audit"): _posted(calls.audit, calls.AUDIT_OPTIONS),
        ("POST", "/v1/live"): lambda event: json_reply(
            calls.live(json_options(event, calls.LIVE_FIELDS, "url"), _Fetch(cache, fresh=True))
        ),
        ("POST", "/v1/diff"): lambda event: json_reply(
            calls.diff(json_options(event, calls.DIFF_FIELDS, "dialect"))
        ),
        ("POST", "/v1/fix"): _posted(calls.fix, calls.FIX_OPTIONS),
        ("POST", "/v1/rules"): _posted(calls.rules, calls.RULES_OPTIONS),
        ("GET", "/v1/crawlers"): lambda _: json_reply(
            crawlers_json(maycrawl.list_crawlers()), BROWSER_CACHE_SECONDS
        ),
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
        from . import mcp  # It brings the OpenAPI schemas along, which other routes' cold starts do not need.

        return mcp.serve(event, _Fetch(cache), allowed_origins, refusal())

    return route


def _posted(call: Callable[[Options, bytes | str], Json], known: tuple[str, ...]) -> Route:
    def route(event: Event) -> Reply:
        file, options = posted_file(event, *known)
        document = call(options, file)
        if not file and not event.headers.get("content-type"):  # Some clients lose the body without a word.
            document["doubts"].append(
                {"code": "no-body", "message": "No body came, so the file counts as empty."}
            )
        return json_reply(document)

    return route

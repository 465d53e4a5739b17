"""What each route does. Options are checked before anything is fetched."""

from collections.abc import Callable

from aws_lambda_powertools.utilities.data_classes import APIGatewayProxyEventV2 as Event

import maycrawl
from maycrawl.hosting import (
    DEFAULT_USER_AGENT,
    Question,
    as_typed,
    audit_json,
    catalog_json,
    checks_json,
    diff_json,
    fix_json,
    identify,
    page_of,
    robots_json,
    split_url,
)

from ..aws import telemetry
from ..aws.cache import FileCache, Files
from . import assets
from .replies import BROWSER_CACHE_SECONDS, MAX_REPLY_BYTES, Reply, json_reply, static_reply
from .request import Query, body_bytes, check_request, two_texts, utf8_body

Route = Callable[[Event], Reply]

_CHECK_OPTIONS = ("check", "user_agent", "dialect", "fresh")


def routes(cache: Callable[[], FileCache]) -> dict[tuple[str, str], Route]:
    def site_files(site: str, fresh: bool, *names: str) -> Files:
        origin = maycrawl.Origin.parse(site)
        telemetry.note(origin=str(origin))
        return as_typed(site, cache().files(origin, names, fresh))

    def fetch(query: Query, *names: str) -> tuple[Files, int]:
        """The files, and for how long a browser may keep the answer."""
        fresh = query.flag("fresh")
        files = site_files(query.required("url"), fresh, *names)
        return files, 0 if fresh else min(BROWSER_CACHE_SECONDS, *map(cache().seconds_left, files.values()))

    def get_robots(event: Event) -> Reply:
        query = Query(event, "url", *_CHECK_OPTIONS)
        options = _check_options(query)
        files, max_age = fetch(query, "robots.txt")
        robots, question = maycrawl.parse(files["robots.txt"]), _question(query, "check", options[1])
        return json_reply(robots_json(robots, *options, MAX_REPLY_BYTES, question), max_age)

    def get_audit(event: Event) -> Reply:
        query = Query(event, "url", "path", "fresh")
        path = _audited_path(query)
        files, max_age = fetch(query, "robots.txt", "llms.txt")
        audit = maycrawl.audit(maycrawl.parse(files["robots.txt"]), path, files["llms.txt"])
        return json_reply(audit_json(audit, True, MAX_REPLY_BYTES, _question(query, "path")), max_age)

    def post_check(event: Event) -> Reply:
        from maycrawl.hosting import bounded_checker, user_agents_in

        Query(event)
        asked = check_request(event)
        names = user_agents_in(asked.user_agents or [DEFAULT_USER_AGENT])
        for name in names:
            identify(name)
        if asked.robots is None:
            robots = maycrawl.parse(site_files(asked.url, False, "robots.txt")["robots.txt"])
        else:
            robots = maycrawl.parse(asked.robots)
        question = Question(tuple(asked.urls), tuple(names))
        return json_reply(checks_json(robots, bounded_checker(robots, question), question, MAX_REPLY_BYTES))

    return {
        ("POST", "/v1/check"): post_check,
        ("GET", "/v1/robots"): get_robots,
        ("POST", "/v1/robots"): _post_robots,
        ("GET", "/v1/audit"): get_audit,
        ("POST", "/v1/audit"): _post_audit,
        ("POST", "/v1/diff"): _post_diff,
        ("POST", "/v1/fix"): _post_fix,
        ("GET", "/v1/crawlers"): lambda _: json_reply(catalog_json(), BROWSER_CACHE_SECONDS),
        ("GET", "/"): lambda event: static_reply(event, assets.page("page", cache().seconds)),
        ("GET", "/docs"): lambda event: static_reply(event, assets.page("docs", cache().seconds)),
        ("GET", "/widget.js"): lambda event: static_reply(event, assets.widget()),
        ("GET", "/openapi.json"): lambda event: static_reply(event, assets.openapi()),
        ("GET", "/robots.txt"): lambda event: static_reply(event, assets.OWN_ROBOTS_TXT),
    }


def _check_options(query: Query) -> tuple[str | None, str, str | None]:
    check, dialect = query.one("check"), query.one("dialect")
    user_agent = query.one("user_agent") or DEFAULT_USER_AGENT
    identify(user_agent, dialect)
    split_url(check or "/")
    query.flag("fresh")
    return check, user_agent, dialect


def _question(query: Query, parameter: str, *user_agents: str) -> Question:
    tested = query.one(parameter)
    untested = None if tested else page_of(query.required("url"))
    return Question((tested,) if tested else (), user_agents, untested, parameter)


def _audited_path(query: Query) -> str:
    path = query.one("path") or "/"
    split_url(path)
    query.flag("fresh")
    return path


def _post_robots(event: Event) -> Reply:
    options = _check_options(Query(event, *_CHECK_OPTIONS))
    return json_reply(robots_json(maycrawl.parse(body_bytes(event)), *options, MAX_REPLY_BYTES))


def _post_audit(event: Event) -> Reply:
    path = _audited_path(Query(event, "path", "fresh"))
    return json_reply(audit_json(maycrawl.audit(body_bytes(event), path), max_bytes=MAX_REPLY_BYTES))


def _post_diff(event: Event) -> Reply:
    dialect = Query(event, "dialect").one("dialect")
    return json_reply(diff_json(maycrawl.diff(*two_texts(event), dialect), MAX_REPLY_BYTES))


def _post_fix(event: Event) -> Reply:
    query = Query(event, "block", "allow", "include_unconfirmed", "signal", "repair")
    result = maycrawl.fix(
        utf8_body(event),
        query.every("block"),
        query.every("allow"),
        include_unconfirmed=query.flag("include_unconfirmed"),
        signal=query.every("signal"),
        repair=query.every("repair"),
    )
    return json_reply(fix_json(result, MAX_REPLY_BYTES))

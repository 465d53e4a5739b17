"""The operations. The routes, their worst cases, the OpenAPI document and the MCP tools follow this table."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from .._base.paths import MAX_URL_LENGTH
from .._base.size_limit import Json
from .._base.values import MAX_USER_AGENT_LENGTH
from .._catalog import PURPOSES
from .._core.dialects import DIALECTS, REAL_DIALECTS
from . import briefs, calls
from .calls import MAX_EXPECTATIONS, MAX_ORIGINS, MAX_URLS
from .options import Options
from .shapes import FLAG, TEXT, TEXTS, Field, body_of, list_of, one_of, ref
from .sites import SiteFiles


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    brief: Callable[[Json], Json] = dict
    """It must quote whatever a site wrote."""
    longest_file: int | None = None
    required: dict[str, Field] = field(default_factory=dict)
    """Lists for which a model must not get the operation's default."""


@dataclass(frozen=True)
class Operation:
    name: str
    route: str
    summary: str
    run: Callable[[Options, SiteFiles], Json]
    reply: Json
    required: dict[str, Field] = field(default_factory=dict)
    optional: dict[str, Field] = field(default_factory=dict)
    files: int | Callable[[Mapping[str, object]], int] = 0
    """The most that it may fetch, which the meter reserves for."""
    body: str = ""
    """What its JSON body is called, if not after the operation."""
    in_query: tuple[str, ...] = ()
    """The fields of its JSON body that may stand in the query instead."""
    excludes: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """For a flag, the fields that cannot go with it."""
    example: Json = field(default_factory=dict)
    errors: tuple[str, ...] = ()
    """Other than those of any body and any fetch."""
    tool: Tool | None = None

    @property
    def method(self) -> str:
        return self.route.partition(" ")[0]

    @property
    def path(self) -> str:
        return self.route.partition(" ")[2]

    @property
    def fields(self) -> dict[str, Field]:
        return self.required | self.optional

    @property
    def takes_file(self) -> bool:
        """Where a file is all that it needs, and the rest fits in a query, the file may be the whole body."""
        return self.required.keys() == {"robots"} and not self.in_query

    def most_files(self, fields: Mapping[str, object]) -> int:
        return self.files if isinstance(self.files, int) else self.files(fields)


_FILE = "User-agent: *\nDisallow: /admin/\nAllow: /\n"
_URL = TEXT | {"maxLength": MAX_URL_LENGTH}
_WHO = f"Purposes ({', '.join(PURPOSES)}) or crawlers' names."

_SITE = {
    "url": (
        _URL,
        "A domain, or any URL on the site. Without a scheme it is https. A path in it is not tested.",
    )
}
_FRESH = {"fresh": (FLAG, "Fetch a site's file again, unless the cached one is under 30 seconds old.")}
_ROBOTS: dict[str, Field] = {"robots": (TEXT, "The file's text.")}
_CHECK: dict[str, Field] = {
    "check": (_URL, "A URL, a path or host/path to test. It is never fetched."),
    "user_agent": (
        TEXT | {"maxLength": MAX_USER_AGENT_LENGTH},
        "A crawler's name, or a whole User-Agent header. * reads the * group. The default is Googlebot.",
    ),
    "dialect": (
        one_of(DIALECTS),
        "How to read the file. The default is the crawler's own. allow-first mimics simple online testers.",
    ),
}
_AUDIT: dict[str, Field] = {
    "path": (_URL, "The path or URL to test. The default is /."),
    "expect": (
        list_of(TEXT | {"maxLength": 100}) | {"maxItems": MAX_EXPECTATIONS},
        "What must hold, as in search=let-in or ai-training=blocked. See missed in the reply.",
    ),
}
_BLOCKED: Field = (TEXTS, f"Those who are shut out. {_WHO} * is everyone who is not in allow.")
_PLACES: dict[str, Field] = {
    "paths": (TEXTS, "What block closes, as patterns like a Disallow line's. The default is the whole site."),
    "except": (TEXTS, "What block leaves as it is."),
}
_WISHES: dict[str, Field] = {
    "allow": (TEXTS, "Give them Googlebot's access, and take none away. A name beats a purpose."),
    "signal": (TEXTS, "Set Content-Signal wherever a crawler is let in, as in ai-train=no."),
    "sitemap": (TEXTS, "Add a Sitemap line for each of these URLs."),
}
_UNCONFIRMED: Field = (
    FLAG,
    "Whether a purpose covers the names that only third parties report. The default is true.",
)
POLICY = body_of(
    {"block": _BLOCKED, **_PLACES, **_WISHES, "include-unconfirmed": _UNCONFIRMED}
    | {
        "section": (
            list_of(body_of({"block": _BLOCKED, **_PLACES}, ("block", "paths"))),
            "More parts of the site, each with those who are blocked from it.",
        )
    },
    (),
)
_FIX: dict[str, Field] = {
    "policy": (
        POLICY,
        "It replaces the one that the file's block records. The other fields add to it. With neither, the "
        "recorded one is applied again.",
    ),
    "block": _BLOCKED,
    "path": _PLACES["paths"],
    "except": _PLACES["except"],
    **_WISHES,
    "include_unconfirmed": _UNCONFIRMED,
    "repair": (TEXTS, "Apply the warnings' edits to the own lines first: safe, all, or warning codes."),
    "remove": (FLAG, "Take the block out, and give back the owner's own lines."),
    "force": (FLAG, "Overwrite an edit by hand inside the block."),
}
_RULES: dict[str, Field] = {
    "for": (
        one_of(["nginx", "apache", "caddy", "worker", "haproxy", "cloudfront"]),
        "The server. It is required, in the query or the body.",
    ),
    "user_agent": (
        TEXTS,
        f"The crawlers to refuse. {_WHO} The default is those that the file's policy blocks, and those that "
        "it "
        "restricts by name, search and previews aside.",
    ),
    "include_unconfirmed": _UNCONFIRMED,
}
_URLS: dict[str, Field] = {
    "urls": (
        TEXTS | {"minItems": 1, "maxItems": MAX_URLS},
        "The URLs or paths to test. None is fetched. With neither url nor robots, each is judged by its own "
        f"site, for up to {MAX_ORIGINS} origins.",
    )
}
_CHECK_URLS: dict[str, Field] = {
    "url": (_URL, "A site, of which only robots.txt is fetched. Give this, robots or neither."),
    **_ROBOTS,
    "user_agents": (TEXTS, "Names, purposes or headers. The default is Googlebot."),
    "use": (TEXT, "ai-train, ai-input or search. refused then counts the URLs that refuse it."),
}
_LIVE: dict[str, Field] = {
    "url": (_URL, "The site. It is fetched again, unless the cached file is under 30 seconds old."),
    "served": (TEXT, "In place of url: the text that the site serves, if you have fetched it yourself."),
    "previous": (TEXT, "The file before the change, to tell an old copy from a changed one."),
}
_NEW_FILE = {"robots": (TEXT, "The new file's text.")}
_SIDES = {"old": (TEXT, "The file as it was."), "new": (TEXT, "The file as it is to be.")}
_REAL_DIALECT = one_of(dialect.name for dialect in REAL_DIALECTS)
_DIFF = {
    "dialect": (_REAL_DIALECT, "Judge every crawler in this dialect. The default is each crawler's own.")
}

_AUDIT_TOOL = Tool(
    "audit",
    "Say which kinds of crawler a site (url) or a robots.txt (robots) lets in, and what is wrong.",
    briefs.audit,
)

_CHECK_TOOL = Tool(
    "check",
    "Say whether a crawler may fetch each URL, and whether the site refuses AI training, AI input "
    "or search. Give whole URLs as urls, and your own name in user_agents.",
    briefs.check,
    required={
        "user_agents": (
            TEXTS | {"minItems": 1},
            "Who would fetch: your own crawler's name, or its whole User-Agent header. * stands for a "
            "crawler that the file does not name. Other crawlers' names and purposes work too.",
        )
    },
)
_DIFF_TOOL = Tool("diff", "Compare two robots.txt files, and say what opens or closes for whom.", briefs.diff)
_FIX_TOOL = Tool(
    "fix",
    "Make a robots.txt follow a policy of who is blocked and allowed, or repair it, and return it.",
    briefs.fix,
    50_000,
)
_TESTED = {"check": "/admin/settings", "user_agent": "GPTBot"}

# fmt: off
OPERATIONS = (
    Operation("checkSite", "GET /v1/robots", "Check a site's robots.txt.", calls.report, ref("Report"),
              _SITE, _CHECK | _FRESH, files=1, example={"url": "example.com"} | _TESTED),
    Operation("checkFile", "POST /v1/robots", "Check a file.", calls.report, ref("Report"),
              _ROBOTS, _CHECK | _FRESH, body="ReportRequest", example={"robots": _FILE} | _TESTED),
    Operation("checkUrls", "POST /v1/check", "Check many URLs for several crawlers.", calls.check,
              ref("Check"), _URLS, _CHECK_URLS, files=calls.origins_to_check, body="CheckRequest",
              example={"robots": _FILE, "urls": ["/", "/admin/"], "user_agents": ["GPTBot"]},
              tool=_CHECK_TOOL),
    Operation("auditSite", "GET /v1/audit", "Audit a site for every crawler.", calls.audit, ref("Audit"),
              _SITE, _AUDIT | _FRESH, files=2, example={"url": "example.com"}, tool=_AUDIT_TOOL),
    Operation("auditFile", "POST /v1/audit", "Audit a file for every crawler.", calls.audit, ref("Audit"),
              _ROBOTS, _AUDIT | _FRESH, body="AuditRequest", example={"robots": _FILE}, tool=_AUDIT_TOOL),
    Operation("checkLive", "POST /v1/live", "Check that a site serves a new file.", calls.live,
              ref("LiveCheck"), _NEW_FILE, _LIVE, files=1, body="LiveRequest", in_query=("url",),
              example={"url": "example.com", "robots": _FILE}),
    Operation("diff", "POST /v1/diff", "See what an edit changes, over all paths.", calls.diff, ref("Diff"),
              _SIDES, _DIFF, in_query=("dialect",),
              example={"old": _FILE, "new": _FILE + "Disallow: /products/\n"}, tool=_DIFF_TOOL),
    Operation("fix", "POST /v1/fix", "Block or allow crawlers in a UTF-8 file, or repair it, with verified "
              "edits.", calls.fix, ref("Fix"), _ROBOTS, _FIX, errors=("fix-refused",),
              excludes={"remove": ("policy", "block", "path", "except", *_WISHES)},
              example={"robots": _FILE, "block": ["ai-training"]}, tool=_FIX_TOOL),
    Operation("serverRules", "POST /v1/rules", "Write server rules that refuse crawlers on the paths that a "
              "file closes to them.", calls.rules, ref("ServerRules"), _ROBOTS, _RULES, body="RulesRequest",
              example={"robots": _FILE, "for": "nginx", "user_agent": ["GPTBot"]}),
    Operation("listCrawlers", "GET /v1/crawlers", "List the catalog.", calls.crawlers, ref("Catalog")),
)
# fmt: on

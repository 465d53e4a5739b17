"""What each operation takes. An option is described once, for the query and for a JSON body alike."""

import maycrawl

from .._base.paths import MAX_URL_LENGTH
from .._base.size_limit import Json
from .._base.values import MAX_USER_AGENT_LENGTH
from .calls import MAX_EXPECTATIONS, MAX_URLS
from .shapes import FLAG, TEXT, TEXTS, Field, fields, list_of, one_of, or_null, ref

BODIES: Json = {}
"""The schemas of the JSON bodies, by name."""

_FILE = "User-agent: *\nDisallow: /admin/\nAllow: /\n"
_EXAMPLES = {
    "url": "example.com",
    "check": "/admin/settings",
    "user_agent": "GPTBot",
    "block": ["ai-training"],
}
_URL = TEXT | {"maxLength": MAX_URL_LENGTH}
_WHO = f"Purposes ({', '.join(maycrawl.purposes())}) or crawlers' names."

SITE: dict[str, Field] = {
    "url": (
        _URL,
        "A domain, or any URL on the site. Without a scheme it is https. A path in it is not tested.",
    ),
    "fresh": (FLAG, "Fetch again, unless the cached file is under 30 seconds old."),
}
_ROBOTS: dict[str, Field] = {"robots": (TEXT, "The file's text.")}
_CHECK: dict[str, Field] = {
    "check": (_URL, "A URL, a path or host/path to test. It is never fetched."),
    "user_agent": (
        TEXT | {"maxLength": MAX_USER_AGENT_LENGTH},
        "A crawler's name, or a whole User-Agent header. * reads the * group. The default is Googlebot.",
    ),
    "dialect": (
        one_of(maycrawl.dialects()),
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
_FIX: dict[str, Field] = {
    "block": (TEXTS, f"Close the whole site to them, or only path. {_WHO}"),
    "allow": (TEXTS, "Give them Googlebot's access, and take none away. A name beats a purpose."),
    "include_unconfirmed": (FLAG, "A purpose also covers the names that only third parties report."),
    "path": (TEXTS, "Make block close only these paths. Each is a pattern, as in a Disallow line."),
    "except": (TEXTS, "Make block leave these paths as they are."),
    "sitemap": (TEXTS, "Add a Sitemap line for each of these URLs."),
    "repair": (TEXTS, "Apply the warnings' edits first: safe, all, or warning codes."),
    "signal": (TEXTS, "Set Content-Signal wherever a crawler is let in, as in ai-train=no."),
}
_RULES: dict[str, Field] = {
    "for": (one_of(["nginx", "apache", "caddy", "worker"]), "The server. Give it in the query or the body."),
    "user_agent": (TEXTS, f"The crawlers to refuse, of which there must be one. {_WHO}"),
    "include_unconfirmed": _FIX["include_unconfirmed"],
}
_DIFF: dict[str, Field] = {
    "dialect": (
        one_of(name for name, dialect in maycrawl.dialects().items() if dialect.is_real),
        "Judge every crawler in this dialect. The default is each crawler's own.",
    )
}


def _example(name: str, schema: Json) -> Json:
    """An option may take one value on one route, and a list on another."""
    if name not in _EXAMPLES:
        return {}
    value = _EXAMPLES[name]
    return {"example": [value] if schema["type"] == "array" and isinstance(value, str) else value}


def _parameters(options: dict[str, Field]) -> list[Json]:
    return [
        {"name": name, "in": "query", "description": about, "schema": schema}
        | _example(name, schema)
        | ({"required": True, "schema": schema | {"minLength": 1}} if name == "url" else {})
        for name, (schema, about) in options.items()
    ]


def _json_body(
    name: str, about: str, required: dict[str, Field], optional: dict[str, Field], example: Json
) -> Json:
    optional = {key: (or_null(schema), text) for key, (schema, text) in optional.items()}
    BODIES[name] = fields(**required, **optional) | {
        "required": list(required),
        "additionalProperties": False,
    }
    content = {"application/json": {"schema": ref(name), "example": example}}
    return {"description": about, "required": True, "content": content}


def _with_file(name: str, options: dict[str, Field], example: Json | None = None) -> Json:
    """Only the JSON form is listed, since generators mishandle a body that may be of two kinds."""
    about = (
        "The body holds the file as robots, and is at most 2 MiB. Options may stand in it or in the query. "
        "The body may also be the file itself, as text/plain or application/octet-stream."
    )
    return {
        "parameters": _parameters(options),
        "requestBody": _json_body(name, about, _ROBOTS, options, {"robots": _FILE} | (example or {})),
    }


CHECK_SITE = {"parameters": _parameters({"url": SITE["url"]} | _CHECK | SITE)}
AUDIT_SITE = {"parameters": _parameters({"url": SITE["url"]} | _AUDIT | SITE)}
CHECK_FILE = _with_file("ReportRequest", _CHECK)
AUDIT_FILE = _with_file("AuditRequest", _AUDIT)
FIX = _with_file("FixRequest", _FIX)
RULES = _with_file("RulesRequest", _RULES, {"for": "nginx"})
LIVE = {
    "requestBody": _json_body(
        "LiveRequest",
        "The body names a site, and holds the file that it is meant to serve. url may stand in the query.",
        {
            "url": (_URL, "The site. It is fetched again, unless the cached file is under 30 seconds old."),
            "robots": (TEXT, "The new file's text."),
        },
        {"previous": (TEXT, "The file before the change, to tell an old copy from a changed one.")},
        {"url": "example.com", "robots": _FILE},
    )
}
DIFF = {
    "parameters": _parameters(_DIFF),
    "requestBody": _json_body(
        "DiffRequest",
        "The body holds both files as text, at most 2 MiB together.",
        {"old": (TEXT, "The file as it was."), "new": (TEXT, "The file as it is to be.")},
        _DIFF,
        {"old": _FILE, "new": _FILE + "Disallow: /products/\n"},
    ),
}
CHECK_URLS = {
    "requestBody": _json_body(
        "CheckRequest",
        "The body has up to 1,000 URLs, and names a site or holds a file. With neither, each URL is "
        "judged by its own site, for up to 20 origins.",
        {
            "urls": (
                TEXTS | {"minItems": 1, "maxItems": MAX_URLS},
                "The URLs or paths to test. None is fetched.",
            )
        },
        {
            "url": (_URL, "A site, of which only robots.txt is fetched. Give this, robots or neither."),
            **_ROBOTS,
            "user_agents": (TEXTS, "Names, purposes or headers. The default is Googlebot."),
            "use": (
                TEXT,
                "ai-train, ai-input or search. refused then counts the URLs for which it is refused.",
            ),
        },
        {"robots": _FILE, "urls": ["/", "/admin/"], "user_agents": ["GPTBot"]},
    )
}

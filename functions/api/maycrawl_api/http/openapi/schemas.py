"""The JSON Schemas of the replies. Every field listed is always present, and later releases may add more."""

from collections.abc import Iterable
from typing import get_args

from maycrawl.hosting import DIALECTS, PURPOSES, SEVERITIES, STANCES, Basis, Json, Level, State

from ..replies import PROBLEMS
from ..request import MAX_URLS


def ref(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}


def _about(schema: Json, description: str) -> Json:
    return schema | {"description": description}


def _or_null(schema: Json) -> Json:
    return {"anyOf": [schema, {"type": "null"}]}


def _list(items: Json) -> Json:
    return {"type": "array", "items": items}


def _one_of(words: Iterable[str]) -> Json:
    return {"type": "string", "enum": list(words)}


def _object(**properties: Json) -> Json:
    return {"type": "object", "required": list(properties), "properties": properties}


_TEXT: Json = {"type": "string"}
_FLAG: Json = {"type": "boolean"}
_INTEGER: Json = {"type": "integer"}
_SECONDS = _or_null({"type": "number"})
_TEXTS = _list(_TEXT)
_DIALECT = _about(_TEXT, f"One of {', '.join(DIALECTS)}. Later releases may add more.")
_STATE = _about(
    _one_of(get_args(State)),
    "missing and forbidden allow everything. unreachable blocks everything, and is an outage, not a policy.",
)
_OMITTED = _about(_TEXTS, "The fields that were shortened to keep the reply under 2 MB.")
_DECISION = {
    "allowed": _FLAG,
    "rule": _about(_or_null(ref("Rule")), "The deciding rule. Null where none matches."),
    "basis": _about(_one_of(get_args(Basis)), "How the crawler came by its rules."),
    "group": _about(_or_null(_TEXT), "The name in the file whose groups apply."),
}
_CRAWLER = {
    "token": _about(_TEXT, "The name to use in robots.txt."),
    "operator": _TEXT,
    "purpose": _about(_one_of(PURPOSES), "Model-labelled from the operator's page."),
    "kind": _about(_one_of(["crawler", "control-token"]), "A control token makes no requests of its own."),
    "documented_as": _one_of(["robots-token", "user-agent-name"]),
    "fallback_tokens": _about(_TEXTS, "The groups that it takes, in order, without one of its own."),
    "obeys_wildcard_group": _FLAG,
    "dialect": _DIALECT,
    "compliance": _about(
        _one_of(["honours", "may-ignore", "ignores", "unstated"]), "As the operator states."
    ),
    "crawl_delay": _one_of(["supported", "unsupported", "unstated"]),
    "note": _TEXT,
    "caveat": _or_null(_TEXT),
    "source_url": _TEXT,
    "checked": _about(_TEXT, "The day that an archived copy of the source was read."),
    "copy_date": _about(_or_null(_TEXT), "That copy's date."),
}
_REPORT = {
    "url": _about(_or_null(_TEXT), "Null for a posted file, as are status and fetched_at."),
    "status": _about(_or_null(_INTEGER), "The last HTTP status."),
    "state": _STATE,
    "cause": _about(_or_null(_TEXT), "Why there is no file, in a sentence. Null where there is one."),
    "is_absent": _about(
        _FLAG, "The site says that there is no file. A 451 or a loop is missing, not absent."
    ),
    "redirects": _about(_TEXTS, "The addresses followed, in order."),
    "size": _about(_INTEGER, "Bytes read."),
    "digest": _about(_TEXT, "Replies with the same one are about the same bytes."),
    "truncated": _about(_FLAG, "The file was cut at 500 KiB."),
    "fetched_at": _or_null(_TEXT | {"format": "date-time"}),
    "cached": _FLAG,
    "allowed": _about(_FLAG, "The verdict for check, or for / without it."),
    "dialect": _DIALECT,
    "omitted": _OMITTED,
    "groups": _about(_list(ref("Group")), "As the verdict's dialect reads them."),
    "sitemaps": _TEXTS,
    "warnings": _list(ref("Warning")),
    "counts": _about(
        _object(**dict.fromkeys(SEVERITIES, _INTEGER)),
        "Of all findings. warnings lists at most ten of a code.",
    ),
    "check": _or_null(ref("Verdict")),
}
_ACCESS = {
    "access": _about(_one_of(get_args(Level)), "Over the whole site."),
    "stance": _about(_one_of(STANCES), "It splits partial by the path that no rule singles out."),
}
_EFFECTS = {
    "summary": _about(_list(ref("Affected")), "The changes again, one entry for each cause."),
    "changes": _list(ref("Change")),
    "other_changes": _about(_list(ref("SettingChange")), "They do not count against equivalent."),
}
_OUTCOME = _object(allowed=_FLAG, rule=_or_null(ref("Rule")))
_COMPLETE = _about(_FLAG, "False where the work budget ran out, so changes may be missing.")

SCHEMAS: Json = {
    "Report": _object(**_REPORT),
    "Verdict": _object(
        url=_about(_TEXT, "As a crawler would send it."),
        user_agent=_about(_TEXT, "The name that was looked up."),
        name_found=_about(_FLAG, "False where a User-Agent header names no crawler."),
        dialect=_DIALECT,
        **_DECISION,
        reason=_TEXT,
        cause=_about(_TEXT, "The deciding line, or why there is none."),
        disagreements=_list(_object(dialect=_DIALECT, allowed=_FLAG, rule=_or_null(ref("Rule")))),
    ),
    "Rule": _object(type=_one_of(["allow", "disallow"]), pattern=_about(_TEXT, "As written."), line=_INTEGER),
    "Group": _object(user_agents=_TEXTS, line=_INTEGER, crawl_delay=_SECONDS, rules=_list(ref("Rule"))),
    "Warning": _object(
        code=_about(_TEXT, "Stable."),
        severity=_about(_one_of(SEVERITIES), "error: the file does not do what it plainly means to."),
        line=_or_null(_INTEGER),
        message=_TEXT,
        fix=_TEXT,
        edit=_about(_or_null(ref("Edit")), "A checked repair. Null where the meaning is unclear."),
    ),
    "Edit": _object(
        line=_INTEGER,
        end_line=_about(_INTEGER, "Included. One less than line inserts the text before it."),
        text=_TEXT,
        safe=_about(_FLAG, "Proven to change no crawler's access, delay or preference."),
    ),
    "CheckRequest": {
        "type": "object",
        "required": ["urls"],
        "properties": {
            "url": _about(_TEXT, "A site, of which only robots.txt is fetched. Give this or robots."),
            "robots": _about(_TEXT, "A file's text."),
            "urls": _TEXTS | {"minItems": 1, "maxItems": MAX_URLS},
            "user_agents": _about(_TEXTS, "Names, purposes or headers. The default is Googlebot."),
        },
    },
    "Checks": _object(
        url=_or_null(_TEXT),
        state=_STATE,
        allowed=_about(_FLAG, "Every checked URL is allowed for every crawler."),
        checked=_about(_INTEGER, "How many URLs."),
        checks=_list(
            _object(url=_TEXT, user_agent=_TEXT, allowed=_FLAG, line=_or_null(_INTEGER), rule=_or_null(_TEXT))
        ),
        summary=_about(
            _list(
                _object(
                    user_agents=_TEXTS,
                    blocked=_INTEGER,
                    blocks=_list(_object(rule=_or_null(ref("Rule")), count=_INTEGER, examples=_TEXTS)),
                )
            ),
            "It counts every URL, even where checks is shortened.",
        ),
        other_origin=_about(_TEXTS, "The URLs that the file does not govern. They are not checked."),
        warnings=_about(_list(ref("Warning")), "Only those that cast doubt on the answers."),
        omitted=_OMITTED,
    ),
    "Audit": _object(
        path=_TEXT,
        robots=_about(
            {
                "allOf": [
                    ref("Report"),
                    _object(
                        text=_or_null(_TEXT),
                        base64=_about(_or_null(_TEXT), "Its bytes, if they are not UTF-8."),
                    ),
                ]
            },
            "The report with the file's text. Its omitted list speaks for the whole audit.",
        ),
        llms=_about(_or_null(ref("Llms")), "Null for a posted file."),
        crawlers=_list(ref("CrawlerVerdict")),
        summary=_about({"type": "object", "additionalProperties": ref("PurposeSummary")}, "By purpose."),
        named=_about(_list(ref("NamedVerdict")), "The names in the file that are not in the catalog."),
        preferences=ref("Preferences"),
        dialects=_about(
            {"type": "object", "additionalProperties": _object(reader=_TEXT, is_real=_FLAG)},
            "By name: who reads so, and whether any crawler does.",
        ),
        _widget=_about({"type": ["object", "null"]}, "For the widget. No public interface."),
    ),
    "CrawlerVerdict": {
        "allOf": [
            ref("Crawler"),
            _object(
                **_DECISION,
                **_ACCESS,
                allowed_example=_about(_or_null(_TEXT), "With partial access, a path that it may fetch."),
                blocked_example=_about(_or_null(_TEXT), "With partial access, a path that it may not."),
                crawl_delay_seconds=_about(_SECONDS, "What the file asks. crawl_delay says if it is read."),
            ),
        ]
    },
    "PurposeSummary": _object(
        purpose=_one_of(PURPOSES),
        title=_TEXT,
        total=_INTEGER,
        counts=_object(**dict.fromkeys(STANCES, _INTEGER)),
        headline=_TEXT,
        detail=_TEXT,
        is_policy=_about(_FLAG, "False for an outage, a refusal, or a file that is no robots.txt."),
        blocked_on_path=_about(_INTEGER, "How many may not fetch the audited path."),
    ),
    "NamedVerdict": _object(
        token=_TEXT,
        reported_purpose=_about(_or_null(_TEXT), "What third parties say of it. Model-labelled."),
        **_DECISION,
        **_ACCESS,
        crawl_delay_seconds=_SECONDS,
    ),
    "Llms": _object(
        final_url=_or_null(_TEXT),
        problem=_about(_or_null(_TEXT), "Why there is no text, where state does not say."),
        url=_TEXT,
        status=_or_null(_INTEGER),
        state=_one_of(get_args(State)),
        truncated=_FLAG,
        text=_or_null(_TEXT),
        title=_or_null(_TEXT),
        summary=_or_null(_TEXT),
        sections=_list(
            _object(
                title=_TEXT,
                links=_list(_object(name=_TEXT, url=_TEXT, note=_or_null(_TEXT), href=_or_null(_TEXT))),
            )
        ),
        outline_truncated=_about(_FLAG, "Only the start of the file was outlined."),
    ),
    "Preferences": _object(
        statements=_about(_list(ref("Preference")), "Those in force for the path. None changes a verdict."),
        elsewhere=_about(_list(ref("Preference")), "Those that hold for other paths."),
        conflicts=_list(_object(use=_TEXT, lines=_list(_INTEGER), message=_TEXT)),
        depend_on_path=_about(_FLAG, "Another path may have other preferences."),
    ),
    "Preference": _object(
        signal=_TEXT,
        standing=_TEXT,
        use=_TEXT,
        value=_TEXT,
        permitted=_or_null(_FLAG),
        user_agents=_TEXTS,
        line=_INTEGER,
        scope=_about(_or_null(_TEXT), "The pattern of the paths that it covers. Null for the whole site."),
    ),
    "DiffRequest": _object(old=_TEXT, new=_TEXT),
    "Diff": _object(
        equivalent=_about(_FLAG, "Proven: no crawler's access differs on any path."),
        complete=_COMPLETE,
        **_EFFECTS,
        notes=_about(_TEXTS, "Why a side may not be the file that its owner has in mind."),
        omitted=_OMITTED,
    ),
    "Affected": _object(
        user_agents=_TEXTS,
        who=_about(_TEXTS, "A line for each purpose."),
        effects=_list(_object(allowed=_FLAG, everywhere=_FLAG, paths=_TEXTS, cause=_TEXT, text=_TEXT)),
    ),
    "SettingChange": _object(
        kind=_one_of(["sitemap", "crawl-delay", "preference", "setting"]),
        user_agents=_TEXTS,
        before=_or_null(_TEXT),
        after=_or_null(_TEXT),
        text=_TEXT,
    ),
    "Change": _object(
        user_agents=_about(_TEXTS, "* stands for unnamed crawlers."),
        dialect=_DIALECT,
        path=_about(_TEXT, "An example, confirmed by the matcher."),
        before=_OUTCOME,
        after=_OUTCOME,
    ),
    "Fix": _object(
        text=_about(_or_null(_TEXT), "The new file. Null only where omitted names it."),
        **_EFFECTS,
        complete=_about(_FLAG, "Whether changes lists all. The edit is always verified in full."),
        repairs=_list(
            _object(
                code=_TEXT,
                line=_INTEGER,
                before=_TEXT,
                after=_TEXT,
                safe=_FLAG,
                summary=_list(ref("Affected")),
                other_changes=_TEXTS,
            )
        ),
        notes=_TEXTS,
        unmet=_about(_TEXTS, "Crawlers that were to be allowed and are not. A note says why."),
        omitted=_OMITTED,
    ),
    "Catalog": _object(crawlers=_list(ref("Crawler"))),
    "Crawler": _object(**_CRAWLER),
    "Problem": _object(
        type=_TEXT,
        title=_TEXT,
        status=_INTEGER,
        code={
            "type": "string",
            "oneOf": [
                {"const": code, "description": meaning, "x-status": status}
                for code, (status, meaning) in PROBLEMS.items()
            ],
        },
        detail=_TEXT,
    ),
}

"""The JSON Schemas of the replies. A required field is always present, and later releases may add more."""

from typing import get_args

from maycrawl._base.size_limit import Json
from maycrawl._base.values import SEVERITIES, State
from maycrawl._jobs.check.document import BRIEF_ROW
from maycrawl._service.problems import PROBLEMS
from maycrawl._service.shapes import (
    FLAG,
    INTEGER,
    TEXT,
    TEXTS,
    by_name,
    fields,
    list_of,
    one_of,
    or_null,
    ref,
)

from .audits import AUDITS
from .changes import CHANGES
from .shared import ALLOWED, DECISION, DELAY, DIALECT, DOUBTS, LINE, OMITTED, REPORT, RULE, STATE, USER_AGENTS

_VERDICTS: Json = {
    "Doubt": fields(
        code=(TEXT, "A stable name for the kind of doubt."),
        message=(TEXT, "What was skipped, cut, guessed or not understood."),
    ),
    "Report": fields(**REPORT),
    "Verdict": fields(
        url=(TEXT, "The tested URL, as a crawler would send it."),
        user_agent=(TEXT, "The name that was looked up."),
        dialect=DIALECT,
        **DECISION,
        reason=(TEXT, "The verdict and its rule, in a sentence."),
        cause=(TEXT, "The deciding line, or why there is none."),
        disagreements=(
            list_of(fields(dialect=DIALECT, allowed=ALLOWED, rule=RULE)),
            "The dialects that give the opposite answer.",
        ),
        doubts=DOUBTS,
    ),
    "Rule": fields(
        type=(one_of(["allow", "disallow"]), "Whether it opens or closes."),
        pattern=(TEXT, "Its path, as written."),
        line=LINE,
    ),
    "Group": fields(
        user_agents=(TEXTS, "The names on its User-agent lines."),
        line=LINE,
        crawl_delay=DELAY,
        rules=(list_of("Rule"), "Its Allow and Disallow lines."),
    ),
    "Warning": fields(
        code=(TEXT, "A stable name for the kind of warning."),
        severity=(one_of(SEVERITIES), "error: the file does not do what it plainly means to."),
        line=(or_null(INTEGER), "The line that it is about. Null for the whole file."),
        message=(TEXT, "What is wrong."),
        fix=(TEXT, "What to do about it."),
        edit=(or_null(ref("Edit")), "A checked repair. Null where the meaning is unclear."),
    ),
    "Edit": fields(
        line=(INTEGER, "The first line to replace."),
        end_line=(INTEGER, "The last line to replace. One less than line inserts the text before it."),
        text=(TEXT, "The new lines, with their line ends."),
        safe=(FLAG, "Proven to change no crawler's access, delay or preference."),
        risk=(or_null(TEXT), "The harm that the edit could do. Show it before the edit is applied."),
    ),
    "Check": fields(
        url=(or_null(TEXT), "The file's address. Null for a posted file, and for many sites."),
        state=(STATE[0], f"{STATE[1]} For many sites it is unreachable if any URL had no file to go by."),
        allowed=(FLAG, "Every URL was checked, and is allowed for every crawler."),
        checked=(INTEGER, "How many URLs were checked."),
        refused=(INTEGER, "For how many of them the given use is refused."),
        checks=(list_of("Permission"), "An answer for each checked URL and crawler."),
        summary=(
            list_of("Tally"),
            "The blocks by crawler. It counts every URL, even if checks is shortened.",
        ),
        other_origin=(TEXTS, "The URLs that the file does not govern. They are not checked."),
        warnings=(list_of("Warning"), "The file's errors. Empty for many sites."),
        notes=(TEXTS, "How the URLs were found in a list. The API is given no such list."),
        doubts=DOUBTS,
        omitted=OMITTED,
    ),
    "Permission": fields(
        url=(TEXT, "As it was given."),
        user_agent=(TEXT, "The name that was looked up."),
        allowed=ALLOWED,
        line=(or_null(INTEGER), "The deciding rule's line. Null where none matches."),
        rule=(or_null(TEXT), "The deciding rule, as in Disallow: /admin/."),
        state=(
            one_of([*get_args(State), "invalid-url", "address-refused"]),
            "Of this URL's robots.txt. Only with ok is a no the site's own refusal.",
        ),
        uses=(
            by_name(one_of(["permitted", "refused", "unstated"])),
            "What robots.txt states about ai-train, ai-input and search.",
        ),
        crawl_delay=(
            DELAY[0],
            f"{DELAY[1]} This and the next fields may be absent if omitted has checks.details.",
        ),
        statements=(list_of("Statement"), "Where each use is permitted or refused."),
        licences=(list_of("Licence"), "The License lines that speak to this crawler."),
        digest=(or_null(TEXT), "The SHA-256 of the robots.txt that the answer rests on."),
        fetched_at=REPORT["fetched_at"],
        retry_at=(REPORT["fetched_at"][0], "After an outage of one of many sites, when to ask again."),
        doubts=DOUBTS,
    )
    | {"required": list(BRIEF_ROW)},
    "Statement": fields(
        use=(TEXT, "ai-train, ai-input or search."),
        permitted=(FLAG, "False for a refusal."),
        where=(TEXT, "The signal and its line."),
    ),
    "Licence": fields(
        url=(TEXT, "The address of the terms, which are not read."),
        line=LINE,
        user_agents=(TEXTS, "The names of its group. Empty where it holds for the whole file."),
    ),
    "Tally": fields(
        user_agents=USER_AGENTS,
        blocked=(INTEGER, "How many URLs are closed to them."),
        blocks=(
            list_of(
                fields(
                    rule=(or_null(ref("Rule")), "Null where there is no file to go by."),
                    count=(INTEGER, "How many URLs it closes."),
                    examples=(TEXTS, "The first three of them."),
                )
            ),
            "The rules that close them.",
        ),
    ),
}


_CODES = [
    {"const": code, "description": meaning, "x-status": status}
    for code, (status, meaning) in PROBLEMS.items()
]
SCHEMAS: Json = _VERDICTS | AUDITS | CHANGES
SCHEMAS["Problem"] = fields(
    type=(TEXT, "Always about:blank, as RFC 9457 allows."),
    title=(TEXT, "The HTTP status in words."),
    status=(INTEGER, "The HTTP status."),
    code=(TEXT | {"oneOf": _CODES}, "A stable name for the error."),
    detail=(TEXT, "What went wrong, and what to do."),
    field=(TEXT, "The key of the policy that is at fault, or force where that gets past a refusal."),
    section=(or_null(INTEGER), "With field, the policy's section that has it, counted from 1."),
    reason=(TEXT, "With field, the detail in words that name no key, for a form to show."),
) | {"required": ["type", "title", "status", "code", "detail"]}

"""The fields that several replies have."""

from typing import get_args

import maycrawl
from maycrawl._base.values import SEVERITIES, Basis, State
from maycrawl._service.shapes import (
    FLAG,
    INTEGER,
    NUMBER,
    TEXT,
    TEXTS,
    Field,
    fields,
    list_of,
    one_of,
    or_null,
    ref,
)

DIALECT = TEXT, f"How the file was read: {', '.join(maycrawl.dialects())}. Later releases may add more."
STATE = (
    one_of(get_args(State)),
    "missing and forbidden allow everything. unreachable blocks everything, and is an outage, not a policy.",
)
OMITTED = TEXTS, "The fields that were shortened to keep the reply under 2 MB."
DOUBTS = list_of("Doubt"), "Whatever could make this answer wrong. It is empty when the answer is sure."
LINE = INTEGER, "Its line in the file, counted from 1."
ALLOWED = FLAG, "Whether the crawler may fetch the path."
RULE = or_null(ref("Rule")), "The deciding rule. Null where none matches."
USER_AGENTS = TEXTS, "The crawlers that this is about. * stands for those that the file does not name."
DELAY = or_null(NUMBER), "The seconds between requests that the file asks for. Null where it asks none."
DECISION: dict[str, Field] = {
    "allowed": ALLOWED,
    "rule": RULE,
    "basis": (one_of(get_args(Basis)), "How the crawler came by its rules."),
    "group": (or_null(TEXT), "The name in the file whose groups apply."),
}
REPORT: dict[str, Field] = {
    "url": (or_null(TEXT), "The file's address. Null for a posted file, as are status and fetched_at."),
    "status": (or_null(INTEGER), "The last HTTP status."),
    "state": STATE,
    "cause": (or_null(TEXT), "Why there is no file, in a sentence. Null where there is one."),
    "is_absent": (FLAG, "The site says that there is no file. A 451 or a loop is missing, not absent."),
    "redirects": (TEXTS, "The addresses followed, in order."),
    "size": (INTEGER, "Bytes read."),
    "digest": (TEXT, "Replies with the same one are about the same bytes."),
    "truncated": (FLAG, "The file was cut at 500 KiB."),
    "fetched_at": (or_null(TEXT | {"format": "date-time"}), "When the file was fetched."),
    "cached": (FLAG, "The file came from the cache."),
    "allowed": (FLAG, "The verdict for check, or for / without it."),
    "dialect": DIALECT,
    "omitted": OMITTED,
    "groups": (list_of("Group"), "The file's groups, as the verdict's dialect reads them."),
    "sitemaps": (TEXTS, "The addresses on its Sitemap lines."),
    "warnings": (list_of("Warning"), "What is wrong with the file, at most ten of a code."),
    "doubts": DOUBTS,
    "counts": (
        fields(**{severity: (INTEGER, f"Findings of severity {severity}.") for severity in SEVERITIES}),
        "How many findings there are, listed or not.",
    ),
    "check": (or_null(ref("Verdict")), "The verdict on the tested URL. Null where none was given."),
}

"""The schemas of an audit and of the catalog."""

from typing import get_args

import maycrawl
from maycrawl._base.size_limit import Json
from maycrawl._base.values import STANCES, Level, State
from maycrawl._service.shapes import (
    FLAG,
    INTEGER,
    TEXT,
    TEXTS,
    Field,
    by_name,
    fields,
    list_of,
    one_of,
    or_null,
    ref,
)

from .shared import DECISION, DELAY, DIALECT, DOUBTS, LINE, REPORT

_PURPOSE = one_of(maycrawl.purposes()), "What the crawler is for. Model-labelled from the operator's page."
_ACCESS: dict[str, Field] = {
    "access": (one_of(get_args(Level)), "How much of the whole site it may fetch."),
    "stance": (one_of(STANCES), "The same, with partial split by whether an ordinary path is open."),
}
_CRAWLER: dict[str, Field] = {
    "token": (TEXT, "The name to use in robots.txt."),
    "operator": (TEXT, "Who runs it."),
    "purpose": _PURPOSE,
    "kind": (one_of(["crawler", "control-token"]), "A control token makes no requests of its own."),
    "documented_as": (
        one_of(["robots-token", "user-agent-name"]),
        "Whether the operator gives the name for robots.txt, or only as part of its header.",
    ),
    "fallback_tokens": (TEXTS, "The groups that it takes, in order, without one of its own."),
    "obeys_wildcard_group": (FLAG, "Whether it follows the * group where it has no other."),
    "dialect": DIALECT,
    "compliance": (
        one_of(["honours", "may-ignore", "ignores", "unstated"]),
        "Whether it obeys robots.txt, as the operator states.",
    ),
    "crawl_delay": (one_of(["supported", "unsupported", "unstated"]), "Whether it reads Crawl-delay."),
    "note": (TEXT, "What it does, in a sentence."),
    "caveat": (or_null(TEXT), "What is not confirmed about this entry."),
    "source_url": (TEXT, "The operator's page."),
    "checked": (TEXT, "The day that an archived copy of the source was read."),
    "copy_date": (or_null(TEXT), "That copy's date."),
}
AUDITS: Json = {
    "Audit": fields(
        path=(TEXT, "The audited path."),
        answer=(ref("Answer"), "The whole site in plain words."),
        policy=(
            or_null(ref("Policy")),
            "What the file's block records. Null where it has none that can be read.",
        ),
        cdn_lines=(INTEGER, "How many of the file's first lines Cloudflare put before the site's own."),
        robots=(
            ref("AuditedFile"),
            "The report with the file's text. Its omitted speaks for the whole audit.",
        ),
        llms=(or_null(ref("Llms")), "An outline of llms.txt. Null for a posted file."),
        crawlers=(list_of("CrawlerVerdict"), "Every crawler in the catalog."),
        summary=(by_name(ref("PurposeSummary")), "The answer in words, by purpose."),
        named=(list_of("NamedVerdict"), "The names in the file that are not in the catalog."),
        preferences=(ref("Preferences"), "What the file says about the use of content."),
        missed=(list_of("Miss"), "The crawlers for which an expectation does not hold."),
        doubts=DOUBTS,
        dialects=(
            by_name(fields(reader=(TEXT, "Who reads so."), is_real=(FLAG, "Whether any crawler does."))),
            "The ways of reading a file, by name.",
        ),
        _widget=({"type": ["object", "null"]}, "For the widget. No public interface."),
    ),
    "Answer": fields(
        text=(TEXT, "Who may train, and whether search and AI answers can reach the site."),
        problem=(or_null(TEXT), "The file's worst error or warning. Null where it has none."),
        next_step=(or_null(ref("NextStep")), "The edit that most owners want next. Null where none applies."),
        costs=(by_name(TEXT), "What an owner gives up by blocking a purpose."),
    ),
    "NextStep": fields(
        label=(TEXT, "The edit in a few words."),
        cost=(TEXT, "What the owner gives up."),
        block=(TEXTS, "The block option for /v1/fix."),
        allow=(TEXTS, "The allow option for /v1/fix."),
        starts_empty=(
            FLAG,
            "What the site serves is no robots.txt, so the edit starts from an empty file.",
        ),
    ),
    "AuditedFile": fields(
        **REPORT,
        text=(or_null(TEXT), "The file's text. Null where there is none, or it may not be passed on."),
        base64=(or_null(TEXT), "Its bytes, if they are not UTF-8."),
    ),
    "Miss": fields(
        expectation=(TEXT, "As in search=let-in."),
        user_agent=(TEXT, "The crawler."),
        found=(TEXT, "What holds instead, or unknown."),
    ),
    "CrawlerVerdict": fields(
        **_CRAWLER,
        **DECISION,
        **_ACCESS,
        allowed_example=(or_null(TEXT), "With partial access, a path that it may fetch."),
        blocked_example=(or_null(TEXT), "With partial access, a path that it may not."),
        crawl_delay_seconds=DELAY,
    ),
    "PurposeSummary": fields(
        purpose=_PURPOSE,
        title=(TEXT, "The purpose's name for people."),
        total=(INTEGER, "How many crawlers the catalog has for it."),
        counts=(
            fields(**{stance: (INTEGER, f"Crawlers that are {stance}.") for stance in STANCES}),
            "How many have each stance.",
        ),
        headline=(TEXT, "The answer in a few words."),
        detail=(TEXT, "A sentence or two more."),
        is_policy=(FLAG, "False for an outage, a refusal, or a file that is no robots.txt."),
        blocked_on_path=(INTEGER, "How many may not fetch the audited path."),
    ),
    "NamedVerdict": fields(
        token=(TEXT, "The name, as the file spells it."),
        reported_purpose=(or_null(TEXT), "What third parties say of it. Model-labelled."),
        **DECISION,
        **_ACCESS,
        crawl_delay_seconds=DELAY,
    ),
    "Llms": fields(
        url=(TEXT, "The address that was asked."),
        final_url=(or_null(TEXT), "The address after redirects."),
        status=(or_null(INTEGER), "The last HTTP status."),
        state=(one_of(get_args(State)), "Whether there is such a file."),
        problem=(or_null(TEXT), "Why there is no text, where state does not say."),
        truncated=(FLAG, "The file was cut at 500 KiB."),
        text=(or_null(TEXT), "The file's text."),
        title=(or_null(TEXT), "Its first heading."),
        summary=(or_null(TEXT), "The quotation under that heading."),
        sections=(
            list_of(fields(title=(TEXT, "The heading."), links=(list_of("Link"), "The links under it."))),
            "Its lists of links.",
        ),
        outline_truncated=(FLAG, "Only the start of the file was outlined."),
    ),
    "Link": fields(
        name=(TEXT, "The link's text."),
        url=(TEXT, "Its address, as written."),
        note=(or_null(TEXT), "What follows the link."),
        href=(or_null(TEXT), "Its full address. Null unless that is http or https."),
    ),
    "Preferences": fields(
        statements=(list_of("Preference"), "Those in force for the path. None changes a verdict."),
        elsewhere=(list_of("Preference"), "Those that hold for other paths."),
        conflicts=(
            list_of(
                fields(
                    use=(TEXT, "The use, such as ai-training."),
                    lines=(list_of(INTEGER), "The two lines."),
                    message=(TEXT, "The contradiction, in a sentence."),
                )
            ),
            "Lines that say the opposite about one use.",
        ),
        depend_on_path=(FLAG, "Another path may have other preferences."),
    ),
    "Preference": fields(
        signal=(TEXT, "The kind of line, such as Content-Signal."),
        standing=(TEXT, "How official that kind is."),
        use=(TEXT, "The use, such as ai-training."),
        value=(TEXT, "What is stated, as written."),
        permitted=(or_null(FLAG), "Null where the value is no yes or no."),
        user_agents=(TEXTS, "The names of its group. Empty where it speaks to everyone."),
        line=LINE,
        scope=(or_null(TEXT), "The pattern of the paths that it covers. Null for the whole site."),
    ),
    "Catalog": fields(crawlers=(list_of("Crawler"), "The crawlers whose operators confirm their names.")),
    "Crawler": fields(**_CRAWLER),
}

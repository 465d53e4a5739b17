"""The JSON Schemas of the replies. A required field is always present, and later releases may add more."""

from typing import get_args

import maycrawl
from maycrawl._base.size_limit import Json
from maycrawl._base.values import SEVERITIES, STANCES, Basis, Level, State
from maycrawl._jobs.check.document import BRIEF_ROW
from maycrawl._service.shapes import (
    FLAG,
    INTEGER,
    NUMBER,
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

from ..replies import PROBLEMS

_DIALECT = TEXT, f"How the file was read: {', '.join(maycrawl.dialects())}. Later releases may add more."
_STATE = (
    one_of(get_args(State)),
    "missing and forbidden allow everything. unreachable blocks everything, and is an outage, not a policy.",
)
_OMITTED = TEXTS, "The fields that were shortened to keep the reply under 2 MB."
_DOUBTS = list_of("Doubt"), "Whatever could make this answer wrong. It is empty when the answer is sure."
_LINE = INTEGER, "Its line in the file, counted from 1."
_ALLOWED = FLAG, "Whether the crawler may fetch the path."
_RULE = or_null(ref("Rule")), "The deciding rule. Null where none matches."
_USER_AGENTS = TEXTS, "The crawlers that this is about. * stands for those that the file does not name."
_DELAY = or_null(NUMBER), "The seconds between requests that the file asks for. Null where it asks none."
_PURPOSE = one_of(maycrawl.purposes()), "What the crawler is for. Model-labelled from the operator's page."
_DECISION: dict[str, Field] = {
    "allowed": _ALLOWED,
    "rule": _RULE,
    "basis": (one_of(get_args(Basis)), "How the crawler came by its rules."),
    "group": (or_null(TEXT), "The name in the file whose groups apply."),
}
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
    "dialect": _DIALECT,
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
_REPORT: dict[str, Field] = {
    "url": (or_null(TEXT), "The file's address. Null for a posted file, as are status and fetched_at."),
    "status": (or_null(INTEGER), "The last HTTP status."),
    "state": _STATE,
    "cause": (or_null(TEXT), "Why there is no file, in a sentence. Null where there is one."),
    "is_absent": (FLAG, "The site says that there is no file. A 451 or a loop is missing, not absent."),
    "redirects": (TEXTS, "The addresses followed, in order."),
    "size": (INTEGER, "Bytes read."),
    "digest": (TEXT, "Replies with the same one are about the same bytes."),
    "truncated": (FLAG, "The file was cut at 500 KiB."),
    "fetched_at": (or_null(TEXT | {"format": "date-time"}), "When the file was fetched."),
    "cached": (FLAG, "The file came from the cache."),
    "allowed": (FLAG, "The verdict for check, or for / without it."),
    "dialect": _DIALECT,
    "omitted": _OMITTED,
    "groups": (list_of("Group"), "The file's groups, as the verdict's dialect reads them."),
    "sitemaps": (TEXTS, "The addresses on its Sitemap lines."),
    "warnings": (list_of("Warning"), "What is wrong with the file, at most ten of a code."),
    "doubts": _DOUBTS,
    "counts": (
        fields(**{severity: (INTEGER, f"Findings of severity {severity}.") for severity in SEVERITIES}),
        "How many findings there are, listed or not.",
    ),
    "check": (or_null(ref("Verdict")), "The verdict on the tested URL. Null where none was given."),
}
_EFFECTS: dict[str, Field] = {
    "effect": (TEXT, "What the edit does, in plain words."),
    "summary": (list_of("Affected"), "The changes again, one entry for each cause."),
    "changes": (list_of("Change"), "An example path for each rule that makes a difference."),
    "other_changes": (list_of("SettingChange"), "Changed settings. They do not count against equivalent."),
}

_VERDICTS: Json = {
    "Doubt": fields(
        code=(TEXT, "A stable name for the kind of doubt."),
        message=(TEXT, "What was skipped, cut, guessed or not understood."),
    ),
    "Report": fields(**_REPORT),
    "Verdict": fields(
        url=(TEXT, "The tested URL, as a crawler would send it."),
        user_agent=(TEXT, "The name that was looked up."),
        dialect=_DIALECT,
        **_DECISION,
        reason=(TEXT, "The verdict and its rule, in a sentence."),
        cause=(TEXT, "The deciding line, or why there is none."),
        disagreements=(
            list_of(fields(dialect=_DIALECT, allowed=_ALLOWED, rule=_RULE)),
            "The dialects that give the opposite answer.",
        ),
        doubts=_DOUBTS,
    ),
    "Rule": fields(
        type=(one_of(["allow", "disallow"]), "Whether it opens or closes."),
        pattern=(TEXT, "Its path, as written."),
        line=_LINE,
    ),
    "Group": fields(
        user_agents=(TEXTS, "The names on its User-agent lines."),
        line=_LINE,
        crawl_delay=_DELAY,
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
        state=(_STATE[0], f"{_STATE[1]} For many sites it is unreachable if any URL had no file to go by."),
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
        doubts=_DOUBTS,
        omitted=_OMITTED,
    ),
    "Permission": fields(
        url=(TEXT, "As it was given."),
        user_agent=(TEXT, "The name that was looked up."),
        allowed=_ALLOWED,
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
            _DELAY[0],
            f"{_DELAY[1]} This and the next fields are absent if omitted has checks.details.",
        ),
        statements=(list_of("Statement"), "Where each use is permitted or refused."),
        licences=(list_of("Licence"), "The License lines that speak to this crawler."),
        digest=(or_null(TEXT), "The SHA-256 of the robots.txt that the answer rests on."),
        fetched_at=_REPORT["fetched_at"],
        doubts=_DOUBTS,
    )
    | {"required": list(BRIEF_ROW)},
    "Statement": fields(
        use=(TEXT, "ai-train, ai-input or search."),
        permitted=(FLAG, "False for a refusal."),
        where=(TEXT, "The signal and its line."),
    ),
    "Licence": fields(
        url=(TEXT, "The address of the terms, which are not read."),
        line=_LINE,
        user_agents=(TEXTS, "The names of its group. Empty where it holds for the whole file."),
    ),
    "Tally": fields(
        user_agents=_USER_AGENTS,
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

_AUDITS: Json = {
    "Audit": fields(
        path=(TEXT, "The audited path."),
        answer=(ref("Answer"), "The whole site in plain words."),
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
        doubts=_DOUBTS,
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
        **_REPORT,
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
        **_DECISION,
        **_ACCESS,
        allowed_example=(or_null(TEXT), "With partial access, a path that it may fetch."),
        blocked_example=(or_null(TEXT), "With partial access, a path that it may not."),
        crawl_delay_seconds=_DELAY,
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
        **_DECISION,
        **_ACCESS,
        crawl_delay_seconds=_DELAY,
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
        line=_LINE,
        scope=(or_null(TEXT), "The pattern of the paths that it covers. Null for the whole site."),
    ),
    "Catalog": fields(crawlers=(list_of("Crawler"), "The crawlers whose operators confirm their names.")),
    "Crawler": fields(**_CRAWLER),
}

_CHANGES: Json = {
    "Diff": fields(
        equivalent=(FLAG, "Proven, with no doubt on either file: no crawler's access differs on any path."),
        complete=(FLAG, "False where the work budget ran out, so changes may be missing."),
        **_EFFECTS,
        notes=(TEXTS, "What a reader should know about the two files. None of it is a doubt."),
        doubts=_DOUBTS,
        omitted=_OMITTED,
    ),
    "LiveCheck": fields(
        state=(one_of(["live", "not-yet", "changed", "unknown"]), "Whether the site serves the new file."),
        text=(TEXT, "The state, and how the files differ, in a few sentences."),
        added=(TEXTS, "The first 40 lines that only the served file has."),
        missing=(TEXTS, "The first 40 lines that only the new file has."),
        diff=(or_null(ref("Diff")), "From the new file to the served one. Null where state says all."),
        doubts=_DOUBTS,
    ),
    "Affected": fields(
        user_agents=_USER_AGENTS,
        who=(TEXTS, "The same crawlers in words, with a line for each purpose."),
        effects=(list_of("Effect"), "What happens to them."),
    ),
    "Effect": fields(
        allowed=(FLAG, "Whether the paths open or close."),
        everywhere=(FLAG, "The whole site is now so for these crawlers."),
        paths=(TEXTS, "An example for each rule that is involved."),
        cause=(TEXT, "The line that does it."),
        text=(TEXT, "All this in a sentence."),
        gist=(TEXT, "This and all effects like it, for all their crawlers, in one plain sentence."),
    ),
    "SettingChange": fields(
        kind=(one_of(["sitemap", "crawl-delay", "preference", "setting"]), "What changed."),
        user_agents=(TEXTS, "For whom. Empty for the whole file."),
        before=(or_null(TEXT), "The old value. Null for something added."),
        after=(or_null(TEXT), "The new value. Null for something removed."),
        text=(TEXT, "The change in a sentence."),
    ),
    "Change": fields(
        user_agents=_USER_AGENTS,
        dialect=_DIALECT,
        path=(TEXT, "An example, confirmed by the matcher."),
        before=(ref("Outcome"), "The old file's verdict on it."),
        after=(ref("Outcome"), "The new file's verdict on it."),
    ),
    "Outcome": fields(allowed=_ALLOWED, rule=_RULE),
    "Fix": fields(
        text=(or_null(TEXT), "The new file. Null only where omitted names it."),
        **_EFFECTS,
        complete=(FLAG, "Whether changes lists all. The edit is always verified in full."),
        repairs=(list_of("Repair"), "The warnings' edits that were applied."),
        changed=(FLAG, "False where the file already does what was asked."),
        notes=(TEXTS, "What the owner should know about the edit."),
        unmet=(TEXTS, "Crawlers that were to be allowed and are not. A note says why."),
        doubts=_DOUBTS,
        omitted=_OMITTED,
    ),
    "ServerRules": fields(
        server=(TEXT, "The server that they are for."),
        text=(TEXT, "The rules, whole. Their first lines say where they go, and how to test and undo them."),
        user_agents=(TEXTS, "The crawlers that are refused on some path."),
        left_out=(TEXTS, "The chosen control tokens, which send no requests."),
        risk=(or_null(TEXT), "The harm that the rules could do to search results or link previews."),
        notes=(TEXTS, "What the owner should know about the rules."),
        doubts=_DOUBTS,
    ),
    "Repair": fields(
        code=(TEXT, "The warning's code."),
        line=(INTEGER, "Its line in the file as it was given."),
        before=(TEXT, "The old lines."),
        after=(TEXT, "The new lines."),
        safe=(FLAG, "Proven to change no crawler's access, delay or preference."),
        risk=(or_null(TEXT), "The harm that the edit could do. Show it before the edit is applied."),
        summary=(list_of("Affected"), "What this one edit changes."),
        other_changes=(TEXTS, "The settings that it changes, in sentences."),
    ),
}

_CODES = [
    {"const": code, "description": meaning, "x-status": status}
    for code, (status, meaning) in PROBLEMS.items()
]
SCHEMAS: Json = _VERDICTS | _AUDITS | _CHANGES
SCHEMAS["Problem"] = fields(
    type=(TEXT, "Always about:blank, as RFC 9457 allows."),
    title=(TEXT, "The HTTP status in words."),
    status=(INTEGER, "The HTTP status."),
    code=(TEXT | {"oneOf": _CODES}, "A stable name for the error."),
    detail=(TEXT, "What went wrong, and what to do."),
)

"""The schemas of a diff, a fix, a live check and server rules."""

from maycrawl._base.size_limit import Json
from maycrawl._service.operations import POLICY
from maycrawl._service.shapes import FLAG, INTEGER, TEXT, TEXTS, Field, fields, list_of, one_of, or_null, ref

from .shared import ALLOWED, DIALECT, DOUBTS, OMITTED, RULE, USER_AGENTS

_EFFECTS: dict[str, Field] = {
    "effect": (TEXT, "What the edit does, in plain words."),
    "summary": (list_of("Affected"), "The changes again, one entry for each cause."),
    "changes": (list_of("Change"), "An example path for each rule that makes a difference."),
    "other_changes": (list_of("SettingChange"), "Changed settings. They do not count against equivalent."),
}
CHANGES: Json = {
    "Diff": fields(
        equivalent=(FLAG, "Proven, with no doubt on either file: no crawler's access differs on any path."),
        complete=(FLAG, "False where the work budget ran out, so changes may be missing."),
        **_EFFECTS,
        notes=(TEXTS, "What a reader should know about the two files. None of it is a doubt."),
        doubts=DOUBTS,
        omitted=OMITTED,
    ),
    "LiveCheck": fields(
        state=(one_of(["live", "not-yet", "changed", "unknown"]), "Whether the site serves the new file."),
        text=(TEXT, "The state, and how the files differ, in a few sentences."),
        added=(TEXTS, "The first 40 lines that only the served file has."),
        missing=(TEXTS, "The first 40 lines that only the new file has."),
        diff=(or_null(ref("Diff")), "From the new file to the served one. Null where state says all."),
        doubts=DOUBTS,
    ),
    "Affected": fields(
        user_agents=USER_AGENTS,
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
        user_agents=USER_AGENTS,
        dialect=DIALECT,
        path=(TEXT, "An example, confirmed by the matcher."),
        before=(ref("Outcome"), "The old file's verdict on it."),
        after=(ref("Outcome"), "The new file's verdict on it."),
    ),
    "Outcome": fields(allowed=ALLOWED, rule=RULE),
    "Fix": fields(
        text=(or_null(TEXT), "The new file. Null only where omitted names it."),
        **_EFFECTS,
        complete=(FLAG, "Whether changes lists all. The edit is always verified in full."),
        repairs=(list_of("Repair"), "The warnings' edits that were applied."),
        changed=(FLAG, "False where the file already does what was asked."),
        policy=(or_null(ref("Policy")), "What the new file's block records. Null where it has none."),
        notes=(TEXTS, "What the owner has to weigh, or still to do."),
        background=(TEXTS, "Why the new file looks as it does."),
        unmet=(TEXTS, "Crawlers that were to be allowed and are not. A note says why."),
        doubts=DOUBTS,
        omitted=OMITTED,
    ),
    "Policy": POLICY,
    "ServerRules": fields(
        server=(TEXT, "The server that they are for."),
        text=(TEXT, "The rules, whole. Their first lines say where they go, and how to test and undo them."),
        user_agents=(TEXTS, "The crawlers that are refused on some path."),
        left_out=(TEXTS, "The chosen control tokens, which send no requests."),
        risk=(or_null(TEXT), "The harm that the rules could do to search results or link previews."),
        notes=(TEXTS, "What the owner should know about the rules."),
        doubts=DOUBTS,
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

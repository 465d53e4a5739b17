"""`maycrawl diff`"""

from collections.abc import Sequence
from typing import Annotated

import typer

from .._base.wording import listed
from .._formats.json_reports import diff_json
from .._jobs import diff as job
from .._jobs.gate import diff_status
from .._proof.changes import Change
from .._sites.sources import label, load, refuse_stdin_twice
from .options import SOURCE_HELP, AllowPrivate, AsJson
from .terminal import cite, say, say_json, say_warnings, styled, verdict_word


def diff(
    old: Annotated[str, typer.Argument(metavar="OLD", help=SOURCE_HELP)],
    new: Annotated[str, typer.Argument(metavar="NEW", help=SOURCE_HELP)],
    dialect: Annotated[
        str | None, typer.Option(metavar="NAME", help="rfc9309 or google. The default is each crawler's own.")
    ] = None,
    as_json: AsJson = False,
    allow_private: AllowPrivate = False,
) -> None:
    """Show what becomes blocked or allowed, for whom, over all paths."""
    refuse_stdin_twice(old, new)
    before, after = load(old, allow_private), load(new, allow_private)
    result = job.diff(before, after, dialect)
    for source, robots in ((old, before), (new, after)):
        say_warnings(label(source, robots), job.caveats(robots), aside=True)
    if as_json:
        say_json(diff_json(result))
    else:
        if result.equivalent:
            say(("Equivalent", "green"), ": no crawler's access changes on any path.")
        say_changes(result.changes, result.complete)
        if result.other_changes:
            say()
            say(("Other changes", "bold"))
        for other in result.other_changes:
            audience = f" for {listed(other.user_agents)}" if other.user_agents else ""
            say(f"  {other.kind}{audience}: {other.before or '(none)'} -> {other.after or '(none)'}")
    raise typer.Exit(diff_status(result))


def say_changes(changes: Sequence[Change], complete: bool, aside: bool = False) -> None:
    """One heading for each set of crawlers, whatever their dialects."""
    merged: dict[tuple[object, ...], tuple[Change, list[str]]] = {}
    for change in changes:
        merged.setdefault((change.path, change.before, change.after), (change, []))[1].extend(
            change.user_agents
        )
    by_crawlers: dict[tuple[str, ...], list[Change]] = {}
    for change, names in merged.values():
        by_crawlers.setdefault(tuple(names), []).append(change)
    for crawlers, theirs in by_crawlers.items():
        say((f"For {listed(crawlers, 12)}:", "bold"), aside=aside)
        for change in theirs:
            say("  now ", styled(verdict_word(change.after.allowed)), f"  {change.path}", aside=aside)
            say((f"      before, {cite(change.before.rule)}", "dim"), aside=aside)
            say((f"      after, {cite(change.after.rule)}", "dim"), aside=aside)
    if not complete:
        say(
            ("Incomplete", "yellow"),
            ": the files are too large or intricate to list every change.",
            aside=aside,
        )

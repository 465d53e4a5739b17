"""`maycrawl fix`"""

from typing import Annotated, Any

import typer

import maycrawl
from maycrawl import Batch, Failure, Fix, FixRefused, InvalidParameter, Status

from .._base.wording import printable
from .._jobs.diff.text import change_lines
from .._jobs.fix.patches import unified_diff
from .._jobs.fix.text import repair_lines
from .formats import AsJson
from .options import (
    SOURCE_HELP,
    AllowPrivate,
    ConfigFile,
    IncludeUnconfirmed,
    Texts,
    option,
    refuse_stdin_twice,
)
from .terminal import (
    complain,
    is_stdout,
    say,
    say_doubts,
    say_file,
    say_json,
    say_lines,
    say_notes,
    say_result,
)

_WHO = "A purpose (ai-training, ai-search, ai-user-fetch, search, ...) or a crawler's name."


def fix(
    sources: Annotated[list[str], typer.Argument(metavar="SOURCE...", help=SOURCE_HELP)],
    block: Annotated[Texts, option("WHO", f"Close the site to them. {_WHO}")] = None,
    allow: Annotated[Texts, option("WHO", "Give them the access that Googlebot has.")] = None,
    paths: Annotated[Texts, option("PATH", "Make --block close only this path.", "--path")] = None,
    except_paths: Annotated[
        Texts, option("PATH", "Make --block leave this path as it is.", "--except")
    ] = None,
    include_unconfirmed: IncludeUnconfirmed = False,
    signal: Annotated[
        Texts, option("USE=yes|no", "Set Content-Signal for ai-train, ai-input or search.")
    ] = None,
    sitemap: Annotated[Texts, option("URL", "Add a Sitemap line.")] = None,
    repair: Annotated[Texts, option("safe|all|CODE", "Apply the warnings' checked edits first.")] = None,
    config: ConfigFile = None,
    write: Annotated[bool, typer.Option("--write", help="Replace each file with the result.")] = False,
    check: Annotated[
        bool, typer.Option("--check", help="Change nothing, and exit with 1 if an edit is due.")
    ] = False,
    as_diff: Annotated[bool, typer.Option("--diff", help="Print a unified diff, not the new file.")] = False,
    as_json: AsJson = False,
    allow_private: AllowPrivate = False,
) -> Status:
    """Block or allow crawlers, or repair mistakes, with small edits that are checked.

    With nothing else asked, it applies [policy] from the configuration.
    """
    refuse_stdin_twice(*sources)
    if as_json and as_diff:
        raise InvalidParameter("Choose either --json or --diff.")
    if len(sources) > 1 and not (write or check or as_diff or as_json):
        raise InvalidParameter("Several files cannot be printed as one. Add --write, --diff or --check.")
    if emptied := next(filter(is_stdout, sources), None):
        raise InvalidParameter(
            f"The output is redirected to {printable(emptied)}, which is the input too. With > the shell has "
            "already emptied it: restore it from your site or your repository, then use --write."
        )
    wishes = {"block": block, "allow": allow, "signal": signal, "sitemap": sitemap, "paths": paths}
    request: dict[str, Any] = wishes | {"except_paths": except_paths, "repair": repair}
    request = {name: value for name, value in request.items() if value}
    settings = (
        maycrawl.read_config(config) if repair or config is not None or not request else maycrawl.Config()
    )
    if not request and not settings.policy:
        raise InvalidParameter(
            "Name a purpose or a crawler to block or allow, as in --block ai-training, ask for a --repair, "
            "or state a [policy] in maycrawl.toml."
        )
    request |= {"ignore": settings.ignore} | ({"include_unconfirmed": True} if include_unconfirmed else {})
    policy = None if any(wishes.values()) or except_paths or repair else settings.policy
    results = maycrawl.fix_sources(
        sources, policy, write=write, check=check, allow_private=allow_private, **request
    )
    if len(results) == 1 and isinstance(results[0], Failure):
        raise results[0].error
    if as_json:
        _say_json(results, needs_text=not (write or check))
    for result in results:
        if isinstance(result, Failure):
            complain(f"{result.source}: {result.error}")
        elif not as_json:
            if as_diff or result.is_due:
                say_file(unified_diff(printable(result.source), result.original, result.data))
            elif not (write or check):
                say_file(result.data)
            _say_effects(result, bool(policy or any(wishes.values())), len(results) > 1)
    return results.status


def _say_json(results: Batch[Fix | Failure], needs_text: bool) -> None:
    if needs_text and any(isinstance(one, Fix) and one.text.encode() != one.data for one in results):
        raise FixRefused("The file is not UTF-8, so JSON cannot carry it. Use --write, or leave out --json.")
    if len(results) == 1:
        say_result(results[0])
    else:
        say_json([{"source": one.source} | maycrawl.to_json(one) for one in results])


def _say_effects(result: Fix, has_wishes: bool, is_one_of_many: bool) -> None:
    if result.is_due or is_one_of_many:
        say((result.source, "bold"), ": this edit is due." if result.is_due else ":", aside=True)
    if result.is_new:
        say(f"{result.source} did not exist, so this is a new file.", aside=True)
    say_lines(repair_lines(result.repairs), aside=True)
    if has_wishes:
        say_lines(change_lines(result), aside=True)
    say_notes(result.notes)
    say_doubts(result.doubts)
    if result.is_written:
        say(f"Wrote {result.source}.", aside=True)

"""`maycrawl fix`"""

import os
import sys
from typing import Annotated, Any

import typer

import maycrawl
from maycrawl import Batch, Failure, Fix, FixRefused, InvalidParameter, Status

from .._base.wording import counted, printable
from .._jobs.diff.text import change_lines
from .._jobs.fix.patches import unified_diff
from .._jobs.fix.text import is_weighty, repair_lines
from .formats import AsJson, verbose_option
from .options import (
    SOURCE_HELP,
    AllowPrivate,
    ConfigFile,
    IncludeUnconfirmed,
    Texts,
    configs,
    governed,
    option,
    refuse_stdin_twice,
)
from .terminal import (
    complain,
    is_stdout,
    say,
    say_doubts,
    say_file,
    say_hint,
    say_json,
    say_lines,
    say_notes,
    say_result,
)

_WHO = "A purpose (ai-training, ai-search, ai-user-fetch, search, ...) or a crawler's name."


def fix(
    sources: Annotated[list[str], typer.Argument(metavar="SOURCE...", help=SOURCE_HELP)],
    block: Annotated[
        Texts, option("WHO", f"Close the site to them. {_WHO} '*' is all who are not allowed.")
    ] = None,
    allow: Annotated[Texts, option("WHO", "Give them the access that Googlebot has.")] = None,
    paths: Annotated[Texts, option("PATH", "Make --block close only this path.", "--path")] = None,
    except_paths: Annotated[
        Texts, option("PATH", "Make --block leave this path as it is.", "--except")
    ] = None,
    include_unconfirmed: IncludeUnconfirmed = None,
    signal: Annotated[
        Texts, option("USE=yes|no", "Set Content-Signal for ai-train, ai-input or search.")
    ] = None,
    sitemap: Annotated[Texts, option("URL", "Add a Sitemap line.")] = None,
    repair: Annotated[Texts, option("safe|all|CODE", "Apply the warnings' checked edits first.")] = None,
    remove: Annotated[
        bool, typer.Option("--remove", help="Take the block out, and give back your own lines.")
    ] = False,
    force: Annotated[
        bool, typer.Option("--force", help="Overwrite an edit by hand inside the block.")
    ] = False,
    config: ConfigFile = None,
    write: Annotated[bool, typer.Option("--write", help="Replace each file with the result.")] = False,
    check: Annotated[
        bool, typer.Option("--check", help="Change nothing, and exit with 1 if an edit is due.")
    ] = False,
    as_diff: Annotated[bool, typer.Option("--diff", help="Print a unified diff, not the new file.")] = False,
    verbose: Annotated[
        bool, verbose_option("each change and repair, and why the file looks as it does")
    ] = False,
    as_json: AsJson = False,
    allow_private: AllowPrivate = False,
) -> Status:
    """Block or allow crawlers, or repair mistakes, with edits that are checked.

    The policy is recorded in a marked block at the file's end, and options add to it. With no option, fix
    applies [policy] from the nearest configuration above the file, or else the recorded policy again.
    """
    refuse_stdin_twice(*sources)
    if expanded := next((word for word in block or () if _is_file_name(word)), None):
        raise InvalidParameter(
            f"--block has {expanded}, which is a file here. If you meant *, write '*' in quotes."
        )
    sources = governed(sources)
    if as_json and as_diff:
        raise InvalidParameter("Choose either --json or --diff.")
    if len(sources) > 1 and not (write or check or as_diff or as_json):
        raise InvalidParameter("Several files cannot be printed as one. Add --write, --diff or --check.")
    if emptied := next(filter(is_stdout, sources), None):
        raise InvalidParameter(
            f"The output is redirected to {printable(emptied)}, which is the input too. With > the shell has "
            "already emptied it: restore it from your site or your repository, then use --write."
        )
    request: dict[str, Any] = {"block": block, "allow": allow, "signal": signal, "sitemap": sitemap}
    request |= {"paths": paths, "except_paths": except_paths, "repair": repair, "remove": remove}
    request = {name: value for name, value in request.items() if value}
    results = maycrawl.fix_sources(
        sources,
        config=configs(config),
        write=write,
        check=check,
        allow_private=allow_private,
        include_unconfirmed=include_unconfirmed,
        force=force,
        **request,
    )
    if len(results) == 1 and isinstance(results[0], Failure):
        raise results[0].error
    if as_json:
        _say_json(results, needs_text=not (write or check))
    for result in results:
        if isinstance(result, Failure):
            complain(f"{result.source}: {result.error.args[0]}", *result.error.args[1:])
        elif not as_json:
            if as_diff or result.is_due:
                say_file(unified_diff(printable(result.source), result.original, result.data))
            elif not (write or check):
                say_file(result.data)
            _say_effects(result, len(results) > 1, verbose)
    if not (write or check or as_diff or as_json) and sys.stdout.isatty() and any(map(_is_unsaved, results)):
        say_hint("Nothing is saved yet. Send this to a new file, or add --write for a local one.")
    return results.status


def _is_file_name(word: str) -> bool:
    """A shell puts the folder's names in place of a bare *."""
    known = {*maycrawl.purposes(), *(crawler.token.lower() for crawler in maycrawl.crawlers())}
    return word.lower() not in known and os.path.lexists(word)


def _say_json(results: Batch[Fix | Failure], needs_text: bool) -> None:
    if needs_text and any(isinstance(one, Fix) and one.text.encode() != one.data for one in results):
        raise FixRefused("The file is not UTF-8, so JSON cannot carry it. Use --write, or leave out --json.")
    if len(results) == 1:
        say_result(results[0])
    else:
        say_json([{"source": one.source} | maycrawl.to_json(one) for one in results])


def _is_unsaved(result: Fix | Failure) -> bool:
    return isinstance(result, Fix) and result.data != result.original


def _say_effects(result: Fix, is_one_of_many: bool, is_verbose: bool) -> None:
    if result.is_due or is_one_of_many:
        say((result.source, "bold"), ": this edit is due." if result.is_due else ":", aside=True)
    if result.data != result.original:
        say(result.effect, aside=True)
    say_doubts(result.doubts)
    if result.is_new:
        say(f"{result.source} did not exist, so this is a new file.", aside=True)
    told = [one for one in result.repairs if is_verbose or is_weighty(one)]
    say_lines(repair_lines(told), aside=True)
    if untold := len(result.repairs) - len(told):
        say(f"It makes {counted(untold, 'repair')} with no effect on any crawler.", aside=True)
    if is_verbose:
        say_lines(change_lines(result), aside=True)
    say_notes((*result.notes, *result.background) if is_verbose else result.notes)
    if result.is_written:
        say(f"Wrote {result.source}.", aside=True)
    if not is_verbose and (untold or result.summary or result.other_changes):
        say_hint("--verbose lists each change.")

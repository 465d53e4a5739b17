"""`maycrawl fix`"""

import os
from pathlib import Path
from typing import Annotated

import typer

from .._base.errors import FixRefused, InvalidParameter
from .._formats.json_reports import fix_json
from .._formats.patches import unified_diff
from .._jobs import fix as job
from .._jobs.files import replace_file
from .._jobs.gate import fix_status
from .._robots import parse
from .._sites.sources import is_site, label, load
from .diff import say_changes
from .options import AllowPrivate, AsJson, Source
from .terminal import printable, say, say_file, say_json

_WHO = "A purpose (ai-training, ai-search, ai-user-fetch, search, ...) or a crawler's name."


def fix(
    source: Source,
    block: Annotated[
        list[str] | None, typer.Option(metavar="WHO", help=f"Close the whole site to them. {_WHO}")
    ] = None,
    allow: Annotated[
        list[str] | None, typer.Option(metavar="WHO", help="Give them the access that Googlebot has.")
    ] = None,
    write: Annotated[bool, typer.Option("--write", help="Replace the file, atomically.")] = False,
    as_diff: Annotated[bool, typer.Option("--diff", help="Print a unified diff, not the new file.")] = False,
    as_json: AsJson = False,
    allow_private: AllowPrivate = False,
) -> None:
    """Block or allow crawlers with a small edit, proven to change nothing else."""
    is_file = source != "-" and not is_site(source)
    if write and not is_file:
        raise InvalidParameter("--write needs a file. For a site or standard input, redirect the output.")
    if as_json and as_diff:
        raise InvalidParameter("Choose either --json or --diff.")
    is_new = is_file and not os.path.exists(source)
    old = parse(b"") if is_new else load(source, allow_private)
    result = job.fix(old, block or [], allow or [])
    if as_json and not write and result.text.encode() != result.data:
        raise FixRefused("The file is not UTF-8, so JSON cannot carry it. Use --write, or leave out --json.")
    if write and result.data != old.data:
        replace_file(Path(source).resolve(), result.data)
    if as_json:
        say_json(fix_json(result))
    else:
        if as_diff:
            say_file(unified_diff(printable(label(source, old)), old.data, result.data))
        elif not write:
            say_file(result.data)
        if is_new or old.state == "missing":
            say(f"{label(source, old)} did not exist, so this is a new file.", aside=True)
        say_changes(result.changes, result.complete, aside=True)
        for note in result.notes:
            say(("Note: ", "cyan"), note, aside=True)
        if write and result.data != old.data:
            say(f"Wrote {source}.", aside=True)
    raise typer.Exit(fix_status(result))

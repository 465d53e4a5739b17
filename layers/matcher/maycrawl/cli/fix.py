"""`maycrawl fix`"""

from pathlib import Path
from typing import Annotated

import typer

from .._base.errors import FixRefused, InvalidParameter
from .._base.wording import printable
from .._core.outcomes import is_absent
from .._formats.changes import change_lines, repair_lines
from .._formats.json_reports import fix_json
from .._formats.patches import unified_diff
from .._jobs import fix as job
from .._jobs.files import replace_file
from .._jobs.gate import Status, fix_status
from .._robots import parse
from .._sites.sources import is_new_file, is_site, label, load
from .config import read_config
from .options import AllowPrivate, AsJson, ConfigFile, Source
from .terminal import say, say_file, say_json, say_lines

_WHO = "A purpose (ai-training, ai-search, ai-user-fetch, search, ...) or a crawler's name."


def fix(
    source: Source,
    block: Annotated[
        list[str] | None, typer.Option(metavar="WHO", help=f"Close the whole site to them. {_WHO}")
    ] = None,
    allow: Annotated[
        list[str] | None, typer.Option(metavar="WHO", help="Give them the access that Googlebot has.")
    ] = None,
    include_unconfirmed: Annotated[
        bool,
        typer.Option(
            "--include-unconfirmed", help="A purpose also covers the names that only third parties report."
        ),
    ] = False,
    signal: Annotated[
        list[str] | None,
        typer.Option(metavar="USE=yes|no", help="Set Content-Signal for ai-train, ai-input or search."),
    ] = None,
    repair: Annotated[
        list[str] | None,
        typer.Option(metavar="safe|all|CODE", help="Apply the warnings' checked edits first."),
    ] = None,
    config: ConfigFile = None,
    write: Annotated[bool, typer.Option("--write", help="Replace the file, atomically.")] = False,
    as_diff: Annotated[bool, typer.Option("--diff", help="Print a unified diff, not the new file.")] = False,
    as_json: AsJson = False,
    allow_private: AllowPrivate = False,
) -> Status:
    """Block or allow crawlers, or repair mistakes, with small edits that are checked."""
    is_file = source != "-" and not is_site(source)
    if write and not is_file:
        raise InvalidParameter("--write needs a file. For a site or standard input, redirect the output.")
    if as_json and as_diff:
        raise InvalidParameter("Choose either --json or --diff.")
    is_new = is_file and is_new_file(source)
    old = parse(b"") if is_new else load(source, allow_private)
    result = job.fix(
        old,
        block or [],
        allow or [],
        include_unconfirmed=include_unconfirmed,
        signal=signal or [],
        repair=repair or [],
        ignore=read_config(config).ignore if repair else [],
    )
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
        if is_new or is_absent(old.source):
            say(f"{label(source, old)} did not exist, so this is a new file.", aside=True)
        say_lines(repair_lines(result.repairs), aside=True)
        if block or allow or signal:
            say_lines(change_lines(result), aside=True)
        for note in result.notes:
            say(("Note: ", "cyan"), note, aside=True)
        if write and result.data != old.data:
            say(f"Wrote {source}.", aside=True)
    return fix_status(result)

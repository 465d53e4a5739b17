"""`maycrawl lint`"""

from typing import Annotated

import typer

import maycrawl
from maycrawl import Batch, Failure, Lint, Status

from .._io.sources import label
from .._jobs.lint.annotations import github_lines, sarif
from .._jobs.lint.text import lint_summary
from .formats import AsJson, Writers, chosen_writer, format_option, verbose_option
from .options import (
    SOURCE_HELP,
    AllowPrivate,
    ConfigFile,
    Texts,
    configs,
    governed,
    option,
    refuse_stdin_twice,
)
from .terminal import complain, say, say_doubts, say_json, say_result, say_warnings, whole_output

_Files = Batch[Lint | Failure]


def _text(files: _Files) -> None:
    for one in files:
        if not isinstance(one, Failure):
            name = label(one.source, one.robots)
            say(f"{name}: {lint_summary(one)}")
            say_doubts(one.doubts, aside=False)
            say_warnings(name, one)


def _json(files: _Files) -> None:
    say_result(files[0] if len(files) == 1 else files)


def _github(files: _Files) -> None:
    with whole_output(are_commands=True) as out:
        out.writelines(f"{line}\n" for line in github_lines(files))


def _sarif(files: _Files) -> None:
    say_json(sarif(files))


_WRITERS: Writers[_Files] = {"text": _text, "json": _json, "github": _github, "sarif": _sarif}


def lint(
    sources: Annotated[list[str], typer.Argument(metavar="SOURCE...", help=SOURCE_HELP)],
    ignore: Annotated[Texts, option("CODE", "Leave out this warning.")] = None,
    fail_on: Annotated[Texts, option("CODE|SEVERITY", "Fail on these too, not only on errors.")] = None,
    strict: Annotated[bool, typer.Option("--strict", help="The same as --fail-on warning.")] = False,
    min_severity: Annotated[
        str | None,
        option("error|warning|info", "The least that is shown. The default is warning, and info for JSON."),
    ] = None,
    verbose: Annotated[bool, verbose_option("the notes, as --min-severity info does")] = False,
    output: Annotated[str | None, format_option(*_WRITERS)] = None,
    as_json: AsJson = False,
    config: ConfigFile = None,
    allow_private: AllowPrivate = False,
) -> Status:
    """List what is wrong with a robots.txt, each fault with its effect and a fix."""
    write = chosen_writer(output, as_json, _WRITERS)
    refuse_stdin_twice(*sources)
    files = maycrawl.lint_sources(
        governed(sources),
        ignore=ignore or (),
        fail_on=fail_on or (),
        strict=strict,
        config=configs(config),
        min_severity=min_severity or ("info" if verbose or write is _json else "warning"),
        allow_private=allow_private,
    )
    errors = [one.error for one in files if isinstance(one, Failure)]
    if len(files) == 1 and errors:
        raise errors[0]
    write(files)
    for error in errors:
        complain(str(error))
    return files.status

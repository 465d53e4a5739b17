"""The `maycrawl` command."""

from typing import Annotated

import typer

from .._base.version import __version__
from . import audit, check, diff, fix, inspect, lint, logs, watch
from .command import Command

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="Exit status: 0 allowed, clean or equivalent; 1 blocked, errors found, expectation missed or "
    "changed; 2 bad usage or refused address; 3 no sure answer.",
)
for command in (
    check.check,
    audit.audit,
    lint.lint,
    diff.diff,
    fix.fix,
    watch.watch,
    logs.logs,
    inspect.inspect,
):
    app.command(cls=Command)(command)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"maycrawl {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    """Which crawlers a robots.txt really lets in, the line that decides, and safe edits."""


def main() -> None:
    app(prog_name="maycrawl")

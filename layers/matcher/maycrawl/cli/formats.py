"""Choosing how a command prints its result."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, TypeVar

import typer

from .._base.errors import InvalidParameter
from .._base.wording import unknown

R = TypeVar("R")
Writers = Mapping[str, Callable[[R], None]]
"""A command's formats, each with the function that prints a result so. The first is the default."""
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, as the API does.")]


def verbose_option(what: str) -> Any:
    return typer.Option("--verbose", "-v", help=f"Also print {what}.")


def format_option(*formats: str) -> Any:
    return typer.Option("--format", metavar="|".join(formats), help=f"The default is {formats[0]}.")


def chosen_writer(given: str | None, as_json: bool, writers: Writers[R]) -> Callable[[R], None]:
    name = given.lower() if given is not None else "json" if as_json else next(iter(writers))
    if name not in writers:
        raise InvalidParameter(unknown("format of this command", name, writers))
    if as_json and name != "json":
        raise InvalidParameter(f"Choose either --json or --format {name}.")
    return writers[name]

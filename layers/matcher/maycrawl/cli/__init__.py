"""The `maycrawl` command. Each subcommand has a module of its name, which is loaded only when needed."""

import gc
import importlib
from collections.abc import Iterator, Mapping
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from .._base.version import __version__
from .command import Command

_SECTIONS = {
    "Find out who gets in": {
        "audit": "example.com",
        "check": "example.com /admin/ -a GPTBot",
        "lint": "robots.txt",
        "inspect": "https://example.com/page --expect indexable",
        "crawlers": "--purpose ai-training",
        "mcp": "",
    },
    "Change the file": {
        "fix": "robots.txt --block ai-training --write",
        "diff": "example.com robots.txt",
        "live": "example.com robots.txt",
    },
    "Enforce it and keep a record": {
        "rules": "robots.txt --for nginx -a ai-training",
        "logs": "robots.txt access.log",
        "watch": "example.com --state robots-state",
        "widget": "> public/widget.js",
    },
}
"""The commands as --help lists them, each with the arguments of its example."""
_EXAMPLES = {name: example for section in _SECTIONS.values() for name, example in section.items()}
_SETTINGS: dict[str, Any] = {
    "add_completion": False,
    "rich_markup_mode": None,
    "pretty_exceptions_enable": False,
    "context_settings": {"help_option_names": ["-h", "--help"]},
}


class _Commands(Mapping[str, Any]):
    def __getitem__(self, name: str) -> Any:
        example, single = f"\b\nExample:\n  maycrawl {name} {_EXAMPLES[name]}", typer.Typer(**_SETTINGS)
        function = getattr(importlib.import_module(f".{name}", __name__), name)
        single.command(cls=Command, epilog=example)(function)
        return typer.main.get_command(single)

    def __iter__(self) -> Iterator[str]:
        return iter(_EXAMPLES)

    def __len__(self) -> int:
        return len(_EXAMPLES)


class _Group(TyperGroup):
    commands: Any

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.commands = _Commands()

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for title, names in _SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(name, self.commands[name].get_short_help_str(200)) for name in names])


app = typer.Typer(
    cls=_Group,
    no_args_is_help=True,
    epilog="maycrawl COMMAND --help gives each command's options and an example. The exit status is 0 for "
    "all clear, 1 for a finding, 2 for bad usage or input, and 3 where the answer is not sure.",
    **_SETTINGS,
)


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
    """See which crawlers a robots.txt really lets in, and change it safely."""


def main() -> None:
    gc.set_threshold(50_000)  # Loading modules and parsing make many objects, and hardly any cycles.
    app(prog_name="maycrawl")

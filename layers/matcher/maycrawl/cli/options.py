"""The arguments that the commands share."""

from typing import Annotated, Any

import typer

from .._base.errors import InvalidParameter

Texts = list[str] | None
"""For an option that may be repeated."""


def option(metavar: str, about: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=about)


SOURCE_HELP = "A file, - for standard input, or a site."

Source = Annotated[str, typer.Argument(metavar="SOURCE", help=SOURCE_HELP)]
AllowPrivate = Annotated[
    bool, typer.Option("--allow-private", help="Also fetch from private addresses and any port.")
]
UrlFiles = Annotated[
    Texts, option("FILE", "A list, a CSV or TSV export, or a sitemap; - for standard input.", "--urls")
]
SiteFiles = Annotated[Texts, option("FILE", "A list of sites, or a CSV or TSV export.", "--sites")]
Column = Annotated[
    str | None, option("NAME", "The table's column, by heading or number; line for whole lines.")
]
Sitemaps = Annotated[
    bool, typer.Option("--sitemaps", help="Test the pages in the sitemaps that the file names.")
]
IncludeUnconfirmed = Annotated[
    bool,
    typer.Option(
        "--include-unconfirmed", help="A purpose also covers the names that only third parties report."
    ),
]
ConfigFile = Annotated[
    str | None, option("FILE", "In place of the nearest maycrawl.toml or pyproject.toml.", "--config")
]


def refuse_stdin_twice(*sources: str | None) -> None:
    if sources.count("-") > 1:
        raise InvalidParameter("Standard input can be read only once.")

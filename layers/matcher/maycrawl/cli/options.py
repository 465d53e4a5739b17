"""The arguments that the commands share."""

from typing import Annotated

import typer

SOURCE_HELP = "A file, - for standard input, or a site."

Source = Annotated[str, typer.Argument(metavar="SOURCE", help=SOURCE_HELP)]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, as the API does.")]
AllowPrivate = Annotated[
    bool, typer.Option("--allow-private", help="Also fetch from private addresses and any port.")
]

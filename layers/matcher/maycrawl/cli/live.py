"""`maycrawl live`"""

from typing import Annotated

import typer

import maycrawl
from maycrawl import Status

from .formats import AsJson
from .options import AllowPrivate, option, refuse_stdin_twice
from .terminal import say, say_doubts, say_result


def live(
    site: Annotated[str, typer.Argument(metavar="SITE", help="The site, which is fetched afresh.")],
    new: Annotated[str, typer.Argument(metavar="FILE", help="The file that it is meant to serve.")],
    previous: Annotated[
        str | None, option("FILE", "The file before the change, to tell an old copy from a changed one.")
    ] = None,
    as_json: AsJson = False,
    allow_private: AllowPrivate = False,
) -> Status:
    """Check that a site serves your new file: live, not yet, or changed on the way."""
    refuse_stdin_twice(new, previous or "")
    wanted = maycrawl.load(new, allow_private=allow_private)
    old = None if previous is None else maycrawl.load(previous, allow_private=allow_private)
    result = maycrawl.check_live(maycrawl.fetch(site, allow_private=allow_private), wanted, old)
    if as_json:
        say_result(result)
        return result.status
    say(result.text)
    for sign, lines in (("+", result.added), ("-", result.missing)):
        for line in lines:
            say(f"  {sign} {line}")
    say_doubts(result.doubts, aside=False)
    return result.status

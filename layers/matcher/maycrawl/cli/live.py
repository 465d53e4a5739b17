"""`maycrawl live`"""

from typing import Annotated

import typer

import maycrawl
from maycrawl import Status

from .formats import AsJson, verbose_option
from .options import AllowPrivate, option, refuse_stdin_twice
from .terminal import say, say_doubts, say_hint, say_result


def live(
    site: Annotated[str, typer.Argument(metavar="SITE", help="The site, which is fetched afresh.")],
    new: Annotated[str, typer.Argument(metavar="FILE", help="The file that it is meant to serve.")],
    previous: Annotated[
        str | None, option("FILE", "The file before the change, to tell an old copy from a changed one.")
    ] = None,
    verbose: Annotated[bool, verbose_option("the lines that differ, where the file has not arrived")] = False,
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
    say_doubts(result.doubts, aside=False)
    lines = [*(f"  + {line}" for line in result.added), *(f"  - {line}" for line in result.missing)]
    if verbose or result.state != "not-yet":
        for line in lines:
            say(line)
    elif lines:
        say_hint("--verbose lists the lines that differ.")
    return result.status

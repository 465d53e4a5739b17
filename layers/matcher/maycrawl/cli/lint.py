"""`maycrawl lint`"""

from collections import Counter
from typing import Annotated

import typer

from .._formats.json_reports import robots_json
from .._jobs.gate import lint_status, overall
from .._robots import Robots
from .._sites.sources import label, load, refuse_stdin_twice
from .options import SOURCE_HELP, AllowPrivate, AsJson
from .terminal import say, say_json, say_warnings


def lint(
    sources: Annotated[list[str], typer.Argument(metavar="SOURCE...", help=SOURCE_HELP)],
    strict: Annotated[
        bool, typer.Option("--strict", help="Fail on warnings too, not only on errors.")
    ] = False,
    as_json: AsJson = False,
    allow_private: AllowPrivate = False,
) -> None:
    """List what is wrong with a robots.txt, each fault with its effect and a fix."""
    refuse_stdin_twice(*sources)
    files = [(source, load(source, allow_private)) for source in sources]
    if as_json:
        reports = [robots_json(robots) for _, robots in files]
        say_json(reports[0] if len(files) == 1 else reports)
    else:
        for source, robots in files:
            say_warnings(label(source, robots), robots.warnings)
            say(f"{label(source, robots)}: {summary(robots)}")
    raise typer.Exit(overall(lint_status(robots, strict) for _, robots in files))


def summary(robots: Robots) -> str:
    if not robots.readable:
        return f"{robots.state}, so its rules are not known."
    if robots.state == "missing":
        return "there is no robots.txt, so every crawler may fetch everything."
    counts = Counter(warning.severity for warning in robots.warnings)
    nouns = {"error": "error", "warning": "warning", "info": "note"}
    parts = [f"{count} {nouns[severity]}{'s' * (count > 1)}" for severity, count in counts.items()]
    return ", ".join(parts) + "." if parts else "no problems found."

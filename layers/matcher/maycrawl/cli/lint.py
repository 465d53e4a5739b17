"""`maycrawl lint`"""

from typing import Annotated

import typer

from .._base.errors import MaycrawlError
from .._base.wording import counted
from .._core.outcomes import without_file
from .._formats.annotations import github_line, sarif
from .._formats.json_reports import error_json, robots_json, warning_json
from .._formats.room import Json
from .._jobs.gate import Status, error_status, overall
from .._jobs.lint_gate import LintGate
from .._lint import capped
from .._robots import Robots
from .._sites.batch import each
from .._sites.sources import label, load, refuse_stdin_twice
from .config import read_config
from .options import SOURCE_HELP, AllowPrivate, AsJson, ConfigFile, chosen_format, format_option
from .terminal import complain, say, say_json, say_warnings

_FORMATS = ("text", "json", "github", "sarif")
_NOUNS = {"error": "error", "warning": "warning", "info": "note"}


def lint(
    sources: Annotated[list[str], typer.Argument(metavar="SOURCE...", help=SOURCE_HELP)],
    ignore: Annotated[list[str] | None, typer.Option(metavar="CODE", help="Leave out this warning.")] = None,
    fail_on: Annotated[
        list[str] | None, typer.Option(metavar="CODE|SEVERITY", help="Fail on these too, not only on errors.")
    ] = None,
    strict: Annotated[bool, typer.Option("--strict", help="The same as --fail-on warning.")] = False,
    min_severity: Annotated[
        str | None,
        typer.Option(
            metavar="error|warning|info",
            help="The least that is shown. The default is warning, and info for JSON.",
        ),
    ] = None,
    output: Annotated[str | None, format_option(*_FORMATS)] = None,
    as_json: AsJson = False,
    config: ConfigFile = None,
    allow_private: AllowPrivate = False,
) -> Status:
    """List what is wrong with a robots.txt, each fault with its effect and a fix."""
    output = chosen_format(output, as_json, _FORMATS)
    refuse_stdin_twice(*sources)
    settings = read_config(config)
    gate = LintGate.read(
        [*settings.ignore, *(ignore or [])],
        [*(fail_on or settings.fail_on), *["warning"] * strict],
        min_severity or ("info" if output == "json" else "warning"),
    )
    results = list(zip(sources, each(sources, lambda source: load(source, allow_private)), strict=True))
    failures = [one for _, one in results if isinstance(one, MaycrawlError)]
    if len(sources) == 1 and failures:
        raise failures[0]
    files = [(label(source, one), one) for source, one in results if isinstance(one, Robots)]
    if output == "json":
        reports = [_json(source, one, gate) for source, one in results]
        say_json(reports[0] if len(sources) == 1 else reports)
    elif output == "sarif":
        say_json(sarif([(name, gate.shown(robots)) for name, robots in files], failures))
    else:
        for name, robots in files:
            if output == "github":
                for warning in gate.shown(robots):
                    say(github_line(name, warning))
            else:
                say_warnings(name, gate.shown(robots))
                say(f"{name}: {summary(robots, gate)}")
    for failure in failures:
        complain(str(failure))
    return overall([*map(error_status, failures), *(gate.status(robots) for _, robots in files)])


def _json(source: str, result: Robots | MaycrawlError, gate: LintGate) -> Json:
    if isinstance(result, MaycrawlError):
        return error_json(source, result)
    warnings = list(map(warning_json, capped(gate.shown(result))))
    return {"source": source} | robots_json(result) | {"warnings": warnings, "counts": gate.counts(result)}


def summary(robots: Robots, gate: LintGate) -> str:
    if not robots.readable:
        return f"{robots.state}, so its rules are not known."
    if robots.source and robots.state == "missing":
        return f"{without_file(robots.source)}. Every crawler may fetch everything."
    counts = gate.counts(robots)
    parts = [counted(count, _NOUNS[severity]) for severity, count in counts.items() if count]
    hint = (
        " (maycrawl lint --min-severity info shows all)"
        if len(gate.chosen(robots)) < sum(counts.values())
        else ""
    )
    return f"{', '.join(parts)}{hint}." if parts else "no problems found."

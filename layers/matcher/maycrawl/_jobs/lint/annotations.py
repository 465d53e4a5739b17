"""Warnings for CI: GitHub's workflow commands, and SARIF 2.1.0."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePath
from urllib.parse import quote

from ..._base.batches import Failure
from ..._base.size_limit import Json
from ..._base.values import Edit, RobotsWarning
from ..._base.version import __version__
from ..._base.wording import printable
from ..._lint.registry import all_rules
from .result import Lint

_GITHUB_LEVELS = {"error": "error", "warning": "warning", "info": "notice"}
_SARIF_LEVELS = {"error": "error", "warning": "warning", "info": "note"}


def github_lines(results: Iterable[Lint | Failure]) -> Iterator[str]:
    for result in results:
        file = _path(result)
        yield from warning_lines(file, () if isinstance(result, Failure) else result)
        for doubt in result.doubts:
            yield github_line("warning", file, None, f"Not sure ({doubt.code})", doubt.message)


def warning_lines(file: str, warnings: Iterable[RobotsWarning]) -> Iterator[str]:
    return (
        github_line(_GITHUB_LEVELS[one.severity], file, one.line, one.code, _in_full(one)) for one in warnings
    )


def github_line(level: str, file: str, line: int | None, title: str, message: str) -> str:
    place = {"file": _escaped(file).replace(":", "%3A").replace(",", "%2C"), "line": line, "title": title}
    properties = ",".join(f"{name}={value}" for name, value in place.items() if value)
    return f"::{level} {properties}::{_escaped(message)}"


def _path(result: Lint | Failure) -> str:
    """Code scanning can place only a path in the repository, so a site's file gets one, as in a mirror."""
    if not isinstance(result, Failure) and result.robots.source:
        return result.robots.source.url.partition("://")[2].replace(":", "_")
    path = PurePath("stdin" if result.source == "-" else result.source)
    return (path.relative_to(os.getcwd()) if path.is_relative_to(os.getcwd()) else path).as_posix()


def _in_full(warning: RobotsWarning) -> str:
    risk = f" Risk: {warning.edit.risk}" if warning.edit and warning.edit.risk else ""
    return f"{warning.message} {warning.fix}{risk}"


def _escaped(text: str) -> str:
    """A command needs the start of a line, and no line end is left."""
    return printable(text).replace("%", "%25")


def sarif(files: Sequence[Lint | Failure]) -> Json:
    results = [
        _result(_uri(_path(one)), warning) for one in files if not isinstance(one, Failure) for warning in one
    ]
    rules = [
        {"id": code, "shortDescription": {"text": all_rules()[code].summary}}
        for code in sorted({result["ruleId"] for result in results})
    ]
    notifications = [
        {
            "level": "error" if isinstance(one, Failure) else "warning",
            "descriptor": {"id": doubt.code},
            "message": _message(f"{one.source}: {doubt.message}"),
        }
        for one in files
        for doubt in one.doubts
    ]
    run = {
        "tool": {"driver": {"name": "maycrawl", "version": __version__, "rules": rules}},
        "invocations": [
            {"executionSuccessful": not notifications, "toolExecutionNotifications": notifications}
        ],
        "results": results,
    }
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}


def _uri(name: str) -> str:
    return "file://" * name.startswith("/") + quote(name, errors="replace")


def _message(text: str) -> Json:
    """In SARIF, square brackets make a link, and braces a placeholder."""
    return {"text": text.translate({ord("["): r"\[", ord("]"): r"\]", ord("{"): "{{", ord("}"): "}}"})}


def _result(uri: str, warning: RobotsWarning) -> Json:
    place = {"artifactLocation": {"uri": uri}, "region": {"startLine": warning.line or 1}}
    return {
        "ruleId": warning.code,
        "level": _SARIF_LEVELS[warning.severity],
        "message": _message(_in_full(warning)),
        "locations": [{"physicalLocation": place}],
    } | ({"fixes": [_fix(uri, warning.edit)]} if warning.edit else {})


def _fix(uri: str, edit: Edit) -> Json:
    region = {"startLine": edit.line, "startColumn": 1, "endLine": edit.end_line + 1, "endColumn": 1}
    replacement = {"deletedRegion": region, "insertedContent": {"text": edit.text}}
    return {"artifactChanges": [{"artifactLocation": {"uri": uri}, "replacements": [replacement]}]}

"""Warnings for CI: GitHub's workflow commands, and SARIF 2.1.0."""

from collections.abc import Iterable, Sequence
from pathlib import PurePath
from urllib.parse import quote

from .._base.errors import MaycrawlError
from .._base.paths import ABSOLUTE_URL
from .._base.values import Edit, RobotsWarning
from .._base.version import __version__
from .._base.wording import printable
from .._lint.registry import all_rules
from .room import Json

_GITHUB_LEVELS = {"error": "error", "warning": "warning", "info": "notice"}
_SARIF_LEVELS = {"error": "error", "warning": "warning", "info": "note"}


def github_line(name: str, warning: RobotsWarning) -> str:
    place = _escaped(name).replace(":", "%3A").replace(",", "%2C") + (
        f",line={warning.line}" if warning.line else ""
    )
    message = _escaped(f"{warning.message} {warning.fix}")
    return f"::{_GITHUB_LEVELS[warning.severity]} file={place},title={warning.code}::{message}"


def _escaped(text: str) -> str:
    """A command needs the start of a line, and no line end is left."""
    return printable(text).replace("%", "%25")


def sarif(files: Sequence[tuple[str, Iterable[RobotsWarning]]], failures: Iterable[MaycrawlError]) -> Json:
    results = [_result(_uri(name), warning) for name, warnings in files for warning in warnings]
    rules = [
        {"id": code, "shortDescription": {"text": all_rules()[code].summary}}
        for code in sorted({result["ruleId"] for result in results})
    ]
    notifications = [{"level": "error", "message": _message(str(error))} for error in failures]
    run = {
        "tool": {"driver": {"name": "maycrawl", "version": __version__, "rules": rules}},
        "invocations": [
            {"executionSuccessful": not notifications, "toolExecutionNotifications": notifications}
        ],
        "results": results,
    }
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}


def _uri(name: str) -> str:
    path = PurePath(name)
    prefix = "file://" if path.is_absolute() else ""
    return name if ABSOLUTE_URL.match(name) else prefix + quote(path.as_posix(), errors="replace")


def _message(text: str) -> Json:
    """In SARIF, square brackets make a link, and braces a placeholder."""
    return {"text": text.translate({ord("["): r"\[", ord("]"): r"\]", ord("{"): "{{", ord("}"): "}}"})}


def _result(uri: str, warning: RobotsWarning) -> Json:
    place = {"artifactLocation": {"uri": uri}, "region": {"startLine": warning.line or 1}}
    return {
        "ruleId": warning.code,
        "level": _SARIF_LEVELS[warning.severity],
        "message": _message(f"{warning.message} {warning.fix}"),
        "locations": [{"physicalLocation": place}],
    } | ({"fixes": [_fix(uri, warning.edit)]} if warning.edit else {})


def _fix(uri: str, edit: Edit) -> Json:
    region = {"startLine": edit.line, "startColumn": 1, "endLine": edit.end_line + 1, "endColumn": 1}
    replacement = {"deletedRegion": region, "insertedContent": {"text": edit.text}}
    return {"artifactChanges": [{"artifactLocation": {"uri": uri}, "replacements": [replacement]}]}

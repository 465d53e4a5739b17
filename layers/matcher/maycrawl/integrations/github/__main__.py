"""From the action's inputs to its log, its summary, its outputs and its exit status."""

import json
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import maycrawl
from maycrawl import InvalidParameter, MaycrawlError, Status

from ..._base.results import error_status
from ..._base.wording import unknown
from ..._io.config import Configs, config_of
from . import history
from .comparison import Comparison
from .files import chosen_files, require_at_hand
from .report import Report
from .site_file import SiteFile


def _input(name: str) -> str:
    return os.environ.get(f"MAYCRAWL_{name.upper()}", "").strip()


def _lines(name: str) -> list[str]:
    return [text for line in _input(name).splitlines() if (text := line.strip())]


@contextmanager
def _reported(report: Report, file: str = "") -> Iterator[None]:
    """An error fails the run, but stops no other file."""
    try:
        yield
    except MaycrawlError as error:
        report.fail(error_status(error), "Not checked", " ".join(error.args), file)


def _site_file(file: str, configs: Configs, report: Report) -> SiteFile:
    require_at_hand(file)
    return SiteFile(file, config_of(configs, file), _lines("expect"), report)


def _check(files: list[str], configs: Configs, report: Report) -> None:
    comparison = None
    with _reported(report):
        if base := history.base_of(json.loads(Path(os.environ["GITHUB_EVENT_PATH"]).read_bytes())):
            comparison = Comparison(base, report)
    for file in files:
        report.heading(file)
        with _reported(report, file):
            robots = _site_file(file, configs, report).check()
            if comparison:
                comparison.tell_changes(file, robots)
    if comparison and not _lines("files"):
        comparison.check_deleted(configs, _lines("expect"))


def _update(files: list[str], configs: Configs, report: Report) -> bool:
    results = []
    for file in files:
        report.heading(file)
        with _reported(report, file):
            results.append(_site_file(file, configs, report).update())
    if not any(results) and report.status == Status.GOOD:
        raise InvalidParameter("No file has a policy to apply. State one under [policy] in maycrawl.toml.")
    return any(one and one.is_written for one in results)


def _run(report: Report) -> bool:
    """Whether a file was changed."""
    if (mode := _input("mode").lower()) not in ("check", "update"):
        raise InvalidParameter(unknown("mode", mode, ("check", "update")))
    configs = maycrawl.read_config(_input("config")) if _input("config") else maycrawl.config_for
    files = chosen_files(_lines("files"))
    if mode == "update":
        return _update(files, configs, report)
    _check(files, configs, report)
    return False


def main() -> Status:
    report, is_changed = Report(sys.stdout.buffer), False
    with _reported(report):
        is_changed = _run(report)
    summary, copy = report.summary(), Path(tempfile.mkdtemp(dir=os.environ["RUNNER_TEMP"]), "summary.md")
    copy.write_text(summary, encoding="utf-8")
    for variable, text in (
        ("GITHUB_STEP_SUMMARY", summary),
        ("GITHUB_OUTPUT", f"changed={str(is_changed).lower()}\nsummary={copy}\n"),
    ):
        with open(os.environ[variable], "a", encoding="utf-8") as file:
            file.write(text)
    return report.status


if __name__ == "__main__":
    sys.exit(main())

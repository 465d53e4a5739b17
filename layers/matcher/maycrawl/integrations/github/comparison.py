"""What a change does to each file, and for whom."""

import os
from collections.abc import Sequence

import maycrawl
from maycrawl import Robots, Status

from ..._io.config import Configs, config_of
from ..._jobs.diff.text import TextLine, diff_lines
from . import history
from .report import Report


class Comparison:
    """With an earlier commit. Its doubts fail nothing, since they may be about the old file."""

    def __init__(self, base: str, report: Report) -> None:
        self._base, self._report = base, report
        self._former = history.former_names(base)

    def tell_changes(self, file: str, new: Robots) -> None:
        former = self._former.get(file, file)
        if history.file_at("HEAD", file) is None:
            self._report.tell(TextLine("What changes is not known, since git does not track the file."))
        elif (old := history.file_at(self._base, former)) is None:
            self._tell(file, "The file is new. ", b"", new)
        else:
            self._tell(file, "", old, new)
        before, now = history.configs_at(self._base, former), history.configs_at("HEAD", file)
        if before and [*before.values()] != [*now.values()]:
            message = (
                f"This change edits or replaces the configuration in {next(iter(before))}. The file was held "
                "only to the settings that apply now."
            )
            self._report.warn("The configuration changes", message, file)

    def check_deleted(self, configs: Configs, expect: Sequence[str]) -> None:
        """A site without its file is open to everyone."""
        moved = {old for new, old in self._former.items() if os.path.basename(new) == "robots.txt"}
        for file in sorted(
            {*history.robots_files_at(self._base)} - {*history.robots_files_at("HEAD")} - moved
        ):
            if os.path.isfile(file):  # A build makes it now.
                continue
            self._report.heading(file)
            old = history.file_at(self._base, file) or b""
            self._tell(file, "The file is deleted. ", old, maycrawl.parse(b""))
            config, title = config_of(configs, file), "The file is deleted"
            if config.path and (config.policy or config.expect):
                message = f"{os.path.relpath(config.path)} still says what it must do."
                self._report.fail(Status.FOUND, title, message, file)
            elif expect:
                self._report.fail(Status.FOUND, title, "The input expect still says what it must do.", file)
            else:
                self._report.warn(title, "Without it, every crawler may fetch everything.", file)

    def _tell(self, file: str, news: str, data: bytes, new: Robots) -> None:
        result = maycrawl.diff(old := maycrawl.parse(data), new)
        heading = TextLine(f"{news}What changes from {self._base[:7]}", 0, "heading")
        self._report.tell(heading, *diff_lines(result))
        if old.policy and not new.policy:
            self._report.warn("The policy is gone", "This change takes the recorded policy away.", file)

"""What a change does to each file, and for whom."""

import os

import maycrawl
from maycrawl import Robots, Status

from ..._io.config import Configs, config_of
from ..._jobs.diff.text import TextLine, diff_lines
from ..._jobs.lint.annotations import github_line
from . import history
from .report import Report


class Comparison:
    """With an earlier commit. Its doubts fail nothing, since they may be about the old file."""

    def __init__(self, base: str, report: Report) -> None:
        self._base, self._report = base, report
        self._former = history.former_names(base)

    def tell_changes(self, file: str) -> None:
        if history.file_at("HEAD", file) is None:
            self._report.tell(TextLine("What changes is not known, since git does not track the file."))
        else:
            old = history.file_at(self._base, self._former.get(file, file))
            self._tell(file, "The file is new. " if old is None else "", old or b"", maycrawl.load(file))

    def check_deleted(self, configs: Configs) -> None:
        """A site without its file is open to everyone."""
        for file in history.robots_files_at(self._base):
            if os.path.lexists(file) or os.path.basename(self._new_name(file)) == "robots.txt":
                continue
            self._report.heading(file)
            self._tell(
                file, "The file is gone. ", history.file_at(self._base, file) or b"", maycrawl.parse(b"")
            )
            config = config_of(configs, file)
            if config.path and (config.policy or config.expect):
                message = f"The file is gone, but {os.path.relpath(config.path)} still says what it must do."
                self._report.fail(Status.FOUND, "A robots.txt is gone", message, file)

    def _new_name(self, file: str) -> str:
        return next((new for new, old in self._former.items() if old == file), "")

    def _tell(self, file: str, news: str, data: bytes, new: Robots) -> None:
        result = maycrawl.diff(old := maycrawl.parse(data), new)
        heading = TextLine(f"{news}What changes from {self._base[:7]}", 0, "heading")
        self._report.tell(heading, *diff_lines(result))
        if old.policy and not new.policy:
            message = f"This change takes the recorded policy away. {result.effect}"
            self._report.annotate([github_line("warning", file, None, "The policy is gone", message)])

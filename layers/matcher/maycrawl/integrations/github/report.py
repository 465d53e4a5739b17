"""What a run tells: annotations and lines in the log, and Markdown for the job's summary."""

from collections.abc import Iterable
from typing import IO

from ..._base.escaping import for_log, markdown
from ..._base.results import Doubt, Status, overall
from ..._base.wording import printable
from ..._jobs.diff.text import TextLine, markdown_lines
from ..._jobs.lint.annotations import github_line

_LONGEST_SUMMARY = 60_000
"""It may become a pull request's description, which holds 65,536 characters."""
_CUT = "The rest is too long for a summary. The job's log has all of it."


class Report:
    def __init__(self, log: IO[bytes]) -> None:
        self._log, self.status = log, Status.GOOD
        self._failures: list[TextLine] = []
        self._details: list[str] = []

    def heading(self, text: str) -> None:
        self.log(text)
        self._details += ["", f"### {markdown(text)}"]

    def tell(self, *lines: TextLine) -> None:
        self.log(*("  " * (line.depth + 1) + line.text for line in lines))
        self._details += markdown_lines(lines)

    def log(self, *lines: str) -> None:
        self._log.writelines(for_log(f"{printable(line)}\n".encode()) for line in lines)

    def annotate(self, commands: Iterable[str]) -> None:
        self._log.writelines(f"{command}\n".encode() for command in commands)

    def warn(self, title: str, message: str, file: str) -> None:
        self.annotate([github_line("warning", file, None, title, message)])
        self._details += markdown_lines([TextLine(f"Warning: {message}")])

    def doubt(self, doubts: Iterable[Doubt], file: str) -> None:
        for doubt in doubts:
            self.fail(Status.UNSURE, "Not sure", doubt.message, file)

    def fail(self, status: Status, title: str, message: str, file: str = "", line: int | None = None) -> None:
        failure = TextLine(f"{file}: " * bool(file) + f"{title}. {message}", 1)
        if failure not in self._failures:
            self.annotate([github_line("error", file, line, title, message)])
            self._failures.append(failure)
        self.status = overall([self.status, status])

    def summary(self) -> str:
        """What failed comes first, so that no cut can hide it."""
        verdict = {Status.GOOD: "passed", Status.UNSURE: "not sure"}.get(self.status, "failed")
        text = "\n".join([f"## maycrawl: {verdict}", *markdown_lines(self._failures), *self._details, ""])
        if len(text) > _LONGEST_SUMMARY:
            return text[:_LONGEST_SUMMARY].rpartition("\n")[0] + f"\n\n{_CUT}\n"
        return text

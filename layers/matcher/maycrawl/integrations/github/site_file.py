"""What the two modes do with one robots.txt."""

import shlex
from collections.abc import Sequence

import maycrawl
from maycrawl import Audit, Config, Expectation, Failure, Fix, Robots, Status

from ..._base.errors import fault_of
from ..._catalog import MAJOR_SEARCH, select
from ..._jobs.audit.expectations import misses_in_words, read_expectations
from ..._jobs.diff.text import TextLine, change_lines
from ..._jobs.fix.patches import unified_diff
from ..._jobs.lint.annotations import warning_lines
from ..._jobs.lint.text import lint_summary
from .report import Report


class SiteFile:
    def __init__(self, path: str, config: Config, expect: Sequence[str], report: Report) -> None:
        self._path, self._config, self._report = path, config, report
        self._expected = read_expectations([*config.expect, *expect])
        # A gate must not pass a site that is closed to search just because nobody thought of that.
        covered = {name for one in self._expected for name in select(one.target, {one.target.lower()})}
        self._assumed = [Expectation(name, "let-in") for name in MAJOR_SEARCH if name not in covered]

    def check(self) -> Robots:
        robots = self._lint()
        if fix := self._applied_policy(robots, check=True):
            self._tell_if_due(fix)
        self._audit(robots)
        return robots

    def update(self) -> Fix | None:
        """A pull request from a workflow may start no check, so a new file is audited here."""
        fix = self._applied_policy(maycrawl.load(self._path), check=False)
        if fix and fix.is_written:
            self._report.tell(TextLine("The file was changed to follow its policy."))
            self._report.tell(TextLine(fix.effect), *change_lines(fix))
            self._report.tell(*map(TextLine, fix.notes))
            self._audit(maycrawl.parse(fix.data))
        elif fix and not fix.doubts:
            self._report.tell(TextLine("The file already follows its policy."))
        return fix

    def _lint(self) -> Robots:
        [lint] = maycrawl.lint_sources([self._path], config=self._config, min_severity="warning")
        if isinstance(lint, Failure):
            raise lint.error
        self._report.annotate(warning_lines(self._path, lint))
        self._report.tell(
            TextLine(f"Lint: {lint_summary(lint)}"),
            *(TextLine(f"Line {one.line}: {one.message}" if one.line else one.message, 1) for one in lint),
        )
        if lint.status == Status.FOUND:
            self._report.fail(Status.FOUND, "Lint fails", lint_summary(lint), self._path)
        self._report.doubt(lint.doubts, self._path)
        return lint.robots

    def _applied_policy(self, robots: Robots, check: bool) -> Fix | None:
        """None where there is no policy, or it cannot be applied. The report then says so."""
        is_damaged = any(one.code == "policy-damaged" for one in robots.warnings)
        if not (self._config.policy or robots.policy or is_damaged):
            self._report.tell(TextLine("Policy: neither the file nor a configuration states one."))
            return None
        [fix] = maycrawl.fix_sources([self._path], config=self._config, check=check, write=not check)
        if isinstance(fix, Fix):
            self._report.doubt(fix.doubts, self._path)
            return fix
        message = " ".join(fix.error.args)
        if (fault := fault_of(fix.error)) and fault.field == "force":
            reason = fault.reason.replace("\n", " ")
            message = f"{reason} To go on all the same, run: {self._command('--force')}"
        self._report.fail(fix.status, "The policy cannot be applied", message, self._path)
        return None

    def _tell_if_due(self, fix: Fix) -> None:
        if fix.is_due:
            self._report.tell(TextLine(f"Policy: an edit is due. {fix.effect}"))
            self._report.log(
                *unified_diff(self._path, fix.original, fix.data).decode(errors="replace").splitlines()
            )
            message = f"The file does not follow its policy. Run: {self._command()}"
            self._report.fail(Status.FOUND, "An edit is due", message, self._path)
        elif not fix.doubts:
            self._report.tell(TextLine("Policy: the file follows it."))

    def _command(self, *options: str) -> str:
        if self._config.path != maycrawl.config_for(self._path).path:
            options += ("--config", str(self._config.path))
        return shlex.join(["maycrawl", "fix", self._path, "--write", *options])

    def _audit(self, robots: Robots) -> None:
        audit = maycrawl.audit(robots, expect=[*self._expected, *self._assumed])
        self._report.tell(TextLine(f"Who gets in: {audit.answer.text}"))
        self._report.doubt(audit.doubts, self._path)
        self._tell_misses(audit)
        if audit.status == Status.GOOD:
            met = ", ".join(map(str, audit.expectations))
            self._report.tell(TextLine(f"Expectations: all are met ({met})."))

    def _tell_misses(self, audit: Audit) -> None:
        sure = [miss for miss in audit.missed if miss.found != "unknown"]
        for message, [miss, *_] in misses_in_words(sure).items():
            if miss.expectation in map(str, self._assumed):
                message += f". If you mean to keep it out, add {miss.user_agent}=any to expect"
            rule = audit.robots.check("/", miss.user_agent).rule
            line = rule.line if rule else None
            self._report.fail(Status.FOUND, "An expectation is missed", f"{message}.", self._path, line)

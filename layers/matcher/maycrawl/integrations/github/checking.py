"""The mode `check`: lint, the policy and the expectations must hold. What changes is only told."""

import shlex
from collections.abc import Sequence

import maycrawl
from maycrawl import Audit, Config, Expectation, Failure, Lint, Status

from ..._catalog import select
from ..._io.config import Configs, config_of
from ..._jobs.audit.expectations import misses_in_words, read_expectations
from ..._jobs.diff.text import TextLine
from ..._jobs.fix.patches import unified_diff
from ..._jobs.lint.annotations import github_lines
from ..._jobs.lint.text import lint_summary
from .report import Report
from .updating import applied_policy

_MAIN_ENGINES = ("Googlebot", "bingbot")


def check_file(file: str, expect: Sequence[str], configs: Configs, report: Report) -> None:
    [lint] = maycrawl.lint_sources([file], config=configs, min_severity="warning")
    if isinstance(lint, Failure):
        raise lint.error
    config = config_of(configs, file)
    expectations = read_expectations([*config.expect, *expect])
    unasked = _unasked_engines(expectations)
    audit = maycrawl.audit(lint.robots, expect=[*expectations, *unasked])
    report.tell(TextLine(audit.answer.text))
    _tell_lint(file, lint, report)
    _check_policy(file, config, report)
    _tell_expectations(file, audit, unasked, report)
    for doubt in dict.fromkeys((*lint.doubts, *audit.doubts)):
        report.fail(Status.UNSURE, "Not sure", f"Not sure: {doubt.message}", file)


def _unasked_engines(expectations: Sequence[Expectation]) -> list[Expectation]:
    """A gate must not pass a site that is closed to search just because nobody thought of that."""
    asked = {name for one in expectations for name in select(one.target, {one.target.lower()})}
    return [Expectation(name, "let-in") for name in _MAIN_ENGINES if name not in asked]


def _tell_lint(file: str, lint: Lint, report: Report) -> None:
    report.annotate(github_lines([lint]))
    report.tell(
        TextLine(f"Lint: {lint_summary(lint)}"),
        *(TextLine(f"Line {one.line}: {one.message}" if one.line else one.message, 1) for one in lint),
    )
    if lint.status == Status.FOUND:
        report.fail(Status.FOUND, "Lint", f"Lint fails: {lint_summary(lint)}", file)


def _check_policy(file: str, config: Config, report: Report) -> None:
    if not (result := applied_policy(file, config, report, check=True)):
        return
    if result.is_due:
        patch = unified_diff(file, result.original, result.data)
        report.log(*patch.decode(errors="replace").splitlines())
        is_nearest = config.path == maycrawl.config_for(file).path
        command = [
            "maycrawl",
            "fix",
            file,
            "--write",
            *([] if is_nearest else ["--config", str(config.path)]),
        ]
        message = f"The file does not follow its policy. Run: {shlex.join(command)}"
        report.fail(Status.FOUND, "An edit is due", message, file)
        report.tell(TextLine(f"Policy: an edit is due. {result.effect}"))
    elif not result.doubts:
        report.tell(TextLine("Policy: the file follows it."))


def _tell_expectations(file: str, audit: Audit, unasked: Sequence[Expectation], report: Report) -> None:
    sure = [miss for miss in audit.missed if miss.found != "unknown"]
    for message, [miss, *_] in misses_in_words(sure).items():
        if miss.expectation in map(str, unasked):
            message += f". If you mean to keep it out, add {miss.user_agent}=any to expect"
        rule = audit.robots.check("/", miss.user_agent).rule
        report.fail(
            Status.FOUND, "An expectation is missed", f"{message}.", file, rule.line if rule else None
        )
    if audit.status == Status.GOOD:
        report.tell(TextLine(f"Expectations: all are met ({', '.join(map(str, audit.expectations))})."))

"""The mode `update`: each file is made to follow its policy."""

import maycrawl
from maycrawl import Config, Failure, Fix, Status

from ..._io.config import Configs, config_of
from ..._jobs.diff.text import TextLine, change_lines
from .report import Report

_DAMAGED = "policy-damaged"


def applied_policy(file: str, config: Config, report: Report, check: bool) -> Fix | None:
    """None where there is no policy, or it cannot be applied. The report then says so."""
    robots = maycrawl.load(file)
    if not (config.policy or robots.policy or any(one.code == _DAMAGED for one in robots.warnings)):
        report.tell(TextLine("Policy: neither the file nor a configuration states one."))
        return None
    [result] = maycrawl.fix_sources([file], config=config, check=check, write=not check)
    if isinstance(result, Failure):
        report.fail(result.status, "The policy cannot be applied", " ".join(result.error.args), file)
        return None
    for doubt in result.doubts:
        report.fail(Status.UNSURE, "Not sure", f"Not sure: {doubt.message}", file)
    return result


def update_file(file: str, configs: Configs, report: Report) -> Fix | None:
    result = applied_policy(file, config_of(configs, file), report, check=False)
    if result and result.is_written:
        lines = list(change_lines(result)) or [TextLine(result.effect)]
        report.tell(
            TextLine("The file was changed to follow its policy."), *lines, *map(TextLine, result.notes)
        )
    elif result and not result.doubts:
        report.tell(TextLine("The file already follows its policy."))
    return result

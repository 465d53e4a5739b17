"""Running the rules over a file. Findings are complete, and are capped only for showing."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property

from .._base.values import SEVERITIES, RobotsWarning, Severity
from .._core.document import Document
from .._proof import reasoning
from .._proof.access import Access, survey
from .._proof.reasoning import Budget, Reasoner, Undecided
from .registry import Question, Scope, Subject, all_rules

MAX_REPEATS = 10

_STEPS_PER_FINDING = 60


class Inspection:
    """What is known of one file as a whole: each catalog crawler's access, and the warnings."""

    def __init__(self, document: Document) -> None:
        self.document = document

    @cached_property
    def access(self) -> dict[str, Access]:
        return survey(self.document)

    @cached_property
    def warnings(self) -> tuple[RobotsWarning, ...]:
        found = sorted(
            self._run(), key=lambda warning: (SEVERITIES.index(warning.severity), warning.line or 0)
        )
        return tuple(found)

    @property
    def counts(self) -> dict[Severity, int]:
        found = Counter(warning.severity for warning in self.warnings)
        return {severity: found[severity] for severity in SEVERITIES}

    @cached_property
    def shown(self) -> tuple[RobotsWarning, ...]:
        return capped(self.warnings)

    def _run(self) -> Iterator[RobotsWarning]:
        """Each check may use half of what is left, and always has a little. So none can silence another."""
        scopes, unfinished = _scopes(self.document), tuple[str, ...]()
        left = 2 * reasoning.WORK_BUDGET
        for rule in all_rules().values():
            if rule.scope not in scopes:
                continue
            share = max(left // 2, reasoning.WORK_BUDGET // 16)
            reasoner = Reasoner(self.document, budget=Budget(share))
            try:
                for finding in rule.check(
                    Subject(self.document, reasoner, self.access, unfinished=unfinished)
                ):
                    yield RobotsWarning(
                        rule.code, finding.severity, finding.line, finding.message, finding.fix
                    )
                    reasoner.spend(_STEPS_PER_FINDING)
            except Undecided:
                unfinished += (rule.code,)
            left -= share - reasoner.budget.left


def _scopes(document: Document) -> set[Scope]:
    scopes = {Scope.FETCH} if document.source else set()
    if document.state == "ok":
        scopes |= {Scope.FILE, Scope.EFFECTS, Scope.ANALYSIS}
        # On another kind of file, advice line by line would be noise.
        if document.kind == "robots":
            scopes |= {Scope.GROUPS, Scope.LINES} if document.is_quotable else {Scope.GROUPS}
    return scopes


def about_question(document: Document, question: Question) -> list[RobotsWarning]:
    subject = Subject(document, Reasoner(document), question=question)
    return [
        RobotsWarning(rule.code, finding.severity, finding.line, finding.message, finding.fix)
        for rule in all_rules().values()
        if rule.scope is Scope.QUESTION
        for finding in rule.check(subject)
    ]


def capped(warnings: Iterable[RobotsWarning]) -> tuple[RobotsWarning, ...]:
    kept = []
    seen: Counter[str] = Counter()
    first_left_out: dict[str, RobotsWarning] = {}
    for warning in warnings:
        seen[warning.code] += 1
        if all_rules()[warning.code].shown_once and seen[warning.code] > 1:
            continue
        if seen[warning.code] <= MAX_REPEATS:
            kept.append(warning)
        else:
            first_left_out.setdefault(warning.code, warning)
    for code, first in first_left_out.items():
        message = f"{seen[code] - MAX_REPEATS:,} more of this kind are not listed."
        kept.append(RobotsWarning(code, first.severity, None, message, "Mend those listed, and check again."))
    return tuple(kept)


def is_doubt(warning: RobotsWarning) -> bool:
    return all_rules()[warning.code].is_doubt

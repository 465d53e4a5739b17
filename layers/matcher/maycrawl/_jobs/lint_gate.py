"""A team's settings for lint: what is ignored, what fails, and what is shown."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from .._base.values import SEVERITIES, RobotsWarning
from .._lint import BUDGETS_FOR_ALL, is_doubt
from .._lint.registry import all_rules, known_words
from .._robots import Robots, inspection_of
from .gate import Status


@dataclass(frozen=True)
class LintGate:
    """Errors always fail, unless they are ignored. `fail_on` adds codes, and severities with those above."""

    ignore: frozenset[str] = frozenset()
    fail_on: frozenset[str] = frozenset()
    min_severity: str = "warning"

    @classmethod
    def read(cls, ignore: Iterable[str], fail_on: Iterable[str], min_severity: str) -> "LintGate":
        return cls(
            known_words(ignore, "warning code", all_rules()),
            known_words(fail_on, "warning code or severity", [*SEVERITIES, *all_rules()]),
            max(known_words([min_severity], "severity", SEVERITIES) or {"warning"}, key=_rank),
        )

    def kept(self, robots: Robots) -> list[RobotsWarning]:
        return [one for one in inspection_of(robots).warnings if one.code not in self.ignore]

    def counts(self, robots: Robots) -> dict[str, int]:
        found = Counter(one.severity for one in self.kept(robots))
        return {severity: found[severity] for severity in SEVERITIES}

    def fails(self, warning: RobotsWarning) -> bool:
        least = max(_rank(word) for word in (*self.fail_on, "error") if word in SEVERITIES)
        return warning.code in self.fail_on or (_rank(warning.severity) <= least and not is_doubt(warning))

    def shown(self, robots: Robots) -> tuple[RobotsWarning, ...]:
        return inspection_of(robots).with_edits(self.chosen(robots), BUDGETS_FOR_ALL)

    def chosen(self, robots: Robots) -> list[RobotsWarning]:
        """What makes the gate fail is never hidden."""
        return [
            one
            for one in self.kept(robots)
            if _rank(one.severity) <= _rank(self.min_severity) or self.fails(one)
        ]

    def status(self, robots: Robots) -> Status:
        kept = self.kept(robots)
        if any(map(self.fails, kept)):
            return Status.FOUND
        return Status.UNSURE if not robots.readable or any(map(is_doubt, kept)) else Status.GOOD


def by_cause(warnings: Iterable[RobotsWarning]) -> list[list[RobotsWarning]]:
    entries: dict[tuple[str, str, str], list[RobotsWarning]] = {}
    for one in warnings:
        entries.setdefault((one.code, one.severity, one.cause or one.message), []).append(one)
    return list(entries.values())


def _rank(severity: str) -> int:
    return list[str](SEVERITIES).index(severity)

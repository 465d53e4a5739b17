"""Finding every way in which two policies differ.

Where they differ on a path, the stronger of the two deciding rules is missing from the other policy. So it
is enough to ask of each rule that only one side has: is there a path on which it decides, while a weaker
rule of the opposite kind, or none, decides on the other side?
"""

from collections.abc import Iterator
from typing import NamedTuple

from .._core.dialects import Dialect
from .._core.matcher import Clause, Policy, RuleSet, allows
from .reasoning import Reasoner, Shape, shapes


class Difference(NamedTuple):
    path: str
    before: Clause | None
    after: Clause | None


def _meaning(clause: Clause) -> tuple[int, str]:
    return clause.strength, clause.pattern


class Comparer:
    def __init__(self, reasoner: Reasoner) -> None:
        self._reasoner = reasoner
        self._meanings: dict[RuleSet, frozenset[tuple[int, str]]] = {}
        self._distinct: dict[frozenset[tuple[int, str]], frozenset[tuple[int, str]]] = {}
        self._shapes: dict[tuple[RuleSet, bool], list[tuple[int, Shape]]] = {}

    def differences(self, old: Policy, new: Policy, dialect: Dialect) -> Iterator[Difference]:
        """One example for each rule that makes a difference. Raises Undecided if it cannot finish."""
        self._reasoner.spend(30 + 5 * (len(old) + len(new)))
        for own, other in ((new, old), (old, new)):
            for clause in self._only_in(own, other):
                if path := self._path_changed_by(clause, own, other, dialect):
                    normalised = dialect.normalise(path)
                    before, after = (self._reasoner.winner(policy, normalised) for policy in (old, new))
                    yield Difference(path, before, after)

    def same(self, old: Policy, new: Policy, dialect: Dialect) -> bool:
        return next(self.differences(old, new, dialect), None) is None

    def opened_path(self, old: Policy, new: Policy, dialect: Dialect) -> str | None:
        """A path that `new` allows and `old` blocks. Only an added Allow or a lost Disallow makes one."""
        for own, other, allowing in ((new, old, True), (old, new, False)):
            for clause in self._only_in(own, other):
                if allows(clause) == allowing and (
                    path := self._path_changed_by(clause, own, other, dialect)
                ):
                    return path
        return None

    def _meanings_of(self, rule_set: RuleSet) -> frozenset[tuple[int, str]]:
        """Equal sets become one object, so that a huge group which both sides share is compared once."""
        if rule_set not in self._meanings:
            meanings = frozenset(map(_meaning, rule_set.clauses))
            self._meanings[rule_set] = self._distinct.setdefault(meanings, meanings)
        return self._meanings[rule_set]

    def _only_in(self, own: Policy, other: Policy) -> Iterator[Clause]:
        others = set(map(self._meanings_of, other))
        for rule_set in own:
            meanings = self._meanings_of(rule_set)
            if meanings in others:
                continue
            self._reasoner.spend(len(rule_set.clauses) * (4 + len(others)))
            for shared in others:
                meanings -= shared
            yield from (clause for clause in rule_set.clauses if _meaning(clause) in meanings)

    def _path_changed_by(self, clause: Clause, own: Policy, other: Policy, dialect: Dialect) -> str | None:
        reasoner = self._reasoner

        def changed(path: str) -> bool:
            rival = reasoner.winner(other, path)
            is_weaker = rival is None or rival.strength < clause.strength
            return is_weaker and allows(rival) != allows(clause) and reasoner.winner(own, path) is clause

        reasoner.spend(10 + len(clause.pattern) // 8)
        examples = []
        for shape in shapes(clause, dialect):
            general = reasoner.general_path(shape)
            rival = reasoner.winner(other, general)
            # Whatever matches the most general path matches the whole shape.
            floor = rival.strength if rival else -1
            if floor >= clause.strength or reasoner.winner(own, general) is not clause:
                continue
            for part in self._contested(shape, clause, floor, other, dialect):
                if path := reasoner.example(part, dialect, changed):
                    examples.append(path)
                    break
        return min(examples, key=len, default=None)

    def _contested(
        self, shape: Shape, clause: Clause, floor: int, other: Policy, dialect: Dialect
    ) -> Iterator[Shape]:
        """The shape, then the parts of it that weaker rules of the opposite kind match too."""
        yield shape
        for rule_set in other:
            opposite = self._shapes_of(rule_set, not allows(clause), dialect)
            self._reasoner.spend(1 + len(opposite))
            for strength, rival in opposite:
                if floor < strength < clause.strength:
                    yield from self._reasoner.overlaps(shape, rival)

    def _shapes_of(self, rule_set: RuleSet, allowing: bool, dialect: Dialect) -> list[tuple[int, Shape]]:
        if (rule_set, allowing) not in self._shapes:
            self._shapes[rule_set, allowing] = [
                (clause.strength, shape)
                for clause in reversed(rule_set.clauses)
                if allows(clause) == allowing
                for shape in shapes(clause, dialect)
            ]
        return self._shapes[rule_set, allowing]

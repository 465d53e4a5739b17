"""Closing only some paths: rules that block the scope, and leave every other path as it was.

Adding a Disallow would not do, since a longer Allow beats it, and an Allow for an exception could beat a
shorter Disallow that was there before. So rules are added until no region of the site has the wrong verdict.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from .._base.budget import Budget, Undecided
from .._base.errors import invalid_field
from .._base.values import Rule
from .._core.dialects import RFC9309, Dialect
from .._core.document import Document
from .._core.matcher import Clause, Policy, RuleSet, allows
from .._proof.reasoning import EVERY_PATH, Reasoner, Shape, shapes
from .rule_lines import Lines, Written, lines_of
from .union import pattern_of

_STEPS_TO_TELL = 20_000
_STEPS_PER_CLOSING = 2000
_Choices = Sequence[Clause | None]


class Scope(NamedTuple):
    """The patterns that a block closes, and those that it leaves alone. All are ASCII."""

    paths: tuple[str, ...]
    exceptions: tuple[str, ...]

    def policy(self, dialect: Dialect) -> Policy:
        """It blocks just the scope. An exception wins however short it is."""
        closing, sparing = _disallowing(self.paths, dialect), _disallowing(self.exceptions, dialect)
        clauses = [one._replace(strength=0) for one in closing]
        return (RuleSet([*clauses, *(one._replace(strength=1, allows=True) for one in sparing)]),)

    def idle_exceptions(self) -> Iterator[str]:
        reasoner, closed = Reasoner(), _shapes_of(self.paths)
        for exception in self.exceptions:
            pairs = product(closed, _shapes_of((exception,)))
            if not any(True for pair in pairs for _ in reasoner.overlaps(*pair)):
                yield exception

    def closes(self, pattern: str) -> bool:
        """Whether all that the pattern matches lies in `paths`, and its most general path is not spared."""
        reasoner = Reasoner(patterns_of([self, Scope((pattern,), ())]))
        paths, policy = map(reasoner.general_path, _shapes_of((pattern,))), self.policy(RFC9309)
        return not any(allows(reasoner.winner(policy, path)) for path in paths)

    def refuse_if_empty(self) -> None:
        """A path that an exception covers whole is a mistake. One that is too intricate to tell may pass."""
        reasoner = Reasoner(patterns_of([self]), budget=Budget(_STEPS_TO_TELL))
        sparing = Scope(self.exceptions, ()).policy(RFC9309)
        with suppress(Undecided):
            for clause in _disallowing(self.paths, RFC9309):
                found = [
                    reasoner.winner(sparing, reasoner.general_path(one)) for one in shapes(clause, RFC9309)
                ]
                if all(found) and found[0]:
                    raise invalid_field(
                        "except",
                        f"{found[0].rule.pattern} covers all of {clause.rule.pattern}, so nothing there "
                        "would be blocked.",
                    )


WHOLE_SITE = Scope(("/",), ())


def patterns_of(scopes: Iterable[Scope]) -> Document:
    """The patterns as a file, so that a reasoner picks no filler that one of them holds."""
    lines = (f"Disallow: {one}\n" for scope in scopes for one in (*scope.paths, *scope.exceptions))
    return Document("".join(lines).encode())


def _disallowing(patterns: tuple[str, ...], dialect: Dialect) -> Iterable[Clause]:
    return dialect.compile((Rule("disallow", one, 0), one) for one in patterns)


def _shapes_of(patterns: tuple[str, ...]) -> list[Shape]:
    return [shape for clause in _disallowing(patterns, RFC9309) for shape in shapes(clause, RFC9309)]


class Closing:
    """One crawler's old rules with some scopes closed. What one spares, another may close."""

    def __init__(self, old: Policy, scopes: Iterable[Scope], dialect: Dialect, reasoner: Reasoner) -> None:
        self._old, self._scopes = old, [scope.policy(dialect) for scope in scopes]
        reasoner.spend(_STEPS_PER_CLOSING + sum(30 * len(scope[0].clauses) for scope in self._scopes))
        self._dialect, self._reasoner = dialect, reasoner

    def lines(self, written: list[Written]) -> Lines | None:
        """`written` are the old rules. All stay but an Allow inside the scope. None if no rules will do."""
        rules = [one for one in written if one[0].type == "disallow" or not self._is_inside(one)]
        while True:  # Each round adds a rule, and the reasoner's budget ends a search that does not settle.
            kept = RuleSet(self._dialect.compile(rules))
            self._reasoner.spend(20 * len(rules))
            regions = sorted(set(self.wrong_regions((kept,))), key=lambda one: (len(pattern_of(one)), one))
            if not regions:
                return lines_of(rules)
            added: list[Written] = []
            built: Policy = (kept,)
            for region in regions:
                if self._is_wrong(built, region):
                    if (addition := self._winning_rule(region, built)) is None:
                        return None
                    added.append(addition)
                    self._reasoner.spend(20 * len(added))
                    built = kept, RuleSet(self._dialect.compile(added))
            rules += added

    def wrong_regions(self, new: Policy) -> Iterator[Shape]:
        """The shapes on whose most general path `new` is wrong. With none, it is right on every path.

        A wrong path matches the rule that decides it in each policy. The overlap of those rules has a most
        general path, which no other rule matches that the wrong path does not, so it is wrong too.
        """
        was, now = _meanings(self._old), _meanings(new)
        opening, closing = _split(new)
        opened, closed = _split(self._old)
        scoped = [one for scope in self._scopes for one in _split(scope)[1]]
        spared = [[None, *exceptions] for scope in self._scopes if (exceptions := _split(scope)[0])]
        # Two rules that both policies have keep their order, so their overlap cannot have changed.
        added = [one for one in opening if _meaning(one) not in was]
        lost = [one for one in opened if _meaning(one) not in now]
        rivals: list[tuple[Clause, _Choices, Sequence[_Choices]]] = [
            *((one, [None, *opening], ()) for one in scoped),
            *((one, added if _meaning(one) in now else [None, *opening], ()) for one in closed),
            *((one, lost if _meaning(one) in was else [None, *opened], spared) for one in closing),
        ]
        for clause, seconds, rest in rivals:
            self._reasoner.spend(10)
            yield from (one for one in self._overlaps(clause, seconds, *rest) if self._is_wrong(new, one))

    def _is_wrong(self, new: Policy, region: Shape) -> bool:
        path = self._reasoner.general_path(region)
        return path != "/robots.txt" and allows(self._reasoner.winner(new, path)) != self._is_open(path)

    def _overlaps(self, clause: Clause, *others: _Choices) -> Iterator[Shape]:
        """None stands for no rule, and so for every path."""
        regions = shapes(clause, self._dialect)
        for choices in others:
            if not regions:
                break
            theirs = [
                shape for one in choices for shape in (shapes(one, self._dialect) if one else [EVERY_PATH])
            ]
            self._reasoner.spend(5 * len(theirs))
            regions = [part for pair in product(regions, theirs) for part in self._reasoner.overlaps(*pair)]
        return iter(regions)

    def _is_open(self, path: str) -> bool:
        return all(allows(self._reasoner.winner(policy, path)) for policy in (self._old, *self._scopes))

    def _is_inside(self, written: Written) -> bool:
        regions = [shape for one in self._dialect.compile([written]) for shape in shapes(one, self._dialect)]
        paths = map(self._reasoner.general_path, regions)
        return bool(regions) and not any(
            all(allows(self._reasoner.winner(scope, path)) for scope in self._scopes) for path in paths
        )

    def _winning_rule(self, region: Shape, built: Policy) -> Written | None:
        """Where the region's own pattern is too short to win, spare stars lengthen it."""
        path = self._reasoner.general_path(region)
        rival, pattern = self._reasoner.winner(built, path), pattern_of(region)
        for padding in range(len(rival.pattern) + 4 if rival else 1):
            stars = "*" * padding
            padded = pattern.replace("*", "*" + stars, 1) if pattern.endswith("$") else pattern + stars
            rule = Rule("allow" if self._is_open(path) else "disallow", padded, 0)
            self._reasoner.spend(20)
            if rival is None or self._dialect.clauses(rule, padded)[0].strength > rival.strength:
                return rule, padded
        return None


def _meaning(clause: Clause) -> tuple[int, str]:
    return clause.strength, clause.pattern


def _meanings(policy: Policy) -> set[tuple[int, str]]:
    return {_meaning(clause) for rule_set in policy for clause in rule_set.clauses}


def _split(policy: Policy) -> tuple[list[Clause], list[Clause]]:
    """Its clauses that allow, and those that do not."""
    clauses = [clause for rule_set in policy for clause in rule_set.clauses]
    return [one for one in clauses if one.allows], [one for one in clauses if not one.allows]

"""Counting the URLs of a check, by crawler and by the line that closes them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..._base.paths import split_url
from ..._base.values import Rule
from ..._catalog.who import who
from ..client.panel import Ruling
from ..client.result import Permission

_EXAMPLES_KEPT = 3


@dataclass(frozen=True, slots=True)
class Block:
    """The URLs that one line closes. Without a rule, they are closed because there is no file to go by."""

    rule: Rule | None
    count: int
    examples: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class CohortTally:
    """Crawlers that fare alike on many URLs, with the lines that block them."""

    user_agents: tuple[str, ...]
    blocked: int
    blocks: tuple[Block, ...]

    @property
    def who(self) -> tuple[str, ...]:
        """The crawlers in words, with a line for each purpose."""
        return who(self.user_agents)


class Tally:
    def __init__(self) -> None:
        self.counts: dict[Ruling, int] = {}
        self.other_origins: Counter[str] = Counter()
        self._examples: list[tuple[str, Ruling]] = []

    def add(self, row: tuple[str, Ruling]) -> tuple[str, Ruling]:
        url, ruling = row
        if ruling.is_set_apart:
            self.other_origins[split_url(url)[0]] += 1
        else:
            self.counts[ruling] = count = self.counts.get(ruling, 0) + 1
            if count <= _EXAMPLES_KEPT:
                self._examples.append((str(url), ruling))
        return row

    def urls(self, test: Callable[[Permission], object]) -> int:
        """How many have a permission that passes the test."""
        return sum(count for ruling, count in self.counts.items() if any(map(test, ruling.permissions)))

    def summary(self, names: Sequence[str]) -> tuple[CohortTally, ...]:
        """Crawlers for which the same lines close as many URLs are one entry. The most blocked come first."""
        alike: dict[tuple[Block, ...], list[str]] = {}
        for member, name in enumerate(names):
            alike.setdefault(self._blocks(member), []).append(name)
        tallies = (
            CohortTally(tuple(theirs), sum(one.count for one in blocks), blocks)
            for blocks, theirs in alike.items()
        )
        return tuple(sorted(tallies, key=lambda tally: -tally.blocked))

    def _blocks(self, member: int) -> tuple[Block, ...]:
        counts, examples = Counter[Rule | None](), defaultdict(list)
        for ruling, count in self.counts.items():
            if not (one := ruling.permissions[member]).allowed:
                counts[one.rule] += count
        for url, ruling in self._examples:
            if not (one := ruling.permissions[member]).allowed:
                examples[one.rule].append(url)
        return tuple(
            Block(rule, count, tuple(examples[rule][:_EXAMPLES_KEPT])) for rule, count in counts.most_common()
        )

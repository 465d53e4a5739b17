"""What a check costs, for a caller who limits its work. One budget pays for every file, URL and crawler."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from ..._base.budget import Budget, Undecided
from ..._base.errors import InvalidParameter
from ..._core.agents import identify
from ..._core.matcher import length_factor
from ..client.panel import NoPanel, Panel, Ruling

_STEPS_A_JUDGE = 100
_STEPS_AN_ANSWER = 50


def reading_steps(files: Sequence[bytes], user_agents: Sequence[str], dialect: str | None = None) -> int:
    """A file is scanned once, and read again in each of the crawlers' dialects."""
    readings = 1 + len({identify(name, dialect).dialect for name in user_agents})
    return sum(readings * len(data) + _STEPS_A_JUDGE * len(user_agents) for data in files)


def matching_steps(panel: Panel | NoPanel, paths: Iterable[str]) -> int:
    return panel.worst_steps * sum(map(length_factor, paths))


def paid_for(rows: Iterable[tuple[str, Ruling]], budget: Budget) -> Iterator[tuple[str, Ruling]]:
    """Most URLs share their ruling with others, so only a new one costs."""
    known: set[Ruling] = set()
    for url, ruling in rows:
        if ruling not in known:
            known.add(ruling)
            budget.spend(_STEPS_AN_ANSWER * len(ruling.permissions))
        yield url, ruling


@contextmanager
def refusing_too_much(what: str) -> Iterator[None]:
    try:
        yield
    except Undecided:
        raise InvalidParameter(
            f"{what} too much work for so many URLs and crawlers. Send fewer at a time."
        ) from None

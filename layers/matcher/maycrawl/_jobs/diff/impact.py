"""Which of a site's real pages an edit opens or closes, and for whom."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ..._base.arguments import texts
from ..._base.results import Doubt, Status, status_of
from ..._core.agents import identify
from ..._core.doubts import file_doubts
from ..._proof.changes import everyone
from ..._robots import Robots, document_of
from ..check.bulk import Cohorts
from ..check.rows import Rows
from .causes import who

_Move = tuple[bool, tuple[tuple[int, int], ...]]
"""What a page becomes, and for which pairs of an old and a new cohort."""


@dataclass(frozen=True, slots=True)
class PageChange:
    """Pages that an edit opens, or closes, for the same crawlers."""

    user_agents: tuple[str, ...]
    who: tuple[str, ...]
    allowed: bool
    """What the pages become."""
    urls: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Impact:
    """Which of a site's pages an edit opens or closes."""

    checked: int
    other_origin: int
    """URLs that neither file governs. They are not among those checked."""
    closed: int
    """For at least one crawler."""
    opened: int
    changes: tuple[PageChange, ...]
    doubts: tuple[Doubt, ...] = ()

    @property
    def status(self) -> Status:
        return status_of(self.changes, self.doubts)


def impact(
    old: Robots | bytes | str,
    new: Robots | bytes | str,
    urls: Iterable[str] | str,
    dialect: str | None = None,
) -> Impact:
    """List the URLs that the change from `old` to `new` opens or closes, and for whom."""
    before, after = document_of(old), document_of(new)
    before.require_readable()
    after.require_readable()
    agents = [identify(name, dialect) for name in everyone(before, after)]
    cohorts = Cohorts(before, agents), Cohorts(after, agents)
    members: dict[tuple[int, int], list[str]] = {}
    for agent, was, now in zip(agents, cohorts[0].index, cohorts[1].index, strict=True):
        members.setdefault((was, now), []).append(agent.name)
    fetched = [document for document in (before, after) if document.origins]
    checked = other_origin = 0

    def moves() -> Iterator[tuple[str, _Move]]:
        nonlocal checked, other_origin
        for url in texts(urls, "urls"):
            if fetched and not any(document.governs(url) for document in fetched):
                other_origin += 1
                continue
            checked += 1
            earlier, later = cohorts[0].answers(url), cohorts[1].answers(url)
            moved = [pair for pair in members if earlier[pair[0]][0] != later[pair[1]][0]]
            for allowed in (False, True):
                if pairs := tuple(pair for pair in moved if later[pair[1]][0] == allowed):
                    yield url, (allowed, pairs)

    rows = Rows(moves())  # The URLs wait on disk, while a sitemap needs the memory.
    found: dict[_Move, list[str]] = {move: [] for move in rows.answers}
    lists = list(found.values())
    for url, number in rows:
        lists[number].append(url)
    changes = []
    for (allowed, pairs), pages in sorted(found.items(), key=lambda item: (item[0][0], -len(item[1]))):
        names = tuple(name for pair in pairs for name in members[pair])
        changes.append(PageChange(names, who(names), allowed, tuple(pages)))
    closed, opened = (sum(len(one.urls) for one in changes if one.allowed == way) for way in (False, True))
    unread = getattr(urls, "doubts", ()) or [Doubt("nothing-checked", "No URL was checked.")] * (not checked)
    doubts = (*file_doubts(before, "The old file"), *file_doubts(after, "The new file"), *unread)
    return Impact(checked, other_origin, closed, opened, tuple(changes), doubts)

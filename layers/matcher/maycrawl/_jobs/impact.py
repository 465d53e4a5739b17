"""Which of a site's real pages an edit opens or closes, and for whom."""

from collections.abc import Iterable
from dataclasses import dataclass

from .._core.agents import identify
from .._proof.changes import everyone
from .._robots import Robots, document_of
from .bulk import Cohorts
from .causes import who


@dataclass(frozen=True, slots=True)
class PageChange:
    user_agents: tuple[str, ...]
    who: tuple[str, ...]
    allowed: bool
    """What the pages become."""
    urls: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Impact:
    checked: int
    other_origin: int
    """URLs that neither file governs. They are not among those checked."""
    closed: int
    """For at least one crawler."""
    opened: int
    changes: tuple[PageChange, ...]


def impact(
    old: Robots | bytes | str, new: Robots | bytes | str, urls: Iterable[str], dialect: str | None = None
) -> Impact:
    before, after = document_of(old), document_of(new)
    agents = [identify(name, dialect) for name in everyone(before, after)]
    cohorts = Cohorts(before, agents), Cohorts(after, agents)
    members: dict[tuple[int, int], list[str]] = {}
    for agent, was, now in zip(agents, cohorts[0].index, cohorts[1].index, strict=True):
        members.setdefault((was, now), []).append(agent.name)
    fetched = [document for document in (before, after) if document.origins]
    found: dict[tuple[bool, tuple[tuple[int, int], ...]], list[str]] = {}
    checked = other_origin = 0
    for url in urls:
        if fetched and not any(document.governs(url) for document in fetched):
            other_origin += 1
            continue
        checked += 1
        earlier, later = cohorts[0].answers(url), cohorts[1].answers(url)
        moved = [pair for pair in members if earlier[pair[0]][0] != later[pair[1]][0]]
        for allowed in (False, True):
            if pairs := tuple(pair for pair in moved if later[pair[1]][0] == allowed):
                found.setdefault((allowed, pairs), []).append(url)
    changes = []
    for (allowed, pairs), pages in sorted(found.items(), key=lambda item: (item[0][0], -len(item[1]))):
        names = tuple(name for pair in pairs for name in members[pair])
        changes.append(PageChange(names, who(names), allowed, tuple(pages)))
    closed, opened = (sum(len(one.urls) for one in changes if one.allowed == way) for way in (False, True))
    return Impact(checked, other_origin, closed, opened, tuple(changes))

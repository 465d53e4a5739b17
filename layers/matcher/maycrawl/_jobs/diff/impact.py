"""Which of a site's real pages an edit opens or closes, and for whom."""

from collections import Counter
from collections.abc import Iterable, Iterator

from ..._base.paths import split_url
from ..._catalog.who import who
from ..._core.agents import identify
from ..._core.doubts import file_doubts
from ..._proof.changes import everyone
from ..._robots import Robots, document_of
from ..check.question import Urls, coverage_doubts
from ..check.rows import Rows
from ..client.panel import Cohorts
from .result import Impact, PageChange

_Move = tuple[bool, tuple[tuple[int, int], ...]]
"""What a page becomes, and for which pairs of an old and a new cohort."""


def impact(
    old: Robots | bytes | str,
    new: Robots | bytes | str,
    urls: Iterable[str] | str,
    dialect: str | None = None,
) -> Impact:
    """List the URLs that the change from `old` to `new` opens or closes, and for whom."""
    return impact_on(Urls(urls), old, new, dialect)


def impact_on(
    urls: Urls, old: Robots | bytes | str, new: Robots | bytes | str, dialect: str | None
) -> Impact:
    before, after = document_of(old), document_of(new)
    before.require_readable()
    after.require_readable()
    agents = [identify(name, dialect) for name in everyone(before, after)]
    cohorts = [Cohorts(list(map(document.access, agents))) for document in (before, after)]
    members: dict[tuple[int, int], list[str]] = {}
    for agent, was, now in zip(agents, cohorts[0].index, cohorts[1].index, strict=True):
        members.setdefault((was, now), []).append(agent.name)
    fetched = [document for document in (before, after) if document.origins]
    checked, other_origins = 0, Counter[str]()

    def moves() -> Iterator[tuple[str, _Move]]:
        nonlocal checked
        for url in urls:
            site, path = split_url(url)
            if fetched and not any(document.governs(url) for document in fetched):
                other_origins[site] += 1
                continue
            checked += 1
            earlier, later = cohorts[0].answers(path), cohorts[1].answers(path)
            moved = [pair for pair in members if earlier[pair[0]][0] != later[pair[1]][0]]
            for allowed in (False, True):
                if pairs := tuple(pair for pair in moved if later[pair[1]][0] == allowed):
                    yield url, (allowed, pairs)

    rows = Rows(moves())  # The URLs wait on disk, while a sitemap needs the memory.
    found: dict[_Move, list[str]] = {move: [] for move in rows.answers}
    for url, move in rows:
        found[move].append(url)
    changes = []
    for (allowed, pairs), pages in sorted(found.items(), key=lambda item: (item[0][0], -len(item[1]))):
        names = tuple(name for pair in pairs for name in members[pair])
        changes.append(PageChange(names, who(names), allowed, tuple(pages)))
    closed, opened = (sum(len(one.urls) for one in changes if one.allowed == way) for way in (False, True))
    doubts = (*file_doubts(before, "The old file"), *file_doubts(after, "The new file"), *urls.doubts)
    doubts += coverage_doubts(checked, other_origins, urls.doubts)
    return Impact(checked, other_origins.total(), closed, opened, tuple(changes), doubts)

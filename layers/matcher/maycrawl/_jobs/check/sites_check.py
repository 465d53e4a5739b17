"""Many URLs, each judged by the robots.txt of its own site."""

from collections import Counter
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import Any

from ..._base.results import Doubt, Status, status_of
from ..._core.doubts import holds_several, unclear_url
from ..._core.uses import answers_of
from ..client.permissions import Permission
from .rows import Rows

_DOUBTS_TOLD = 50
_SHARED = [name for name in Permission._fields if name not in ("url", "uses")]
"""The fields that many URLs have in common. `uses` follows from the statements."""
_shared_fields = attrgetter(*_SHARED)


class SitesCheck:
    """The answers for many URLs on many sites. Iterate for a `Permission` for each URL and crawler.

    In an `if`, it counts as `allowed` does.
    """

    def __init__(self, answers: Iterable[list[Permission]], use: str | None, urls: object) -> None:
        self.use = use
        self.checked = 0
        """How many URLs."""
        self.blocked: Counter[str] = Counter()
        """How many URLs the sites' rules close, by crawler."""
        self.refused = 0
        """How many of the URLs their sites refuse `use` of, to at least one of the crawlers."""
        self.unanswered = 0
        """How many URLs got a no only because there was no file to go by."""
        self._seen: dict[Doubt, None] = {}
        self._unclear: Doubt | None = None
        self._rows = Rows(map(self._counted, answers))
        self.notes: tuple[str, ...] = tuple(getattr(urls, "notes", ()))
        self.list_doubts: tuple[Doubt, ...] = tuple(getattr(urls, "doubts", ()))
        self.list_doubts += (self._unclear,) if self._unclear else ()

    def _counted(self, found: list[Permission]) -> tuple[str, tuple[tuple[Any, ...], ...]]:
        self.checked += 1
        if not self._unclear and found[0].state != "invalid-url" and holds_several(found[0].url):
            self._unclear = unclear_url(found[0].url)
        self.unanswered += not found[0].allowed and found[0].state != "ok"
        self.refused += any(self.use and one.uses[self.use] == "refused" for one in found)
        for one in found:
            self.blocked[one.user_agent] += one.status == Status.FOUND
            self._seen |= dict.fromkeys(one.doubts) if len(self._seen) <= _DOUBTS_TOLD else {}
        return str(found[0].url), tuple(_shared_fields(one) for one in found)

    def __iter__(self) -> Iterator[Permission]:
        for url, place in self._rows:
            for fields in self._rows.answers[place]:
                shared = dict(zip(_SHARED, fields, strict=True))
                yield Permission(url=url, uses=answers_of(shared["statements"]), **shared)

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        told = list(self._seen)[:_DOUBTS_TOLD]
        told += [Doubt("more-doubts", "There are more doubts. Each URL's own answer has them.")] * (
            len(self._seen) > len(told)
        )
        told += [Doubt("nothing-checked", "No URL was checked.")] * (not self.checked)
        return (*told, *self.list_doubts)

    @property
    def allowed(self) -> bool:
        """Some URLs were checked, none was left unread, and every crawler may fetch them all."""
        return bool(self.checked) and not (self.blocked.total() or self.unanswered or self.list_doubts)

    def __bool__(self) -> bool:
        return self.allowed

    @property
    def status(self) -> Status:
        return status_of(self.blocked.total() or self.refused, self.doubts)

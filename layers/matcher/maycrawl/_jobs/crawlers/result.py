"""Some entries of the catalog."""

from dataclasses import dataclass

from ..._base.results import Doubt, Status
from ..._catalog import Crawler, OtherName


@dataclass(frozen=True)
class CrawlerList:
    """The entries of the catalog that pass some filters."""

    crawlers: tuple[Crawler, ...]
    other_names: tuple[OtherName, ...] | None
    """None unless they were asked for."""
    doubts: tuple[Doubt, ...] = ()
    status: Status = Status.GOOD

    def __bool__(self) -> bool:
        return bool(self.crawlers or self.other_names)

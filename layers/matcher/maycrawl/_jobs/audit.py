"""Every catalog crawler's verdict for one path, and its access to the whole site."""

from dataclasses import dataclass
from functools import cache

from .._base.paths import split_url
from .._base.values import Basis, Fetched, Rule
from .._catalog import Crawler, crawlers
from .._core.agents import identify
from .._core.document import Document
from .._core.llms import Llms, read_llms
from .._core.matcher import Match, RuleSet
from .._core.preferences import Preferences, preferences
from .._proof.access import Access, Level
from .._robots import Robots, as_robots, document_of, inspection_of


@dataclass(frozen=True, slots=True)
class CrawlerVerdict:
    crawler: Crawler
    allowed: bool
    rule: Rule | None
    basis: Basis
    group: str | None
    crawl_delay_seconds: float | None
    access: Level
    allowed_example: str | None
    blocked_example: str | None


@dataclass(frozen=True, slots=True)
class Audit:
    path: str
    robots: Robots
    llms: Llms | None
    crawlers: tuple[CrawlerVerdict, ...]
    preferences: Preferences


def audit(robots: Robots | bytes | str, path: str = "/", llms: Fetched | None = None) -> Audit:
    """Audit a file, given parsed or as its contents. For a live site, see `audit_site`."""
    path = split_url(path)[1]
    robots = as_robots(robots)
    document, access = document_of(robots), inspection_of(robots).access
    match = cache(RuleSet.match)
    rows = tuple(_row(document, crawler, access[crawler.token], path, match) for crawler in crawlers())
    return Audit(path, robots, read_llms(llms) if llms else None, rows, preferences(document, path))


def _row(document: Document, crawler: Crawler, access: Access, path: str, match: Match) -> CrawlerVerdict:
    agent = identify(crawler.token)
    decision = document.decision(agent, path, match)
    return CrawlerVerdict(
        crawler=crawler,
        allowed=decision.allowed,
        rule=decision.rule,
        basis=decision.basis,
        group=decision.group,
        crawl_delay_seconds=document.crawl_delay(agent),
        access=access.level,
        allowed_example=access.allowed_example,
        blocked_example=access.blocked_example,
    )

"""The harm that an edit could do: shutting out a search engine, or opening what was closed."""

from collections.abc import Container
from typing import NamedTuple

from .._base.wording import listed, quoted
from .._catalog import MAJOR_SEARCH, PREFERENCE_PREFIX, by_token, crawlers, major_first
from .._core.agents import identify
from .._core.document import Document
from .._core.matcher import allows
from .._core.names import likely_meant
from .changes import policy_pairs
from .comparison import Comparer
from .needs import closed_assets, closed_pages
from .reasoning import Reasoner
from .safety import distinct_agents


class Risk(NamedTuple):
    harm: str
    """To follow "it would" in a sentence."""
    is_intended: bool
    """It only opens what the edited lines themselves speak of, as a mended Allow does."""

    def __str__(self) -> str:
        return f"This edit would {self.harm}."


def risk_of(
    old: Document, new: Document, old_lines: Container[int], new_lines: Container[int], reasoner: Reasoner
) -> Risk | None:
    """The worst one. The lines are those that the edit takes out, and those that it writes."""
    search = (identify(crawler.token) for crawler in crawlers() if crawler.purpose == "search")
    if closed := [one.name for one in search if old.allows(one, "/")[0] and not new.allows(one, "/")[0]]:
        return Risk(f"close the front page to {listed(major_first(closed))}", False)
    for name in MAJOR_SEARCH:
        if lost := sorted(_closed_needs(new, name, reasoner) - _closed_needs(old, name, reasoner)):
            return Risk(f"close {listed(lost)} to {name}", False)

    def is_a_crawler(name: str) -> bool:
        """Nobody goes by a misspelling that the edit mends."""
        token = name.lower()
        return not token.startswith(PREFERENCE_PREFIX) and (token in new.names or not likely_meant(name))

    def is_still_named(name: str) -> bool:
        token = name.lower()
        return token == "*" or token in by_token() or token in new.names

    agents = (one for one in distinct_agents(old, new) if is_a_crawler(one.name))
    comparer, intended = Comparer(reasoner), None
    for (dialect, before, after), names in policy_pairs(old, new, agents, reasoner).items():
        for path, was, now in comparer.differences(before, after, dialect):
            if was and allows(now):
                is_own = was.rule.line in old_lines or bool(now and now.rule.line in new_lines)
                is_own |= not any(map(is_still_named, names))  # The edit takes out their very names.
                whom = listed(["*"] if "*" in names else major_first(names))
                risk = Risk(f"open {quoted(path)} to {whom}, which line {was.rule.line} closes now", is_own)
                if not is_own:
                    return risk
                intended = intended or risk
    return intended


def _closed_needs(document: Document, name: str, reasoner: Reasoner) -> set[str]:
    pages = {words for words, _ in closed_pages(document, name, reasoner)}
    return pages | {"scripts or styles"} if any(closed_assets(document, name)) else pages

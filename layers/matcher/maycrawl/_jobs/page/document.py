"""A page's report as rows of a table."""

from ..._base.wording import listed
from ..._catalog import major_first
from .result import PageReport


def crawler_rows(report: PageReport) -> list[list[str]]:
    """The crawlers of which the same is asked, and then their crawling, indexing, snippets and AI use."""
    alike: dict[tuple[str, ...], list[str]] = {}
    for row in report.crawlers:
        crawling = {None: "not known", True: "allowed", False: "blocked"}[row.allowed]
        line = f" (line {row.rule.line})" if row.rule and row.allowed is not None else ""
        alike.setdefault((crawling + line, row.indexing, row.snippets, row.ai_use), []).append(row.token)
    return [[listed(major_first(names)), *asked] for asked, names in alike.items()]

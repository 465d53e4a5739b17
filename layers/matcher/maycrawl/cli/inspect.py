"""`maycrawl inspect`"""

from typing import Annotated

import typer

from .._base.wording import listed
from .._catalog import major_first
from .._formats.json_reports import page_json
from .._jobs.gate import Status
from .._sites import page as job
from .options import AllowPrivate, AsJson
from .terminal import say, say_json, say_table, say_warnings, verdict_word


def inspect(
    url: Annotated[str, typer.Argument(metavar="URL", help="The page, which is fetched once.")],
    as_json: AsJson = False,
    allow_private: AllowPrivate = False,
) -> Status:
    """Show all that one page asks of crawlers: robots.txt, headers, meta tags and TDMRep."""
    report = job.inspect(url, allow_private=allow_private)
    if as_json:
        say_json(page_json(report))
        return report.status
    say((report.url, "bold"), " (after a redirect)" * bool(report.redirects))
    say()
    if report.signals:
        rows = (
            [
                ": ".join(filter(None, (one.name, one.value))),
                one.user_agent or ("its group" if one.kind == "robots.txt" else "everyone"),
                one.where,
            ]
            for one in report.signals
        )
        say_table(["Signal", "For", "Found in"], rows)
    else:
        say("No signal was found.")
    if report.tdm_reserved is not None:
        say(f"By TDMRep, mining rights are {'reserved' if report.tdm_reserved else 'not reserved'}.")
    alike: dict[tuple[str, ...], list[str]] = {}
    for row in report.crawlers:
        crawling = (
            "not known"
            if row.allowed is None
            else verdict_word(row.allowed) + (f" (line {row.rule.line})" if row.rule else "")
        )
        alike.setdefault((crawling, row.indexing, row.snippets, row.ai_use), []).append(row.token)
    say()
    say_table(
        ["Crawlers", "Crawling", "Indexing", "Snippets", "AI use"],
        ([listed(major_first(names)), *asked] for asked, names in alike.items()),
    )
    if report.warnings:
        say()
        say_warnings(report.url, report.warnings)
    return report.status

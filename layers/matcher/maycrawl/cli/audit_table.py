"""An audit as text: the answer, what is missed or unsure, a line for each purpose, and then the rest."""

from collections.abc import Iterable
from typing import Literal

import maycrawl

from .. import Audit
from .._base.octets import excerpt
from .._base.wording import counted
from .._jobs.audit.expectations import misses_in_words
from .._jobs.audit.result import CrawlerVerdict, NamedVerdict
from .._jobs.lint.text import lint_summary
from .terminal import Part, cite, say, say_doubts, say_table, say_warnings, styled, verdict_word

_BASES = {"named": "own group", "wildcard": "* group", "no-group": "no group", "no-file": "no file"}
_NAMES_LISTED = 30


Detail = Literal["brief", "usual", "verbose"]


def say_audit(name: str, audit: Audit, detail: Detail) -> None:
    warnings = maycrawl.lint(audit.robots, min_severity="warning")
    say((name, "bold"), f": {audit.answer.text}")
    for line in misses_in_words(audit.missed):
        say((line, "bold red"))
    say_doubts(audit.doubts, aside=False)
    if audit.answer.problem:
        say(f"The worst problem: {audit.answer.problem}")
    say(f"robots.txt: {lint_summary(warnings)}")
    if audit.robots.readable:  # A table of an outage would pass for the site's policy.
        _say_purposes(audit)
        if detail == "verbose":
            _say_tables(audit)
    if detail != "brief":
        _say_preferences(audit)
        if audit.llms is not None:
            say()
            say(("llms.txt", "bold"), f": {audit.llms.description}")
    if len(warnings):
        say()
        say_warnings(name, warnings)
    if audit.expectations and not (audit.missed or audit.doubts):
        say()
        say(("All expectations are met.", "green"))


def _say_purposes(audit: Audit) -> None:
    say()
    for one in audit.summary.values():
        on_path = (
            "" if audit.path == "/" else f" {one.blocked_on_path} may not fetch {excerpt(audit.path, 60)}."
        )
        say(f"{one.title}: ", (one.headline, "bold"), f". {one.detail}{on_path}")


def _say_tables(audit: Audit) -> None:
    rows: list[list[Part]] = []
    for purpose, one in audit.summary.items():
        rows += [[], [(one.title, "bold")]]
        theirs = (row for row in audit.crawlers if row.crawler.purpose == purpose)
        rows += [_cells(row.crawler.token, row, _remarks(row)) for row in theirs]
    if audit.named:
        rows += [[], [("Other names in the file", "bold")]]
        rows += [_cells(row.token, row, []) for row in audit.named[:_NAMES_LISTED]]
    say()
    say_table(["Crawler", excerpt(audit.path, 20), "Site", "Follows", "Deciding rule"], rows)
    if audit.named_count > _NAMES_LISTED:
        say(f"  and {counted(audit.named_count - _NAMES_LISTED, 'more name')}, which --json lists")
    say()
    say(("This is what the file asks. It does not show that a crawler obeys.", "dim"))


def _remarks(row: CrawlerVerdict) -> Iterable[str]:
    if row.crawl_delay_seconds is not None:
        unread = ", which it does not read" if row.crawler.crawl_delay == "unsupported" else ""
        yield f"Crawl-delay {row.crawl_delay_seconds}{unread}"
    if row.crawler.may_ignore_own_group:
        yield "may ignore robots.txt"


def _cells(name: str, row: CrawlerVerdict | NamedVerdict, remarks: Iterable[str]) -> list[Part]:
    said = "; ".join(remarks)
    return [
        f"  {excerpt(name, 40)}",
        styled(verdict_word(row.allowed)),
        styled(row.stance),
        _BASES.get(row.basis, row.group or ""),
        (excerpt(cite(row.rule), 70) if row.rule else "-") + (f"  ({said})" if said else ""),
    ]


def _say_preferences(audit: Audit) -> None:
    stated = audit.preferences
    if stated.statements or stated.elsewhere:
        say()
        say(("Usage preferences", "bold"), " (they change no verdict)")
    for one in (*stated.statements, *stated.elsewhere):
        say(f"  line {one.line}: {one.text}", (f"  ({one.signal}: {one.standing})", "dim"))
    for conflict in stated.conflicts:
        say(("  Contradiction: ", "yellow"), conflict.message)

"""An audit as text: a plain summary, then the table by purpose, then all the rest."""

from collections.abc import Iterable

import maycrawl

from .. import Audit
from .._base.octets import excerpt
from .._base.wording import counted
from .._jobs.audit.expectations import Miss, misses_in_words
from .._jobs.audit.result import CrawlerVerdict, NamedVerdict
from .._jobs.lint.text import lint_summary
from .terminal import Part, cite, say, say_doubts, say_table, say_warnings, styled, verdict_word

_BASES = {"named": "own group", "wildcard": "* group", "no-group": "no group", "no-file": "no file"}
_NAMES_LISTED = 30


def say_audit(name: str, audit: Audit, brief: bool) -> None:
    robots, warnings = audit.robots, maycrawl.lint(audit.robots, min_severity="warning")
    answer = audit.answer
    say((name, "bold"), f": {answer.text}")
    if answer.problem:
        say(f"The worst problem: {answer.problem}")
    say(f"robots.txt: {lint_summary(warnings)}")
    if robots.readable:  # A table of an outage would pass for the site's policy.
        say()
        for one in audit.summary.values():
            on_path = f" {one.blocked_on_path} may not fetch {excerpt(audit.path, 60)}."
            say(
                f"{one.title}: ",
                (one.headline, "bold"),
                f". {one.detail}",
                "" if audit.path == "/" else on_path,
            )
        if not brief:
            _say_tables(audit)
    if not brief:
        _say_preferences(audit)
        if audit.llms is not None:
            say()
            say(("llms.txt", "bold"), f": {audit.llms.description}")
    if len(warnings):
        say()
        say_warnings(name, warnings)
    if audit.expectations or audit.doubts:
        say()
    say_doubts(audit.doubts, aside=False)
    if audit.missed or (audit.expectations and not audit.doubts):
        _say_misses(audit.missed)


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


def _say_misses(misses: tuple[Miss, ...]) -> None:
    if not misses:
        say(("All expectations are met.", "green"))
    for line in misses_in_words(misses):
        say((line, "bold red"))

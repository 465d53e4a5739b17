"""An audit as text: a plain summary, then the table by purpose, then all the rest."""

from collections import Counter

from .._base.octets import excerpt
from .._base.wording import listed
from .._catalog import PURPOSES
from .._core.llms import Llms
from .._jobs.audit import Audit, CrawlerVerdict
from .._jobs.gate import Miss
from .lint import summary
from .terminal import cite, say, say_warnings, styled, verdict_word

_BASES = {"named": "own group", "wildcard": "* group", "no-group": "no group", "no-file": "no file"}


def say_audit(name: str, audit: Audit, misses: list[Miss] | None, brief: bool) -> None:
    robots = audit.robots
    say((name, "bold"), f": {summary(robots)}")
    if robots.readable:  # A table of an outage would pass for the site's policy.
        by_purpose = {
            title: [row for row in audit.crawlers if row.crawler.purpose == purpose]
            for purpose, title in PURPOSES.items()
        }
        say()
        for title, rows in by_purpose.items():
            say(f"{title}: {_tally(rows, audit.path)}")
        if not brief:
            for title, rows in by_purpose.items():
                _say_table(title, rows, audit.path)
            say()
            say(("This is what the file asks. It does not show that a crawler obeys.", "dim"))
    if not brief:
        _say_preferences(audit)
        if audit.llms:
            say()
            say(("llms.txt", "bold"), f": {_llms_summary(audit.llms)}")
    if warnings := [one for one in robots.warnings if not brief or one.severity != "info"]:
        say()
        say_warnings(name, warnings)
    if misses is not None:
        say()
        _say_misses(misses)


def _tally(rows: list[CrawlerVerdict], path: str) -> str:
    levels = Counter(row.access for row in rows)
    text = f"{levels['blocked']} of {len(rows)} blocked"
    if levels["partial"]:
        text += f", {levels['partial']} kept out of some paths"
    if levels["unknown"]:
        text += f", {levels['unknown']} unknown"
    if (on_path := sum(not row.allowed for row in rows)) != levels["blocked"]:
        text += f"; {on_path} blocked from {excerpt(path, 60)}"
    return text


def _say_table(title: str, rows: list[CrawlerVerdict], path: str) -> None:
    say()
    say((f"{title:26}{excerpt(path, 8):9}{'Site':9}{'Follows':13}Deciding rule", "bold"))
    for row in rows:
        remarks = []
        if row.crawl_delay_seconds is not None:
            unread = ", which it does not read" if row.crawler.crawl_delay == "unsupported" else ""
            remarks.append(f"Crawl-delay {row.crawl_delay_seconds}{unread}")
        if row.crawler.may_ignore_own_group:
            remarks.append("may ignore robots.txt")
        say(
            f"  {row.crawler.token:24}",
            styled(verdict_word(row.allowed), 9),
            styled(row.access, 9),
            f"{_BASES.get(row.basis, row.group):12} ",
            excerpt(cite(row.rule), 70) if row.rule else "-",
            (f"  ({'; '.join(remarks)})" if remarks else "", "dim"),
        )


def _say_preferences(audit: Audit) -> None:
    if audit.preferences.statements:
        say()
        say(("Usage preferences", "bold"), " (they change no verdict)")
    for one in audit.preferences.statements:
        audience = f" for {listed(one.user_agents)}" if one.user_agents else ""
        say(
            f"  line {one.line}: {one.use}={one.value}{audience}",
            (f"  ({one.signal}: {one.standing})", "dim"),
        )
    for conflict in audit.preferences.conflicts:
        say(("  Contradiction: ", "yellow"), conflict.message)


def _llms_summary(llms: Llms) -> str:
    if llms.state != "ok":
        return llms.state
    links = sum(len(section.links) for section in llms.sections)
    return f"{excerpt(llms.title or 'no title')} (sections: {len(llms.sections)}, links: {links})"


def _say_misses(misses: list[Miss]) -> None:
    if not misses:
        say(("All expectations are met.", "green"))
    grouped: dict[tuple[str, str], list[str]] = {}
    for miss in misses:
        grouped.setdefault((miss.expectation, miss.found), []).append(miss.user_agent)
    for (expectation, found), names in grouped.items():
        say((f"Expected {expectation}", "bold red"), f", but found {found}: {', '.join(names)}")

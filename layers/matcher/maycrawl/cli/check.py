"""`maycrawl check`"""

import json
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Annotated

import typer

from .._base.errors import InvalidParameter
from .._base.values import Verdict
from .._base.wording import counted, listed, unknown
from .._core.agents import identify
from .._core.dialects import DIALECTS
from .._formats.json_reports import robots_json, tallies_json, verdict_json
from .._formats.room import Json
from .._formats.tables import write_checks
from .._jobs.bulk import UrlCheck, UrlChecker, user_agents_in
from .._jobs.causes import who
from .._jobs.check import doubts, refuse_crawler_as_url
from .._jobs.gate import Status, check_status
from .._lint.registry import Question
from .._robots import DEFAULT_USER_AGENT, Robots
from .._sites.pages import Pages
from .._sites.sources import label, load, page_in, refuse_stdin_twice
from .options import AllowPrivate, AsJson, Column, Sitemaps, Source, UrlFiles, chosen_format, format_option
from .terminal import cite, complain, say, say_warnings, styled, verdict_word, whole_output

_FORMATS = ("text", "json", "csv")
_MOST_LISTED = 100
"""Verdicts. A longer result is summed up."""


def check(
    source: Source,
    urls: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[URL]...", help="URLs or paths to test. The default is the page in SOURCE, or /."
        ),
    ] = None,
    user_agents: Annotated[
        list[str] | None,
        typer.Option(
            "--user-agent",
            "-a",
            metavar="WHO",
            help="A name, a purpose or a whole User-Agent header. The default is Googlebot.",
        ),
    ] = None,
    dialect: Annotated[
        str | None,
        typer.Option(metavar="NAME", help=f"{', '.join(DIALECTS)}. The default is the crawler's own."),
    ] = None,
    url_files: UrlFiles = None,
    column: Column = None,
    sitemaps: Sitemaps = False,
    only: Annotated[
        str | None, typer.Option(metavar="blocked|allowed", help="List these, however many, and no others.")
    ] = None,
    output: Annotated[str | None, format_option(*_FORMATS)] = None,
    as_json: AsJson = False,
    allow_private: AllowPrivate = False,
) -> Status:
    """Say whether crawlers may fetch each URL, and which line decides."""
    output = chosen_format(output, as_json, _FORMATS)
    refuse_stdin_twice(source, *url_files or [])
    if only not in (None, "blocked", "allowed"):
        raise InvalidParameter(unknown("verdict", only or "", ("blocked", "allowed")))
    names = user_agents_in(user_agents or [DEFAULT_USER_AGENT])
    for name in names:
        identify(name, dialect)
    typed = urls or ([] if url_files or sitemaps else [page_in(source) or "/"])
    refuse_crawler_as_url(typed)

    robots = load(source, allow_private)
    checker = UrlChecker(robots, names, dialect)
    pages = Pages(url_files or [], column, [robots] if sitemaps and robots.readable else [], allow_private)
    tested = chain(typed, checker.governed(pages))
    checks = (one for one in checker.check(tested) if only in (None, verdict_word(one.allowed)))
    question = Question(tuple(typed), tuple(names))
    if output == "json":
        _say_json(robots, checker, checks, pages, question, dialect)
    elif output == "csv":
        robots.require_readable()  # A row has no place to say that its verdict is an outage's.
        with whole_output(is_csv=True) as out:
            write_checks(checker, tested, None if only is None else only == "allowed", out)
    else:
        _say_text(robots, checker, tested, checks if only else None, dialect)
    if output != "json":
        say_warnings(label(source, robots), doubts(robots, question), aside=True)
    _say_left_out(checker, pages)
    return check_status(robots, checker, bool(pages.gaps))


def _say_json(
    robots: Robots,
    checker: UrlChecker,
    checks: Iterable[UrlCheck],
    pages: Pages,
    question: Question,
    dialect: str | None,
) -> None:
    """The checks are written as they come, since a long list would not fit in memory."""
    first = None
    with whole_output() as out:
        out.write('{\n  "checks": [')
        for one in checks:
            out.write(",\n    " if first else "\n    ")
            out.write(json.dumps(verdict_json(robots.check(one.url, one.user_agent, dialect))))
            first = first or one
        url, name = first[:2] if first else (None, checker.user_agents[0])
        rest: Json = robots_json(robots, url, name, dialect, question=question) | {
            "allowed": checker.all_allowed and checker.checked > 0 and not pages.gaps,
            "checked": checker.checked,
            "summary": list(tallies_json(checker)),
            "other_origins": checker.other_origins,
            "unread_sitemaps": pages.gaps,
        }
        out.write(f"\n  ],{json.dumps(rest, indent=2).removeprefix('{')}\n")


def _say_text(
    robots: Robots,
    checker: UrlChecker,
    urls: Iterator[str],
    chosen: Iterable[UrlCheck] | None,
    dialect: str | None,
) -> None:
    if chosen is None:
        first = list(islice(urls, _MOST_LISTED + 1))
        if len(first) * len(checker.user_agents) > _MOST_LISTED:
            for url in chain(first, urls):
                checker.count(url)
            return _say_summary(checker)
        chosen = checker.check(first)
    for one in chosen:
        _say_verdict(robots.check(one.url, one.user_agent, dialect))
    for tally in checker.summary() if checker.checked > 1 else ():
        say(f"{tally.blocked:,} of {checker.checked:,} blocked for {listed(tally.user_agents)}.", aside=True)
    return None


def _say_summary(checker: UrlChecker) -> None:
    for tally in checker.summary():
        crawlers = (
            listed(tally.user_agents) if len(tally.user_agents) <= 4 else "; ".join(who(tally.user_agents))
        )
        say((f"{tally.blocked:,} of {checker.checked:,} blocked", "bold"), f" for {crawlers}")
        for block in tally.blocks:
            cause = cite(block.rule) if block.rule else "robots.txt is unreachable"
            say(f"  {block.count:>7,}  {cause}", (f"  such as {block.examples[0]}", "dim"))
    if not checker.all_allowed:
        say("--only blocked or --format csv lists them.", aside=True)


def _say_left_out(checker: UrlChecker, pages: Pages) -> None:
    if checker.other_origins:
        sites = listed([f"{site} ({count:,})" for site, count in checker.other_origins.most_common()], 5, 100)
        total = counted(checker.other_origins.total(), "URL")
        complain(f"Not checked: {total} on another origin, which this file does not govern: {sites}.")
    for gap in pages.gaps:
        complain(gap)


def _say_verdict(verdict: Verdict) -> None:
    group = f"; group {verdict.group}" if verdict.group else ""
    others = "".join(
        f"; {verdict_word(other.allowed)} in {other.dialect}"
        for other in verdict.disagreements
        if DIALECTS[other.dialect].is_real
    )
    say(
        styled(verdict_word(verdict.allowed)),
        f"  {verdict.url}  {verdict.cause}",
        (f"  ({verdict.user_agent}{group}{others})", "dim"),
    )

"""`maycrawl check`"""

from collections.abc import Iterable, Iterator
from typing import Annotated, NamedTuple

import typer

import maycrawl
from maycrawl import InvalidParameter, Status, UrlCheck, Verdict

from .._base.values import DEFAULT_USER_AGENT
from .._base.wording import counted, listed, unknown
from .options import (
    SOURCE_HELP,
    AllowPrivate,
    AsJson,
    Column,
    Sitemaps,
    UrlFiles,
    Writers,
    chosen_writer,
    format_option,
    refuse_stdin_twice,
)
from .terminal import (
    MOST_LISTED,
    cite,
    complain,
    name_of,
    say,
    say_doubts,
    say_notes,
    say_warnings,
    styled,
    verdict_word,
    whole_output,
)


class _Shown(NamedTuple):
    source: str
    result: "maycrawl.Check"
    only: bool | None
    """The one verdict that is to be listed."""

    def chosen(self) -> Iterator[UrlCheck]:
        return (one for one in self.result if self.only in (None, one.allowed))


def _text(shown: _Shown) -> None:
    result = shown.result
    if shown.only is None and result.checked * len(result.user_agents) > MOST_LISTED:
        _say_summary(result)
    else:
        for one in shown.chosen():
            _say_verdict(result.explained(one))
            for use, permitted, where in result.statements(one) if result.use else ():
                if use == result.use and not permitted:
                    say(f"  {use} is refused by {where}")
        for tally in result.summary if result.checked > 1 else ():
            say(
                f"{tally.blocked:,} of {result.checked:,} blocked for {listed(tally.user_agents)}.",
                aside=True,
            )
    if result.use:
        say(f"{result.refused:,} of {result.checked:,} refuse {result.use}.", aside=True)
    say_warnings(name_of(shown.source, result.robots), result.warnings, aside=True)


def _json(shown: _Shown) -> None:
    from .._jobs.check.document import write_checks_json  # A plain check does not wait for other formats.

    with whole_output() as out:
        write_checks_json(shown.result, shown.chosen(), out)


def _csv(shown: _Shown) -> None:
    from .._jobs.check.table import write_checks

    result = shown.result
    result.robots.require_readable()  # Rows of an outage's verdicts would pass for the site's policy.
    with whole_output(is_csv=True) as out:
        write_checks(result, shown.only, out)
    say_warnings(name_of(shown.source, result.robots), result.warnings, aside=True)


_WRITERS: Writers[_Shown] = {"text": _text, "json": _json, "csv": _csv}


def check(
    source: Annotated[
        str | None,
        typer.Argument(
            metavar="[SOURCE]", help=f"{SOURCE_HELP} Without one, each of --urls is judged by its own site."
        ),
    ] = None,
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
        typer.Option(
            metavar="NAME",
            help=f"How to read the file: {', '.join(maycrawl.dialects())}. By default, as the crawler does.",
        ),
    ] = None,
    url_files: UrlFiles = None,
    column: Column = None,
    sitemaps: Sitemaps = False,
    use: Annotated[
        str | None,
        typer.Option("--use", metavar="USE", help="Also fail where ai-train, ai-input or search is refused."),
    ] = None,
    only: Annotated[
        str | None, typer.Option(metavar="blocked|allowed", help="List these, however many, and no others.")
    ] = None,
    output: Annotated[str | None, format_option(*_WRITERS)] = None,
    as_json: AsJson = False,
    allow_private: AllowPrivate = False,
) -> Status:
    """Say whether crawlers may fetch each URL, and which line decides."""
    write = chosen_writer(output, as_json, _WRITERS)
    refuse_stdin_twice(source, *url_files or [])
    if only not in (None, "blocked", "allowed"):
        raise InvalidParameter(unknown("verdict", only or "", ("blocked", "allowed")))
    verdict, names = None if only is None else only == "allowed", user_agents or DEFAULT_USER_AGENT
    if source is None:
        from . import check_sites  # A check of one file should not wait for its imports.

        if not url_files or sitemaps or dialect:
            raise InvalidParameter(
                "Name a file or a site. Without one, give --urls, and no --sitemaps or --dialect."
            )
        found = maycrawl.check_sites(
            maycrawl.load_urls(url_files, column), names, use=use, allow_private=allow_private
        )
        chosen_writer(output, as_json, check_sites.WRITERS)(check_sites.Shown(found, verdict))
        say_notes(found.notes)
        say_doubts(found.doubts)
        return found.status
    robots = maycrawl.load(source, allow_private)
    typed = urls or ([] if url_files or sitemaps else [maycrawl.page_in(source) or "/"])
    pages: Iterable[str] = ()
    if url_files or sitemaps:
        mapped = [robots] if sitemaps and robots.readable else []
        pages = maycrawl.load_urls(url_files or [], column, sitemaps_of=mapped, allow_private=allow_private)
    result = maycrawl.check(robots, pages, names, dialect, by_path=typed, use=use)
    write(_Shown(source, result, verdict))
    if result.other_origins:
        sites = listed([f"{site} ({count:,})" for site, count in result.other_origins.items()], 5, 100)
        total = counted(sum(result.other_origins.values()), "URL")
        complain(f"Not checked: {total} on another origin, which this file does not govern: {sites}.")
    say_notes(result.notes)
    say_doubts(result.doubts)
    return result.status


def _say_summary(result: "maycrawl.Check") -> None:
    for tally in result.summary:
        crawlers = listed(tally.user_agents) if len(tally.user_agents) <= 4 else "; ".join(tally.who)
        say((f"{tally.blocked:,} of {result.checked:,} blocked", "bold"), f" for {crawlers}")
        for block in tally.blocks:
            cause = cite(block.rule) if block.rule else "robots.txt is unreachable"
            say(f"  {block.count:>7,}  {cause}", (f"  such as {block.examples[0]}", "dim"))
    if any(tally.blocked for tally in result.summary):
        say("--only blocked or --format csv lists them.", aside=True)


def _say_verdict(verdict: Verdict) -> None:
    group = f"; group {verdict.group}" if verdict.group else ""
    others = "".join(
        f"; {verdict_word(other.allowed)} in {other.dialect}"
        for other in verdict.disagreements
        if maycrawl.dialects()[other.dialect].is_real
    )
    say(
        styled(verdict_word(verdict.allowed)),
        f"  {verdict.url}  {verdict.cause}",
        (f"  ({verdict.user_agent}{group}{others})", "dim"),
    )

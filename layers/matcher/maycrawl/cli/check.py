"""`maycrawl check`"""

from collections.abc import Iterable
from typing import Annotated, NamedTuple

import typer

import maycrawl
from maycrawl import Check, InvalidParameter, Permission, Status

from .._base.values import DEFAULT_USER_AGENT
from .._base.wording import listed, unknown
from .._io.sources import label, page_in
from .._jobs.check.result import permissions
from .formats import AsJson, Writers, chosen_writer, format_option, verbose_option
from .options import SOURCE_HELP, AllowPrivate, Column, Sitemaps, Texts, UrlFiles, option, refuse_stdin_twice
from .terminal import (
    MOST_LISTED,
    cite,
    say,
    say_doubts,
    say_hint,
    say_notes,
    say_warnings,
    styled,
    verdict_word,
    whole_output,
)


class _Shown(NamedTuple):
    source: str
    result: Check
    only: bool | None
    """The one verdict that is to be listed."""
    is_verbose: bool


def _text(shown: _Shown) -> None:
    result = shown.result
    is_short = result.checked * len(result.user_agents) <= MOST_LISTED
    is_listed = is_short or shown.is_verbose or shown.only is not None
    if is_listed:
        for one in permissions(result, shown.only):
            _say_permission(result, one)
        for tally in result.summary if result.checked > 1 else ():
            say(
                f"{tally.blocked:,} of {result.checked:,} blocked for {listed(tally.user_agents)}.",
                aside=True,
            )
    else:
        _say_summary(result)
    if result.unanswered and not result.robots:
        say(
            f"{result.unanswered:,} of {result.checked:,} have no file to go by, and count as blocked.",
            aside=is_listed,
        )
    if result.use:
        say(f"{result.refused:,} of {result.checked:,} refuse {result.use}.", aside=is_listed)
    say_warnings(label(shown.source, result.robots), result.warnings, aside=True)


def _json(shown: _Shown) -> None:
    from .._jobs.check.document import write_check_json  # A plain check does not wait for other formats.

    with whole_output() as out:
        write_check_json(shown.result, shown.only, out)


def _csv(shown: _Shown) -> None:
    from .._jobs.check.table import write_check_csv

    with whole_output(is_csv=True) as out:
        write_check_csv(shown.result, shown.only, out)
    say_warnings(label(shown.source, shown.result.robots), shown.result.warnings, aside=True)


_WRITERS: Writers[_Shown] = {"text": _text, "json": _json, "csv": _csv}
_SOURCE = f"{SOURCE_HELP} Without one, each of --urls is judged by its own site."
_URLS = "URLs or paths to test. The default is the page in SOURCE, or /."
_WHO = "A name, a purpose or a whole User-Agent header. The default is Googlebot."
_DIALECT = f"How to read the file: {', '.join(maycrawl.dialects())}. By default, as the crawler does."


def check(
    source: Annotated[str | None, typer.Argument(metavar="[SOURCE]", help=_SOURCE)] = None,
    urls: Annotated[Texts, typer.Argument(metavar="[URL]...", help=_URLS)] = None,
    user_agents: Annotated[Texts, option("WHO", _WHO, "--user-agent", "-a")] = None,
    dialect: Annotated[str | None, option("NAME", _DIALECT)] = None,
    url_files: UrlFiles = None,
    column: Column = None,
    sitemaps: Sitemaps = False,
    use: Annotated[
        str | None, option("USE", "Also fail where ai-train, ai-input or search is refused.", "--use")
    ] = None,
    only: Annotated[str | None, option("blocked|allowed", "List these, however many, and no others.")] = None,
    verbose: Annotated[bool, verbose_option("every verdict, however many")] = False,
    output: Annotated[str | None, format_option(*_WRITERS)] = None,
    as_json: AsJson = False,
    allow_private: AllowPrivate = False,
) -> Status:
    """Say whether crawlers may fetch each URL, and which line decides."""
    write = chosen_writer(output, as_json, _WRITERS)
    refuse_stdin_twice(source, *url_files or [])
    if only not in (None, "blocked", "allowed"):
        raise InvalidParameter(unknown("verdict", only or "", ("blocked", "allowed")))
    names = user_agents or DEFAULT_USER_AGENT
    if source is not None:
        robots = maycrawl.load(source, allow_private)
        typed = urls or ([] if url_files or sitemaps else [page_in(source) or "/"])
        pages: Iterable[str] = ()
        if url_files or sitemaps:
            mapped = [robots] if sitemaps and robots.readable else []
            pages = maycrawl.load_urls(
                url_files or [], column, sitemaps_of=mapped, allow_private=allow_private
            )
        result = maycrawl.check(robots, pages, names, dialect, by_path=typed, use=use)
        if result.use == "ai-train" or write is not _text:  # The other formats give each row's uses.
            result = maycrawl.with_tdmrep(result, allow_private=allow_private)
    elif url_files and not (sitemaps or dialect):
        pages = maycrawl.load_urls(url_files, column)
        result = maycrawl.check_sites(pages, names, use=use, allow_private=allow_private)
    else:
        raise InvalidParameter(
            "Name a file or a site. Without one, give --urls, and no --sitemaps or --dialect."
        )
    write(_Shown(source or "", result, None if only is None else only == "allowed", verbose))
    say_notes(result.notes)
    say_doubts(result.doubts)
    return result.status


def _say_summary(result: Check) -> None:
    for tally in result.summary:
        crawlers = listed(tally.user_agents) if len(tally.user_agents) <= 4 else "; ".join(tally.who)
        say((f"{tally.blocked:,} of {result.checked:,} blocked", "bold"), f" for {crawlers}")
        for block in tally.blocks if result.robots else ():  # Many sites have too many lines to list.
            cause = cite(block.rule) if block.rule else "robots.txt is unreachable"
            say(f"  {block.count:>7,}  {cause}", (f"  such as {block.examples[0]}", "dim"))
    if result.refused or any(tally.blocked for tally in result.summary):
        say_hint("--only blocked or --format csv lists them.")


def _say_permission(result: Check, one: Permission) -> None:
    word, url, about = verdict_word(one.allowed), one.url, [one.user_agent]
    if (verdict := result.explained(one)) is not None:
        url, why = verdict.url, verdict.cause
        others = (other for other in verdict.disagreements if maycrawl.dialects()[other.dialect].is_real)
        about += [f"group {verdict.group}"] if verdict.group else []
        about += (f"{verdict_word(other.allowed)} in {other.dialect}" for other in others)
    elif one.allowed or one.state == "ok":
        why = cite(one.rule) if one.state == "ok" else f"robots.txt is {one.state}"
    else:
        word, why = "unknown", f"{one.state}: stay out for now"
    say(styled(word), f"  {url}  {why}", (f"  ({'; '.join(about)})", "dim"))
    for use, permitted, where in one.statements:
        if not permitted and (use == result.use or not (result.use or result.robots)):
            say(f"  {use} is refused by {where}")

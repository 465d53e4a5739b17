"""`maycrawl diff`"""

from typing import Annotated

import typer

import maycrawl
from maycrawl import Diff, Status

from .._jobs.diff.text import diff_lines, diff_markdown
from .formats import AsJson, Writers, chosen_writer, format_option, verbose_option
from .options import SOURCE_HELP, AllowPrivate, Column, Sitemaps, Texts, UrlFiles, option, refuse_stdin_twice
from .terminal import say, say_doubts, say_lines, say_result


def _text(result: Diff) -> None:
    say_lines(diff_lines(result))


def _verbose_text(result: Diff) -> None:
    say_lines(diff_lines(result, pages_listed=None))


def _json(result: Diff) -> None:
    say_result(result)
    say_doubts(result.doubts)


def _markdown(result: Diff) -> None:
    for line in diff_markdown(result):
        say(line)
    say_doubts(result.doubts)


_WRITERS: Writers[Diff] = {"text": _text, "json": _json, "markdown": _markdown}


def diff(
    old: Annotated[str, typer.Argument(metavar="OLD", help=SOURCE_HELP)],
    new: Annotated[str, typer.Argument(metavar="NEW", help=SOURCE_HELP)],
    dialect: Annotated[
        str | None,
        option("NAME", "How to read the files: rfc9309, google or yandex. By default, as each crawler does."),
    ] = None,
    url_files: UrlFiles = None,
    column: Column = None,
    sitemaps: Sitemaps = False,
    fail_on: Annotated[
        Texts, option("KIND", "Also fail on a change of sitemap, delay, preference, setting, or any.")
    ] = None,
    verbose: Annotated[bool, verbose_option("every page that opens or closes, however many")] = False,
    output: Annotated[str | None, format_option(*_WRITERS)] = None,
    as_json: AsJson = False,
    allow_private: AllowPrivate = False,
) -> Status:
    """Show what becomes blocked or allowed, for whom, over all paths."""
    write = chosen_writer(output, as_json, {**_WRITERS, "text": _verbose_text if verbose else _text})
    refuse_stdin_twice(old, new, *url_files or [])
    before, after = maycrawl.load(old, allow_private), maycrawl.load(new, allow_private)
    pages = None
    if url_files or sitemaps:
        mapped = [before, after] if sitemaps else []
        pages = maycrawl.load_urls(url_files or [], column, sitemaps_of=mapped, allow_private=allow_private)
    result = maycrawl.diff(before, after, dialect, urls=pages, fail_on=fail_on or ())
    write(result)
    return result.status

"""`maycrawl crawlers`"""

from typing import Annotated

import typer

import maycrawl
from maycrawl import CrawlerList, Status

from .._jobs.crawlers.writers import crawler_rows, write_crawlers
from .formats import AsJson, Writers, chosen_writer, format_option
from .options import Texts, option
from .terminal import say, say_result, say_table, whole_output

_SHOWN = ("name", "operator", "purpose", "status", "kind", "compliance")


def _text(found: CrawlerList) -> None:
    if rows := [[row[column] for column in _SHOWN] for row in crawler_rows(found)]:
        say_table([column.capitalize() for column in _SHOWN], rows)
    elif found.other_names is None:
        say("No confirmed crawler matches. --include-unconfirmed looks among the other names too.")
    else:
        say("No name matches.")


def _csv(found: CrawlerList) -> None:
    with whole_output(is_csv=True) as out:
        write_crawlers(found, out)


_WRITERS: Writers[CrawlerList] = {"text": _text, "json": say_result, "csv": _csv}


def crawlers(
    words: Annotated[
        Texts, typer.Argument(metavar="[WORD...]", help="A purpose, or part of a name or operator.")
    ] = None,
    purpose: Annotated[Texts, option("PURPOSE", "Such as ai-training or search.", "--purpose")] = None,
    operator: Annotated[Texts, option("NAME", "Such as OpenAI.")] = None,
    compliance: Annotated[
        Texts, option("honours|may-ignore|ignores|unstated", "What its operator says of robots.txt.")
    ] = None,
    include_unconfirmed: Annotated[
        bool, typer.Option("--include-unconfirmed", help="Also list the names that no operator confirms.")
    ] = False,
    output: Annotated[str | None, format_option(*_WRITERS)] = None,
    as_json: AsJson = False,
) -> Status:
    """List the crawlers that maycrawl knows, with their operators and purposes."""
    write = chosen_writer(output, as_json, _WRITERS)
    found = maycrawl.list_crawlers(
        words or [],
        purpose=purpose or [],
        operator=operator or [],
        compliance=compliance or [],
        include_unconfirmed=include_unconfirmed,
    )
    write(found)
    return found.status

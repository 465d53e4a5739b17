"""`maycrawl check`"""

from typing import Annotated

import typer

from .._base.errors import InvalidParameter
from .._base.octets import is_utf16
from .._base.values import Verdict
from .._core.agents import identify
from .._core.dialects import DIALECTS
from .._formats.json_reports import robots_json, verdict_json
from .._jobs.check import doubts
from .._jobs.gate import check_status
from .._robots import DEFAULT_USER_AGENT
from .._sites.sources import label, load, read_bytes, refuse_stdin_twice
from .options import AllowPrivate, AsJson, Source
from .terminal import say, say_json, say_warnings, styled, verdict_word


def check(
    source: Source,
    urls: Annotated[
        list[str] | None, typer.Argument(metavar="[URL]...", help="URLs or paths to test. The default is /.")
    ] = None,
    user_agent: Annotated[
        str, typer.Option("--user-agent", "-a", metavar="NAME", help="A name or a whole User-Agent header.")
    ] = DEFAULT_USER_AGENT,
    dialect: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="rfc9309, google or allow-first. The default is the crawler's own."
        ),
    ] = None,
    url_file: Annotated[
        str | None,
        typer.Option("--urls", metavar="FILE", help="More URLs, one a line; - for standard input."),
    ] = None,
    as_json: AsJson = False,
    allow_private: AllowPrivate = False,
) -> None:
    """Say whether a crawler may fetch each URL, and which line decides."""
    refuse_stdin_twice(source, url_file)
    identify(user_agent, dialect)
    tested = [*(urls or []), *(_read_urls(url_file) if url_file else [])] or ["/"]
    robots = load(source, allow_private)
    verdicts = [robots.check(url, user_agent, dialect) for url in tested]
    if as_json:
        report = robots_json(robots, tested[0], user_agent, dialect)
        everything_allowed = all(verdict.allowed for verdict in verdicts)
        say_json(report | {"allowed": everything_allowed, "checks": list(map(verdict_json, verdicts))})
    else:
        for verdict in verdicts:
            _say_verdict(verdict)
        if len(verdicts) > 1:
            blocked = sum(not verdict.allowed for verdict in verdicts)
            say(f"{blocked:,} of {len(verdicts):,} blocked for {verdicts[0].user_agent}.", aside=True)
        say_warnings(label(source, robots), doubts(robots, tested), aside=True)
    raise typer.Exit(check_status(robots, verdicts))


def _read_urls(file: str) -> list[str]:
    data = read_bytes(file)
    try:
        if is_utf16(data):
            raise ValueError
        lines = [line.decode("utf-8-sig").strip().strip('"') for line in data.splitlines()]
    except ValueError:
        raise InvalidParameter(f"{file} is not UTF-8 text. Save the list as UTF-8, one URL a line.") from None
    # An empty list must not pass a CI gate as "all allowed".
    if urls := [line for line in lines if line and not line.startswith("#")]:
        return urls
    raise InvalidParameter(f"{file} holds no URL.")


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

"""`maycrawl check` with no source: how the answers for URLs on many sites are printed."""

from collections.abc import Iterator
from typing import NamedTuple

from maycrawl import Permission, SitesCheck

from .._jobs.client.document import write_permissions, write_sites_check_json
from .options import Writers
from .terminal import MOST_LISTED, cite, say, styled, verdict_word, whole_output


class Shown(NamedTuple):
    result: SitesCheck
    only: bool | None
    """The one verdict that is to be listed."""

    def chosen(self) -> Iterator[Permission]:
        return (one for one in self.result if self.only in (None, one.allowed))


def _text(shown: Shown) -> None:
    result = shown.result
    is_listed = shown.only is not None or result.checked * len(result.blocked) <= MOST_LISTED
    for one in shown.chosen() if is_listed else ():
        if one.allowed or one.state == "ok":
            why = cite(one.rule) if one.state == "ok" else f"robots.txt is {one.state}"
            say(styled(verdict_word(one.allowed)), f"  {one.url}  {why}", (f"  ({one.user_agent})", "dim"))
        else:
            say(
                styled("unknown"),
                f"  {one.url}  {one.state}: stay out for now",
                (f"  ({one.user_agent})", "dim"),
            )
        for use, permitted, where in one.statements:
            if not permitted and result.use in (None, use):
                say(f"  {use} is refused by {where}")
    for name, count in result.blocked.items():
        say(f"{count:,} of {result.checked:,} blocked for {name}.", aside=is_listed)
    if result.unanswered:
        say(f"{result.unanswered:,} of {result.checked:,} have no file to go by.", aside=is_listed)
    if result.use:
        say(f"{result.refused:,} of {result.checked:,} refuse {result.use}.", aside=is_listed)
    if not is_listed:
        say("--format csv lists them.", aside=True)


def _json(shown: Shown) -> None:
    with whole_output() as out:
        write_sites_check_json(shown.result, shown.chosen(), out)


def _csv(shown: Shown) -> None:
    with whole_output(is_csv=True) as out:
        write_permissions(shown.chosen(), out)


WRITERS: Writers[Shown] = {"text": _text, "json": _json, "csv": _csv}

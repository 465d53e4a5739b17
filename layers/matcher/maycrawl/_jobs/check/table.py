"""Checked URLs as CSV."""

import csv
from functools import lru_cache
from types import SimpleNamespace
from typing import IO

from ..._base.escaping import cell, doubts_text
from ..._base.values import Rule
from .bulk import UrlCheck
from .job import Check, Verdicts


def write_checks(check: Check, only: bool | None, out: IO[str]) -> None:
    """Most URLs get the same answers, so the rest of their rows is written out once."""
    as_line = csv.writer(SimpleNamespace(write=str)).writerow  # It returns what `write` does.
    # The column is there only when it has something to say, so that a sure result keeps its five.
    doubts = [cell(doubts_text(check.doubts))] if check.doubts else []

    @lru_cache(maxsize=1024)
    def row_ends(verdicts: Verdicts, stated: tuple[str, ...]) -> list[str]:
        return [
            as_line(
                ("", cell(name), str(allowed).lower(), *_cited(rule), *stated[place : place + 1], *doubts)
            )
            for place, (name, allowed, rule) in enumerate(verdicts)
            if only in (None, allowed)
        ]

    out.write(
        as_line(
            (
                "url",
                "user_agent",
                "allowed",
                "line",
                "rule",
                *filter(None, [check.use]),
                *["doubts"] * len(doubts),
            )
        )
    )
    for url, verdicts in check.by_url():
        start = as_line([cell(url)]).removesuffix("\r\n")
        stated = tuple(check.uses(UrlCheck(url, *one))[check.use] for one in verdicts) if check.use else ()
        out.write("".join([start + end for end in row_ends(verdicts, stated)]))


def _cited(rule: Rule | None) -> tuple[object, str]:
    return (rule.line, cell(str(rule))) if rule else ("", "")

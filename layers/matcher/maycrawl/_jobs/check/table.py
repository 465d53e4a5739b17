"""A check as CSV."""

import csv
from collections.abc import Iterator
from functools import lru_cache
from types import SimpleNamespace
from typing import IO

from ..._base.escaping import cell, doubts_text
from ..._core.uses import USES
from ..client.panel import Ruling
from ..client.result import Permission
from .result import Check, rulings

_COLUMNS = ("url", "user_agent", "allowed", "line", "rule", "state", *USES.values(), "doubts")


def write_check_csv(check: Check, only: bool | None, out: IO[str]) -> None:
    """Most URLs get the same answers, so the rest of their rows is written out once."""
    as_line = csv.writer(SimpleNamespace(write=str)).writerow  # It returns what `write` does.

    def cells(one: Permission) -> Iterator[str]:
        yield from ("", one.user_agent, str(one.allowed).lower())
        yield from (str(one.rule.line), str(one.rule)) if one.rule else ("", "")
        yield from (one.state, *one.uses.values())
        yield doubts_text(dict.fromkeys((*one.doubts, *check._shared_doubts)))

    @lru_cache(maxsize=1024)
    def row_ends(ruling: Ruling) -> list[str]:
        return [
            as_line(map(cell, cells(one))) for one in ruling.on("", check.use) if only in (None, bool(one))
        ]

    out.write(as_line(_COLUMNS))
    for url, ruling in rulings(check):
        start = as_line([cell(url)]).removesuffix("\r\n")
        out.write("".join([start + end for end in row_ends(ruling)]))

"""The catalog as JSON, as CSV and as rows of a table."""

import csv
from collections.abc import Iterator
from typing import IO

from ..._base.escaping import cell
from ..._base.plain import flat
from ..._base.size_limit import Json
from .result import CrawlerList

COLUMNS = ("name", "operator", "purpose", "status", "kind", "compliance", "note", "source_url", "checked")


def crawlers_json(found: CrawlerList) -> Json:
    """Without the other names, it has the shape of `GET /v1/crawlers`."""
    others = {} if found.other_names is None else {"other_names": list(map(flat, found.other_names))}
    return {"crawlers": list(map(flat, found.crawlers))} | others


def crawler_rows(found: CrawlerList) -> Iterator[dict[str, str]]:
    entries = [flat(one) | {"name": one.token, "status": "confirmed"} for one in found.crawlers]
    entries += [flat(one) | {"purpose": one.likely_purpose} for one in found.other_names or ()]
    return ({column: entry.get(column) or "" for column in COLUMNS} for entry in entries)


def write_crawlers(found: CrawlerList, out: IO[str]) -> None:
    csv.writer(out).writerows([COLUMNS, *(map(cell, row.values()) for row in crawler_rows(found))])

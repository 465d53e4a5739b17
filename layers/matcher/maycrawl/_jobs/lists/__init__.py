"""Lists of URLs and of sites, as people have them. functions/api/web/page/urls has a twin."""

from collections.abc import Iterator

from ..._base.errors import InvalidParameter
from ..._base.wording import quoted
from ..cells import is_site_cell, url_fault
from .packing import unpacked
from .sitemaps import Entry, entries, is_xml
from .tables import column_of

MAX_LIST_BYTES = 100 * 1024 * 1024
MAX_SITES = 10_000


def read_urls(data: bytes, name: str = "The list", column: str | None = None) -> Iterator[str]:
    """The pages in a list, a CSV or TSV export, a sitemap or a feed, gzipped or not."""
    count = 0
    for entry in read_entries(data, name, column):
        if entry.is_sitemap:
            raise InvalidParameter(
                f"{name} is an index of sitemaps and names no page. Give the sitemaps themselves, "
                "or use --sitemaps."
            )
        count += 1
        yield entry.url
    if not count:  # An empty list must not pass a gate as "all allowed".
        raise InvalidParameter(f"{name} holds no URL.")


def read_entries(data: bytes, name: str, column: str | None = None) -> Iterator[Entry]:
    data = unpacked(data, name)
    found = (
        entries(data, name)
        if is_xml(data)
        else (Entry(line, cell) for line, cell in column_of(data, name, column, _is_url_cell))
    )
    for entry in found:
        if fault := url_fault(entry.url):
            raise InvalidParameter(f"{name}, line {entry.line}: {quoted(entry.url)} {fault}")
        yield entry


def read_sites(data: bytes, name: str = "The list", column: str | None = None) -> list[str]:
    """A cell that is no site stays, so that its row can name the cause."""
    data = unpacked(data, name)
    if is_xml(data):
        raise InvalidParameter(f"{name} is XML or HTML, not a list of sites.")
    sites = []
    for _, cell in column_of(data, name, column, is_site_cell):
        sites.append(cell)
        if len(sites) > MAX_SITES:
            raise InvalidParameter(f"{name} has over {MAX_SITES:,} sites. Split it.")
    if not any(map(is_site_cell, sites)):
        raise InvalidParameter(f"{name} holds no site.")
    return sites


def _is_url_cell(cell: str) -> bool:
    return (cell.startswith("/") or is_site_cell(cell)) and not url_fault(cell)

"""Telling a file from a site, and reading either."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import BufferedReader

from .._base.addresses import page_of
from .._base.errors import InvalidParameter
from .._base.octets import excerpt
from .._base.paths import first_part
from .._base.wording import quoted
from .._jobs.audit import Audit, audit
from .._jobs.cells import is_site_cell
from .._jobs.lists import MAX_LIST_BYTES, read_sites, read_urls
from .._robots import Robots, parse
from .site import audit_site, fetch

MAX_INPUT_BYTES = 32 * 1024 * 1024


def is_site(source: str) -> bool:
    """What looks like a path is never sent to DNS, even when no such file exists."""
    if "://" in source:
        return True
    if source == "-" or os.path.lexists(source):
        return False
    first = source.strip().partition("/")[0].lower()
    is_host = "." in first.strip(".") or ":" in first or first == "localhost"
    return is_host and not (
        "\\" in source or first.startswith((".", "~")) or first_part(first, True) == "file"
    )


@contextmanager
def opened(source: str) -> Iterator[BufferedReader]:
    try:
        with open(0 if source == "-" else source, "rb", closefd=source != "-") as file:
            yield file
    except OSError as error:
        name = "standard input" if source == "-" else excerpt(source)
        raise InvalidParameter(f"Cannot read {name}: {error.strerror}.") from None


def read_bytes(source: str, limit: int = MAX_INPUT_BYTES) -> bytes:
    with opened(source) as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise InvalidParameter(f"{excerpt(source)} is over {limit >> 20} MiB, which is the limit.")
    return data


def is_new_file(source: str) -> bool:
    """Only "no such file" counts. One in a folder that we may not read can well exist."""
    try:
        os.stat(source)
    except OSError as error:
        return isinstance(error, FileNotFoundError)
    return False


def urls_in(files: Iterable[str], column: str | None) -> Iterator[str]:
    for file in files:
        yield from read_urls(read_bytes(file, MAX_LIST_BYTES), label(file), column)


def sites_in(files: Iterable[str], column: str | None) -> list[str]:
    return [site for file in files for site in read_sites(read_bytes(file), label(file), column)]


def page_in(source: str) -> str | None:
    """The path, where a site is given by the address of one of its pages."""
    return page_of(source) if is_site(source) else None


def load(source: str, allow_private: bool) -> Robots:
    return fetch(source, allow_private=allow_private) if is_site(source) else parse(read_bytes(source))


def refuse_stdin_twice(*sources: str | None) -> None:
    if sources.count("-") > 1:
        raise InvalidParameter("Standard input can be read only once.")


def label(source: str, robots: Robots | None = None) -> str:
    return robots.source.url if robots and robots.source else "<stdin>" if source == "-" else source


def audit_source(source: str, path: str | None, allow_private: bool, is_listed: bool = False) -> Audit:
    """What stands in a list of sites is never read as a file."""
    if is_listed and not is_site_cell(source) and ":" not in source:
        raise InvalidParameter(
            f"{quoted(source)} is no site address." if source else "The row names no site."
        )
    if is_listed or is_site(source):
        return audit_site(source, path or page_of(source) or "/", allow_private=allow_private)
    return audit(read_bytes(source), path or "/")

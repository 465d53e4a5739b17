"""Telling a file from a site, and reading either."""

import os
import sys
from pathlib import Path

from .._base.errors import InvalidParameter
from .._base.octets import excerpt
from .._jobs.audit import Audit, audit
from .._robots import Robots, parse
from .site import audit_site, fetch

MAX_INPUT_BYTES = 32 * 1024 * 1024


def is_site(source: str) -> bool:
    """What looks like a path is never sent to DNS, even when no such file exists."""
    if "://" in source:
        return True
    if source == "-" or os.path.exists(source):
        return False
    first = source.strip().partition("/")[0].lower()
    is_host = "." in first.strip(".") or ":" in first or first == "localhost"
    return is_host and not ("\\" in source or first.startswith((".", "~")) or first.endswith(".txt"))


def read_bytes(source: str) -> bytes:
    try:
        with open(sys.stdin.fileno() if source == "-" else Path(source), "rb", closefd=source != "-") as file:
            data = file.read(MAX_INPUT_BYTES + 1)
    except OSError as error:
        raise InvalidParameter(f"Cannot read {excerpt(source)}: {error.strerror}.") from None
    if len(data) > MAX_INPUT_BYTES:
        raise InvalidParameter(f"{excerpt(source)} is over 32 MiB. Crawlers read only the first 500 KiB.")
    return data


def load(source: str, allow_private: bool) -> Robots:
    return fetch(source, allow_private=allow_private) if is_site(source) else parse(read_bytes(source))


def refuse_stdin_twice(*sources: str | None) -> None:
    if sources.count("-") > 1:
        raise InvalidParameter("Standard input can be read only once.")


def label(source: str, robots: Robots) -> str:
    return robots.source.url if robots.source else "<stdin>" if source == "-" else source


def audit_source(source: str, path: str, allow_private: bool) -> Audit:
    if is_site(source):
        return audit_site(source, path, allow_private=allow_private)
    return audit(read_bytes(source), path)

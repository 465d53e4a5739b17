"""Telling a file from a site, and reading either."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader
from pathlib import Path
from typing import cast

from .._base.addresses import page_of
from .._base.arguments import one_text
from .._base.errors import InvalidParameter
from .._base.octets import excerpt
from .._base.paths import first_part
from .._robots import Robots, parse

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
        if source != "-":
            with open(source, "rb") as file:
                yield file
        elif sys.stdin is None:
            raise InvalidParameter("Standard input is closed.")
        else:
            yield cast(BufferedReader, sys.stdin.buffer)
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


def folder_of(source: str) -> Path | None:
    """None for a site, and for standard input or any other pipe."""
    if source == "-" or is_site(source) or not (os.path.isfile(source) or is_new_file(source)):
        return None
    return Path(os.path.abspath(source)).parent


def page_in(source: str) -> str | None:
    """The path to test where a source is the address of one page, such as `example.com/a`, or else None."""
    return page_of(source) if is_site(source) else None


def load(source: str | os.PathLike[str], allow_private: bool = False) -> Robots:
    """Read a robots.txt from a file, from standard input (`-`) or from a site, as the command does.

    Do not pass it an address that a stranger gave, which could name a file of yours. `fetch` is for those.
    """
    if isinstance(source, os.PathLike):
        return parse(read_bytes(os.fspath(source)))
    if is_site(one_text(source, "A source")):
        from .site import fetch  # A command on a local file does not wait for threads and logging to load.

        return fetch(source, allow_private=allow_private)
    return parse(read_bytes(source))


def label(source: str, robots: Robots | None = None) -> str:
    return robots.source.url if robots and robots.source else "<stdin>" if source == "-" else source


def robots_files_in(folder: Path) -> list[str]:
    """In a repository, less those that git ignores, such as a build's."""
    import subprocess

    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", ":(glob)**/robots.txt"]
    try:
        listed = subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout
        paths = [folder / os.fsdecode(name) for name in listed.split(b"\0") if name]
    except (OSError, subprocess.CalledProcessError):
        paths = list(folder.rglob("robots.txt"))
    return sorted({str(path) for path in paths if path.is_file()})

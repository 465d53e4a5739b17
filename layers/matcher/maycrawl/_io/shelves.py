"""A folder of small files, on this machine's disk or wherever fsspec reaches."""

import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from .._base.errors import InvalidParameter, MaycrawlError
from .files import replace_file

_ADDRESS = re.compile(r"([a-z][a-z0-9+]+):(?:/|:\w)", re.IGNORECASE)


class LocalShelf:
    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self._path = Path(folder).expanduser().resolve()
        self.place = str(self._path)
        """What names the folder in any process."""

    def has(self, name: str) -> bool:
        return (self._path / name).is_dir()

    def make(self, name: str) -> None:
        with _failing(f"make {self._path / name}"):
            (self._path / name).mkdir(parents=True, exist_ok=True)

    def read(self, name: str) -> bytes:
        """Nothing, where there is no such file."""
        with _failing(f"read the copies in {self.place}"):
            try:
                return (self._path / name).read_bytes()
            except FileNotFoundError:
                return b""

    def write(self, name: str, data: bytes) -> None:
        self.make(name.rpartition("/")[0])
        replace_file(self._path / name, data)


class RemoteShelf:
    def __init__(self, address: str) -> None:
        self.place = address.rstrip("/")

    def has(self, name: str) -> bool:
        with self._file(name, "read") as (system, path):
            return bool(system.exists(path))

    def make(self, name: str) -> None:
        """In a store of objects only a write makes a folder. This shows whether the store is there."""
        self.has(name)

    def read(self, name: str) -> bytes:
        with self._file(name, "read") as (system, path):
            try:
                return bytes(system.cat_file(path))
            except FileNotFoundError:
                return b""

    def write(self, name: str, data: bytes) -> None:
        with self._file(name, "write") as (system, path):
            system.makedirs(path.rpartition("/")[0], exist_ok=True)
            system.pipe_file(path, data)

    @contextmanager
    def _file(self, name: str, verb: str) -> Iterator[tuple[Any, str]]:
        """fsspec keeps a file system for each process, and one must not be used across a fork."""
        with _failing(f"{verb} the copies in {self.place}"):
            yield _fsspec(self.place).url_to_fs(f"{self.place}/{name}")


def shelf_at(folder: str | os.PathLike[str]) -> LocalShelf | RemoteShelf:
    if not isinstance(folder, str | os.PathLike):
        raise InvalidParameter(f"folder must be a path or an address, not {type(folder).__name__}.")
    if not (found := _ADDRESS.match(text := os.fspath(folder))):
        return LocalShelf(folder)
    if "://" not in text:
        raise InvalidParameter(f"{text} has lost a slash, as a Path does. Give {found[1]}://… as a str.")
    return LocalShelf(text.removeprefix("file://")) if found[1] == "file" else RemoteShelf(text)


@contextmanager
def opened(place: str | os.PathLike[str]) -> Iterator[Any]:
    """A file on disk, or at an address that fsspec reaches, to read its bytes."""
    with ExitStack() as stack:
        with _failing(f"read {place}"):
            is_remote = isinstance(place, str) and "://" in place
            file = stack.enter_context(
                _fsspec(str(place)).open(place) if is_remote else Path(place).expanduser().open("rb")
            )
        yield file


def _fsspec(address: str) -> Any:
    try:
        import fsspec
    except ImportError:
        raise InvalidParameter(
            f"{address} is not on this machine's disk. To reach it, run: pip install fsspec"
        ) from None
    return fsspec


@contextmanager
def _failing(what: str) -> Iterator[None]:
    try:
        yield
    except MaycrawlError:
        raise
    except Exception as error:  # Each of fsspec's stores has errors of its own.
        reason = str(getattr(error, "strerror", None) or error).rstrip(".")
        raise InvalidParameter(f"Cannot {what}: {reason}.") from None

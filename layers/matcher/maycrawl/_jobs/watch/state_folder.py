"""The versions of watched sites, as plain files. There is no index that could get out of step with them.

FORMAT                                      the format's version
https_example.com_443/
    000001_20260102T030405Z.txt             the file's very bytes
    000002_20260103T030405Z.missing         the site had none
    000002_20260103T030405Z.seen-1          when that version was last found again, as 2026-01-09T03:04:05Z

The digit in `seen-1` is that file's own format. A release that does not know it passes it by, so the folder's
format is still 1.
"""

import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from urllib.parse import quote

from filelock import FileLock

from ..._base.addresses import Origin
from ..._base.errors import InvalidParameter
from ..._io.files import replace_file
from .result import Version

FORMAT = "1"

_VERSION = re.compile(r"([0-9]+)_([0-9]{8}T[0-9]{6}Z)\.(txt|missing)")
_MAX_NAME = 200
_SEEN = "seen-1"


class StateFolder:
    def __init__(self, path: Path) -> None:
        self._path = path

    @contextmanager
    def locked(self) -> Iterator[None]:
        """A second run waits here, and then compares with what the first one kept."""
        with self._explained():
            self._path.mkdir(parents=True, exist_ok=True)
            lock = FileLock(self._path / ".lock")
            lock.acquire()
        try:
            self.require_known_format()
            if not (self._path / "FORMAT").exists():
                self._write(self._path / "FORMAT", f"{FORMAT}\n".encode())
            yield
        finally:
            lock.release()

    def require_known_format(self) -> None:
        with self._explained():
            marker = self._path / "FORMAT"
            if marker.exists() and marker.read_bytes().strip() != FORMAT.encode():
                raise InvalidParameter(
                    f"{self._path} is not in format {FORMAT}. A newer maycrawl may read it."
                )

    def latest(self, origin: Origin) -> Version | None:
        return next(iter(self.versions(origin, last=1)), None)

    def versions(self, origin: Origin, last: int = 0) -> list[Version]:
        folder = self._folder(origin)
        with self._explained():
            names = [_VERSION.fullmatch(path.name) for path in folder.iterdir()] if folder.exists() else []
            return [
                Version(
                    int(name[1]),
                    datetime.fromisoformat(name[2]),
                    (folder / name[0]).read_bytes() if name[3] == "txt" else None,
                    _confirmed_at(folder / f"{name[1]}_{name[2]}.{_SEEN}"),
                )
                for name in sorted(filter(None, names), key=lambda name: int(name[1]))[-last:]
            ]

    def add(self, origin: Origin, version: Version) -> None:
        ending = "missing" if version.data is None else "txt"
        name = f"{version.number:06}_{version.seen_at:%Y%m%dT%H%M%SZ}.{ending}"
        self._write(self._folder(origin) / name, version.data or b"")

    def confirm(self, origin: Origin, version: Version) -> None:
        name = f"{version.number:06}_{version.seen_at:%Y%m%dT%H%M%SZ}.{_SEEN}"
        self._write(self._folder(origin) / name, f"{version.last_seen:%Y-%m-%dT%H:%M:%SZ}\n".encode())

    def _write(self, path: Path, data: bytes) -> None:
        with self._explained():
            path.parent.mkdir(exist_ok=True)
        try:
            replace_file(path, data)
        except InvalidParameter as error:
            raise InvalidParameter(f"{error} The next run will report the same again.") from None

    def _folder(self, origin: Origin) -> Path:
        name = f"{origin.scheme}_{quote(origin.host)}_{origin.port}"
        if len(name) > _MAX_NAME:
            name = f"{name[:_MAX_NAME]}_{hashlib.sha256(name.encode()).hexdigest()[:16]}"
        return self._path / name

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise InvalidParameter(f"Cannot use the state folder {self._path}: {error.strerror}.") from None


def _confirmed_at(path: Path) -> datetime | None:
    try:
        if not path.exists():
            return None
        return datetime.strptime(path.read_text("ascii").strip(), "%Y-%m-%dT%H:%M:%S%z")
    except ValueError:
        raise InvalidParameter(f"{path} holds no time. Restore it, or remove it.") from None

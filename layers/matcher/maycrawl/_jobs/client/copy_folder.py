"""Copies of robots.txt files on disk, which other runs and processes can share.

    copies-1/3f/3fa4…     named by the SHA-256 of the origin

The digit is the format's version. A file is one line of JSON about the fetch, and then the body as it came.
It is replaced in one step, and one that is damaged all the same counts as absent.
"""

import hashlib
import json
from datetime import datetime
from pathlib import Path
from typing import get_args

from ..._base.errors import InvalidParameter
from ..._base.values import Fetched, State
from ..._io.files import replace_file


class CopyFolder:
    def __init__(self, path: Path, must_exist: bool) -> None:
        self._path = path / "copies-1"
        if must_exist and not self._path.is_dir():
            raise InvalidParameter(
                f"{path} holds no copies. Fill it first with a Client that is not offline."
            )
        self._make(self._path)

    def get(self, origin: str) -> Fetched | None:
        try:
            line, _, body = self._file(origin).read_bytes().partition(b"\n")
            about = json.loads(line)
            is_whole = about["sha256"] == hashlib.sha256(body).hexdigest()
            is_ours = about["url"] == f"{origin}/robots.txt" and about["state"] in get_args(State)
            if not (is_whole and is_ours):
                return None
            return Fetched(
                about["url"],
                about["state"],
                datetime.fromisoformat(about["fetched_at"]),
                about["status"],
                body,
                about["truncated"],
                tuple(about["redirects"]),
                about["problem"],
            )
        except (FileNotFoundError, ValueError, LookupError, TypeError):
            return None
        except OSError as error:
            raise InvalidParameter(f"Cannot read the copies in {self._path}: {error.strerror}.") from None

    def put(self, origin: str, file: Fetched) -> None:
        names = ("url", "state", "status", "truncated", "redirects", "problem")
        about = {name: getattr(file, name) for name in names}
        about |= {"fetched_at": file.fetched_at.isoformat(), "sha256": hashlib.sha256(file.body).hexdigest()}
        self._make(self._file(origin).parent)
        replace_file(self._file(origin), json.dumps(about).encode() + b"\n" + file.body)

    def _file(self, origin: str) -> Path:
        name = hashlib.sha256(origin.encode()).hexdigest()
        return self._path / name[:2] / name

    @staticmethod
    def _make(folder: Path) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InvalidParameter(f"Cannot make {folder}: {error.strerror}.") from None

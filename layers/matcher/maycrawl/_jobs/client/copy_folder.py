"""Copies of sites' files in a folder, which other runs and processes can share.

    copies-1/3f/3fa4…     robots.txt, named by the SHA-256 of the origin
    tdmrep-1/3f/3fa4…     tdmrep.json, likewise

The digit is the format's version. A file is one line of JSON about the fetch, and then the body as it came.
It is replaced in one step, and one that is damaged all the same counts as absent.
"""

import hashlib
import json
import os
from datetime import datetime
from typing import get_args

from ..._base.errors import InvalidParameter
from ..._base.values import Fetched, State
from ..._io.shelves import shelf_at
from ..page.well_known import TDMREP
from .copies import ROBOTS

_SUBFOLDERS = {ROBOTS: "copies-1", TDMREP: "tdmrep-1"}


class CopyFolder:
    def __init__(self, folder: str | os.PathLike[str], must_exist: bool) -> None:
        self._shelf = shelf_at(folder)
        self.place = self._shelf.place
        if not must_exist:
            self._shelf.make(_SUBFOLDERS[ROBOTS])
        elif not self._shelf.has(_SUBFOLDERS[ROBOTS]):
            raise InvalidParameter(
                f"{self.place} holds no copies. Fill it first with a Client that is not offline."
            )

    def get(self, origin: str, path: str) -> Fetched | None:
        line, _, body = self._shelf.read(_name(origin, path)).partition(b"\n")
        try:
            about = json.loads(line)
            is_whole = about["sha256"] == hashlib.sha256(body).hexdigest()
            is_ours = about["url"] == origin + path and about["state"] in get_args(State)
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
        except (ValueError, LookupError, TypeError):
            return None

    def put(self, origin: str, path: str, file: Fetched) -> None:
        names = ("url", "state", "status", "truncated", "redirects", "problem")
        about = {name: getattr(file, name) for name in names}
        about |= {"fetched_at": file.fetched_at.isoformat(), "sha256": hashlib.sha256(file.body).hexdigest()}
        self._shelf.write(_name(origin, path), json.dumps(about).encode() + b"\n" + file.body)


def _name(origin: str, path: str) -> str:
    name = hashlib.sha256(origin.encode()).hexdigest()
    return f"{_SUBFOLDERS[path]}/{name[:2]}/{name}"

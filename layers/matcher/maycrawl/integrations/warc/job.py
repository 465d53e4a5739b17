"""From recorded responses to the copies that a client would have made at the time."""

import os
import pickle
import sqlite3
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import groupby

from ..._base.addresses import request_of
from ..._base.errors import AddressRefused
from ..._base.results import Doubt, Gate, Status, status_of
from ..._base.values import Fetched
from ..._io.shelves import opened
from ..._jobs.client.copies import ROBOTS, as_outage, is_newer
from ..._jobs.client.copy_folder import CopyFolder
from ..._jobs.page.well_known import TDMREP
from ..._net.hops import Hop, follow
from ..._net.resources import CRAWLERS_FILE
from .records import Damaged, hops_in

Place = str | os.PathLike[str]


@dataclass(frozen=True)
class Filled(Gate):
    """What `fill` did. It is false in an `if` where a file was damaged, or nothing could be used."""

    stored: int
    """The origins that got a copy of their robots.txt."""
    unused: dict[str, int]
    """The responses that gave none, by reason."""
    doubts: tuple[Doubt, ...]

    @property
    def status(self) -> Status:
        return status_of(False, self.doubts)


def fill(folder: Place, files: Iterable[Place] | Place) -> Filled:
    """Store each origin's newest recorded robots.txt in a client's folder, under the date of its record.

    Give all files of a crawl in one call, since a redirect's target may be in another file.
    """
    places = [files] if isinstance(files, str | os.PathLike) else list(files)
    copies, unused, doubts, stored = CopyFolder(folder, must_exist=False), Counter[str](), [], 0
    # With no name, SQLite keeps the database in a temporary file.
    with closing(sqlite3.connect("")) as database:
        archive = _Archive(database)
        for place in places:
            if not _read(place, archive, unused):
                doubts.append(Doubt("warc-damaged", f"{place} is cut short or damaged, or is no WARC file."))
        for (origin, path), firsts in archive.by_file():
            stored += _store(origin, path, firsts, archive, copies, unused) and path == ROBOTS
        unused["not-robots-txt"] = archive.never_reached()
    if not (stored or unused["superseded"]):
        doubts.append(Doubt("nothing-stored", "The files have no robots.txt that could be used."))
    return Filled(stored, dict(+unused), tuple(doubts))


class _NotRecorded(Exception):
    pass


class _Archive:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._run = database.execute
        self._run("CREATE TABLE hops (url TEXT, time REAL, is_site_file INTEGER, hop BLOB)")
        self._run("CREATE INDEX by_url ON hops (url, time DESC)")
        self._run("CREATE TABLE reached (url TEXT PRIMARY KEY)")

    def add(self, hop: Hop) -> None:
        url = hop.answer.url
        self._run(
            "INSERT INTO hops VALUES (?, ?, ?, ?)",
            (
                url,
                hop.answer.fetched_at.timestamp(),
                request_of(url)[1] in (ROBOTS, TDMREP),
                pickle.dumps(hop),
            ),
        )

    def by_file(self) -> Iterator[tuple[tuple[str, str], Iterator[Hop]]]:
        """Each robots.txt and tdmrep.json as its origin and path, with its answers, the newest first."""
        rows = self._run("SELECT url, hop FROM hops WHERE is_site_file ORDER BY url, time DESC")
        for url, its_rows in groupby(rows, lambda row: row[0]):
            yield request_of(url), (pickle.loads(hop) for _, hop in its_rows)

    def followed(self, first: Hop) -> Fetched:
        """Each redirect leads to the record of its target that is nearest in time."""

        def hop_at(url: str) -> Hop:
            if url == first.answer.url:
                return first
            query = "SELECT hop FROM hops WHERE url = ? ORDER BY abs(time - ?) LIMIT 1"
            if not (row := self._run(query, (url, first.answer.fetched_at.timestamp())).fetchone()):
                raise _NotRecorded
            self._run("INSERT OR IGNORE INTO reached VALUES (?)", (url,))
            hop: Hop = pickle.loads(row[0])
            return hop

        return follow(first.answer, hop_at, CRAWLERS_FILE, [])

    def never_reached(self) -> int:
        return int(
            self._run("SELECT count(*) FROM hops WHERE NOT is_site_file AND url NOT IN reached").fetchone()[0]
        )


def _read(place: Place, archive: _Archive, unused: Counter[str]) -> bool:
    """Whether all of it could be read."""
    with opened(place) as file:
        try:
            for hop in hops_in(file):
                if hop:
                    archive.add(hop)
                else:
                    unused["unreadable"] += 1
        except Damaged:
            return False
    return True


def _store(
    origin: str, path: str, firsts: Iterator[Hop], archive: _Archive, copies: CopyFolder, unused: Counter[str]
) -> bool:
    best = kept = copies.get(origin, path)
    for first in firsts:
        try:
            file = archive.followed(first)
        except (_NotRecorded, AddressRefused):
            unused["redirect-not-recorded"] += 1
            continue
        if as_outage(file):
            unused["outage"] += 1
        elif best and not is_newer(file, best, time.time()):
            unused["superseded"] += 1
        else:
            unused["superseded"] += best is not kept
            best = file
    if best and best is not kept:
        copies.put(origin, path, best)
    return best is not kept

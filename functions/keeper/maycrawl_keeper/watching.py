"""The scheduled watch, with each site's baseline in the meter's table, where nothing of it expires.

`watch#ORIGIN` has `number`, `seen_at` and `parts`, which is 0 for a site with no file. The parts of the
compressed file are `watch#ORIGIN#SLOT#INDEX`. Versions take turns in two slots, so that a write that breaks
off leaves the baseline whole.
"""

import zlib
from collections.abc import Callable, Sequence
from datetime import UTC, datetime

from maycrawl import Origin, Robots
from maycrawl.hosting import Sighting, Status, Version, diff_text, printable, watch
from maycrawl_api.aws.meter.ledger import Ledger

from .services import Mail

MAX_SITES = 50
_PART_BYTES = 300_000


class TableStore:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    def latest(self, origin: Origin) -> Version | None:
        if not (head := self._ledger.get(f"watch#{origin}")):
            return None
        parts = [
            self._ledger.get(_part(origin, head["number"], index))["data"] for index in range(head["parts"])
        ]
        data = zlib.decompress(b"".join(parts)) if parts else None
        return Version(head["number"], datetime.fromtimestamp(head["seen_at"], UTC), data)

    def add(self, origin: Origin, version: Version) -> None:
        packed = b"" if version.data is None else zlib.compress(version.data)
        starts = range(0, len(packed), _PART_BYTES)
        for index, start in enumerate(starts):
            self._ledger.update(
                _part(origin, version.number, index), put={"data": packed[start : start + _PART_BYTES]}
            )
        head = {"number": version.number, "seen_at": int(version.seen_at.timestamp()), "parts": len(starts)}
        self._ledger.update(f"watch#{origin}", put=head)


def _part(origin: Origin, number: int, index: int) -> str:
    return f"watch#{origin}#{number % 2}#{index}"


def watch_sites(sites: Sequence[str], ledger: Ledger, mail: Mail, fetch: Callable[[str], Robots]) -> None:
    def report(sightings: list[Sighting]) -> None:
        for one in sightings:
            print(printable(f"{one.site}: {one.event}. {one.detail}"))
            if one.diff:
                mail.send(
                    f"robots.txt changed: {one.site}", f"{one.site}: {one.detail}\n\n{diff_text(one.diff)}"
                )
        faults = [
            printable(f"{one.site}: {one.detail}") for one in sightings if one.status is Status.BAD_USAGE
        ]
        if len(sites) > MAX_SITES:
            faults.append(f"Only the first {MAX_SITES} of WatchSites are watched.")
        if faults:
            mail.send_once_a_day(
                "maycrawl cannot watch some of WatchSites", "\n".join(faults), datetime.now(UTC)
            )

    watch(sites[:MAX_SITES], TableStore(ledger), fetch, report)

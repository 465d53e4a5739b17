"""The scheduled watch, with each site's baseline in the meter's table, where nothing of it expires.

`watch#ORIGIN` has `number`, `seen_at` and `parts`, which is 0 for a site with no file. The parts of the
compressed file are `watch#ORIGIN#SLOT#INDEX`. Versions take turns in two slots, so that a write that breaks
off leaves the baseline whole.

`outage#ORIGIN` counts the `days` on which a site could not be read since it last could, up to `last_day`.
"""

import zlib
from collections.abc import Callable, Sequence
from datetime import UTC, datetime

from maycrawl import Origin, Robots, SiteReport, Status, Version, to_text, watch
from maycrawl._base.wording import printable
from maycrawl_stack.ledger import Ledger

from .mail import Mail

MAX_SITES = 50
DAYS_BEFORE_MAIL = 3
DAYS_BETWEEN_MAILS = 7
"""These two count the days on which a site could not be read."""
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


def _note_outage(report: SiteReport, ledger: Ledger, mail: Mail, now: datetime) -> None:
    """Count the days on which a site cannot be read, and tell the operator when that goes on."""
    site = Origin.parse(report.site)
    item, today = f"outage#{site}", f"{now:%Y-%m-%d}"
    outage = ledger.get(item)
    if report.event not in ("unsure", "error"):
        if outage.get("days"):
            ledger.update(item, put={"days": 0, "last_day": ""})
    elif outage.get("last_day") != today:
        days = outage.get("days", 0) + 1
        if days >= DAYS_BEFORE_MAIL and (days - DAYS_BEFORE_MAIL) % DAYS_BETWEEN_MAILS == 0:
            text = (
                f"The robots.txt of {site} could not be read on the last {days} days that it was "
                f"tried, so a change would go unseen. {report.detail}"
            )
            mail.send(f"robots.txt cannot be read: {site}", printable(text))
        ledger.update(item, put={"days": days, "last_day": today})


def watch_sites(
    sites: Sequence[str], ledger: Ledger, mail: Mail, fetch: Callable[[str], Robots], now: datetime
) -> None:
    def report(reports: Sequence[SiteReport]) -> None:
        for one in reports:
            print(printable(f"{one.site}: {one.event}. {one.detail}"))
            if one.diff is not None:
                mail.send(
                    f"robots.txt changed: {one.site}", f"{one.site}: {one.detail}\n\n{to_text(one.diff)}"
                )
            if one.status is not Status.BAD_USAGE:
                _note_outage(one, ledger, mail, now)
        faults = [printable(f"{one.site}: {one.detail}") for one in reports if one.status is Status.BAD_USAGE]
        if len(sites) > MAX_SITES:
            faults.append(f"Only the first {MAX_SITES} of WatchSites are watched.")
        if faults:
            mail.send_once_a_day("maycrawl cannot watch some of WatchSites", "\n".join(faults), now)

    watch(sites[:MAX_SITES], store=TableStore(ledger), fetch=fetch, report=report)

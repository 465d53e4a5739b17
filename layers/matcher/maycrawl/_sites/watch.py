"""One pass over watched sites. The CLI keeps the versions in a folder, and the keeper in a table."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, Protocol

from .._base.addresses import Origin
from .._base.errors import HostNotFound, MaycrawlError
from .._base.values import Fetched
from .._core.outcomes import is_absent, outcome
from .._jobs.diff import Diff, diff
from .._jobs.gate import Status, error_status
from .._robots import Robots, parse
from .batch import each

Event = Literal["baseline", "unchanged", "reworded", "changed", "unsure", "error"]


@dataclass(frozen=True, slots=True)
class Version:
    number: int
    seen_at: datetime
    data: bytes | None
    """None where the site had no file."""

    def robots(self, origin: Origin) -> Robots:
        state: Literal["ok", "missing"] = "missing" if self.data is None else "ok"
        return parse(Fetched(f"{origin}/robots.txt", state, self.seen_at, body=self.data or b""))


class Store(Protocol):
    def latest(self, origin: Origin) -> Version | None: ...

    def add(self, origin: Origin, version: Version) -> None: ...


@dataclass(frozen=True, slots=True)
class Sighting:
    site: str
    event: Event
    detail: str
    status: Status = Status.GOOD
    version: Version | None = None
    """A new one, to be kept."""
    diff: Diff | None = None


def watch(
    sites: Sequence[str],
    store: Store,
    fetch: Callable[[str], Robots],
    report: Callable[[list[Sighting]], None],
) -> list[Sighting]:
    """Nothing is kept until `report` returns. After a failure, a change is told twice and not never."""
    distinct = list({_origin_or_text(site): site for site in sites}.values())
    results = each(distinct, lambda site: _look(site, store, fetch))
    sightings = [
        _failure(site, one) if isinstance(one, MaycrawlError) else one
        for site, one in zip(distinct, results, strict=True)
    ]
    report(sightings)
    for sighting in sightings:
        if sighting.version:
            store.add(Origin.parse(sighting.site), sighting.version)
    return sightings


def history(origin: Origin, versions: Sequence[Version]) -> Iterator[Sighting]:
    """What each version was when it was first seen."""
    for earlier, version in zip([None, *versions], versions, strict=False):
        yield _compared(origin, earlier, version)


def _origin_or_text(site: str) -> Origin | str:
    try:
        return Origin.parse(site)
    except MaycrawlError:
        return site


def _failure(site: str, error: MaycrawlError) -> Sighting:
    status = Status.UNSURE if isinstance(error, HostNotFound) else error_status(error)
    return Sighting(site, "error", str(error), status)


def _look(site: str, store: Store, fetch: Callable[[str], Robots]) -> Sighting:
    origin = Origin.parse(site)
    latest, source = store.latest(origin), fetch(site).source
    assert source  # It was fetched.
    if source.state != "ok" and not is_absent(source):
        return Sighting(str(origin), "unsure", f"{outcome(source)} The baseline stays.", Status.UNSURE)
    data = source.body if source.state == "ok" else None
    if latest and latest.data == data:
        return Sighting(str(origin), "unchanged", "No change.")
    return _compared(origin, latest, Version(latest.number + 1 if latest else 1, source.fetched_at, data))


def _compared(origin: Origin, earlier: Version | None, version: Version) -> Sighting:
    site = str(origin)
    if earlier is None:
        what = "That there is no robots.txt" if version.data is None else "This robots.txt"
        return Sighting(site, "baseline", f"{what} is the baseline.", version=version)
    found = diff(earlier.robots(origin), version.robots(origin))
    if earlier.data is None or version.data is None:
        detail = "robots.txt has vanished." if version.data is None else "A robots.txt has appeared."
    elif not found.equivalent or any(other.kind != "setting" for other in found.other_changes):
        detail = "robots.txt has changed."
    else:
        return Sighting(
            site,
            "reworded",
            "The text differs, but no access, delay, preference or sitemap does.",
            version=version,
        )
    return Sighting(site, "changed", detail, Status.FOUND, version, found)

"""Learning one file of one origin: from what was known, from the folder, or from the site."""

import warnings
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime

from ..._base.addresses import Origin
from ..._base.errors import AddressRefused, HostNotFound, InvalidParameter
from ..._base.results import Doubt
from ..._base.values import Fetched
from ..._core.outcomes import is_absent
from ..page.tdmrep import is_no_tdmrep
from ..page.well_known import TDMREP
from .copies import LONGEST_PAUSE, NOTHING, Copy, Knowledge, Term, after_fetch, is_newer, without_fetch
from .copy_folder import CopyFolder
from .fetches import Fetches


class Sources:
    """A file that is not in `fetches` comes from the folder alone."""

    def __init__(self, fetches: Fetches, folder: CopyFolder | None, clock: Callable[[], float]) -> None:
        self._fetches, self._folder, self.clock = fetches, folder, clock
        self.is_offline = not fetches
        self._folder_fault: InvalidParameter | None = None
        self._has_told = False

    def fetches(self, path: str) -> bool:
        return path in self._fetches

    def tell_of_folder(self) -> None:
        """Once, and in the caller's own thread."""
        if self._folder_fault and not self._has_told:
            self._has_told = True
            message = (
                f"{self._folder_fault} maycrawl answers from memory, and the folder will lack some copies."
            )
            warnings.warn(message, RuntimeWarning, stacklevel=2)

    def learn(self, origin: str, path: str, is_closed: bool, before: Knowledge | None) -> Knowledge:
        known, now = before or NOTHING, self.clock()
        stored = self._stored(origin, path)
        if stored and stored.state == "unreachable":
            known = replace(known, outage=stored)
        elif stored and (not known.copy or is_newer(stored, known.copy.source, now)):
            known = replace(NOTHING, copy=Copy.of(stored))
        if known.copy and known.copy.term.holds(now):
            return Knowledge(known.copy.term, known.copy)
        if is_closed or path not in self._fetches:
            return without_fetch(known, origin + path, is_closed, now)
        return self._from_site(origin, path, known, now)

    def _from_site(self, origin: str, path: str, known: Knowledge, now: float) -> Knowledge:
        # A site that withholds its tdmrep.json, as with a 403, withdraws no reservation.
        standing = known.copy if path == TDMREP and known.copy and known.copy.has_body else None
        try:
            file = self._fetched(origin, path, now)
        except (AddressRefused, InvalidParameter) as error:
            return Knowledge(
                Term(now, now + LONGEST_PAUSE), standing, obstacle=Doubt("address-refused", str(error))
            )
        if standing and not (file.state == "ok" or is_absent(file)):
            file = replace(file, state="unreachable")
        known = after_fetch(known, file, self.clock())
        if known.copy and not known.outage:
            self._store(origin, path, known.copy.file)
        elif known.outage and not known.copy and path == TDMREP:
            self._store(origin, path, known.outage)  # Offline, this must differ from never having asked.
        return known

    def _fetched(self, origin: str, path: str, now: float) -> Fetched:
        time = datetime.fromtimestamp(int(now), UTC)
        try:
            file = self._fetches[path](Origin.parse(origin))
        except HostNotFound:
            return Fetched(origin + path, "unreachable", time, problem="its host does not exist")
        if path == TDMREP and file.state == "ok" and is_no_tdmrep(file):
            file = replace(file, body=b"", truncated=False)  # A whole web page is not worth keeping.
        return file if file.cached else replace(file, fetched_at=time)

    def _stored(self, origin: str, path: str) -> Fetched | None:
        try:
            return self._folder.get(origin, path) if self._folder else None
        except InvalidParameter as error:
            if path not in self._fetches:
                raise
            self._folder_fault = error
            return None

    def _store(self, origin: str, path: str, file: Fetched) -> None:
        try:
            if self._folder:
                self._folder.put(origin, path, file)
        except InvalidParameter as error:
            self._folder_fault = error

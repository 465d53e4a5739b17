"""A site's /.well-known/tdmrep.json, in which the first entry that matches counts, and not the longest."""

import json
import re

from ..._base.octets import excerpt, is_web_page
from ..._base.values import Fetched, Rule
from ..._core.dialects import RFC9309
from ..._core.matcher import Clause, RuleSet
from .markup import is_challenge
from .result import Signal
from .well_known import TDMREP

TDM_SIGNALS = ("tdm-reservation", "tdm-policy")
_KEY = re.compile(rb'"tdm-reservation"\s*:')


class TdmRep:
    def __init__(self, file: Fetched) -> None:
        entries = _entries(file)
        self.is_readable = entries is not None
        self.first_unclear: int | None = None
        """The number of an entry whose location can match no path."""
        self._values: dict[int, list[tuple[str, str]]] = {}
        clauses: list[Clause] = []
        for number, entry in enumerate(entries or (), 1):
            location = entry.get("location") if isinstance(entry, dict) else None
            if not (
                isinstance(entry, dict) and isinstance(location, str) and location.startswith(("/", "*"))
            ):
                self.first_unclear = self.first_unclear or number
                continue
            pattern = location.encode("utf-8", "replace").decode("latin-1")
            [clause] = RFC9309.clauses(Rule("disallow", location, number), pattern)
            clauses.append(clause._replace(strength=0))  # Of equal clauses, the earlier decides.
            self._values[number] = [
                (name, excerpt(str(entry[name]), 300)) for name in TDM_SIGNALS if name in entry
            ]
        self._locations = RuleSet(clauses)

    @property
    def size(self) -> int:
        """About the bytes that it takes."""
        texts = sum(len(text) for pairs in self._values.values() for _, text in pairs)
        return self._locations.size + 400 * len(self._values) + texts

    def signals(self, path: str) -> list[Signal] | None:
        """None where no entry matches."""
        clause = self._locations.match(RFC9309.normalise(path))
        if not clause:
            return None
        where = f"{TDMREP}, entry {clause.rule.line}"
        return [
            Signal(name, "tdmrep.json", where, name, value) for name, value in self._values[clause.rule.line]
        ]


def is_no_tdmrep(file: Fetched) -> bool:
    """Many sites answer every unknown address with a page, or with nothing."""
    if file.state != "ok":
        return file.state == "missing"
    if is_web_page(file.body):  # A script's warning before the JSON also looks like one.
        return not (_KEY.search(file.body) or is_challenge(file))
    return not (file.body.strip() or file.truncated)


def _entries(file: Fetched) -> list[object] | None:
    if is_no_tdmrep(file):
        return []
    try:
        entries = json.loads(file.body)
    except (ValueError, RecursionError):
        return None
    return entries if isinstance(entries, list) else None

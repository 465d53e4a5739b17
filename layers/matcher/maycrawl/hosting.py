"""What the functions need beyond `maycrawl.__all__`.

It ships in one commit with them, and is no interface for anyone else. Importing it loads no network code.
"""

import importlib
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ._base.addresses import Origin, page_of
from ._base.octets import MAX_FILE_BYTES
from ._base.paths import MAX_URL_LENGTH, split_url
from ._base.values import SEVERITIES, Basis, Fetched, State
from ._base.wording import printable
from ._catalog import MAX_USER_AGENT_LENGTH, PURPOSES
from ._core.agents import identify
from ._core.dialects import DIALECTS, REAL_DIALECTS
from ._core.outcomes import as_typed
from ._formats.json_reports import audit_json, catalog_json, checks_json, diff_json, fix_json, robots_json
from ._formats.room import Json, encode
from ._jobs.cells import url_fault
from ._lint.registry import Question
from ._net.deadline import Deadline, in_background
from ._proof.access import STANCES, Level
from ._robots import DEFAULT_USER_AGENT

if TYPE_CHECKING:
    from ._formats.changes import diff_text
    from ._jobs.bulk import bounded_checker, user_agents_in
    from ._jobs.gate import Status
    from ._sites.watch import Sighting, Version, watch
else:
    # Only the keeper or one route needs these, and a cold start must not pay for them.
    _LATER = {
        "diff_text": "._formats.changes",
        "Status": "._jobs.gate",
        **dict.fromkeys(("bounded_checker", "user_agents_in"), "._jobs.bulk"),
        **dict.fromkeys(("Sighting", "Version", "watch"), "._sites.watch"),
    }

    def __getattr__(name: str) -> object:
        if name not in _LATER:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(_LATER[name], __package__), name)


def fetch_files(origin: Origin, names: Sequence[str], allow_private: bool = False) -> dict[str, Fetched]:
    """A site's robots.txt or llms.txt or both, through the guard."""
    from ._net.fetcher import Fetcher

    return Fetcher(allow_private).fetch(origin, names)


__all__ = [
    "DEFAULT_USER_AGENT",
    "DIALECTS",
    "MAX_FILE_BYTES",
    "MAX_URL_LENGTH",
    "MAX_USER_AGENT_LENGTH",
    "PURPOSES",
    "REAL_DIALECTS",
    "SEVERITIES",
    "STANCES",
    "Basis",
    "Deadline",
    "Json",
    "Level",
    "Question",
    "Sighting",
    "State",
    "Status",
    "Version",
    "as_typed",
    "audit_json",
    "bounded_checker",
    "catalog_json",
    "checks_json",
    "diff_json",
    "diff_text",
    "encode",
    "fetch_files",
    "fix_json",
    "identify",
    "in_background",
    "page_of",
    "printable",
    "robots_json",
    "split_url",
    "url_fault",
    "user_agents_in",
    "watch",
]

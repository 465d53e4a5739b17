"""Which crawlers a robots.txt really lets in, the line that decides, and safe edits."""

import importlib
from typing import TYPE_CHECKING

from ._base.addresses import Origin
from ._base.errors import (
    AddressRefused,
    FileUnreadable,
    FixRefused,
    HostNotFound,
    InvalidParameter,
    MaycrawlError,
)
from ._base.values import Disagreement, Edit, Fetched, Group, RobotsWarning, Rule, Verdict
from ._base.version import __version__
from ._catalog import Crawler, crawlers
from ._robots import Robots, lint, parse

if TYPE_CHECKING:
    from ._core.llms import Link, LinkSection, Llms
    from ._core.preferences import Conflict, Preference, Preferences
    from ._jobs.audit import Audit, CrawlerVerdict, NamedVerdict, audit
    from ._jobs.bulk import Block, CohortTally, UrlCheck, UrlChecker
    from ._jobs.causes import Affected, Effect
    from ._jobs.diff import Diff, diff
    from ._jobs.fix import Fix, fix
    from ._jobs.impact import Impact, PageChange, impact
    from ._jobs.lists import read_urls
    from ._jobs.logs import LogReader, LogReport
    from ._jobs.logs.ranges import Ranges
    from ._jobs.logs.visits import ClosedPath, Visits
    from ._jobs.page import PageReport, PageVerdict
    from ._jobs.page.signals import Signal
    from ._jobs.repair import Repair
    from ._jobs.summary import PurposeSummary
    from ._proof.changes import Change, Outcome
    from ._proof.settings import SettingChange
    from ._sites.page import inspect
    from ._sites.site import audit_site, fetch
else:
    # Loaded on first use: a plain verdict needs none of them, and a cold start pays for every import.
    _LATER = {
        "._jobs.logs.ranges": ("Ranges",),
        "._jobs.logs.visits": (
            "Visits",
            "ClosedPath",
        ),
        "._jobs.logs": (
            "LogReader",
            "LogReport",
        ),
        "._jobs.page.signals": ("Signal",),
        "._jobs.page": (
            "PageReport",
            "PageVerdict",
        ),
        "._sites.page": ("inspect",),
        "._jobs.repair": ("Repair",),
        "._jobs.lists": ("read_urls",),
        "._jobs.impact": (
            "impact",
            "Impact",
            "PageChange",
        ),
        "._jobs.bulk": (
            "UrlChecker",
            "UrlCheck",
            "CohortTally",
            "Block",
        ),
        "._jobs.causes": (
            "Affected",
            "Effect",
        ),
        "._jobs.summary": ("PurposeSummary",),
        "._core.llms": ("Link", "LinkSection", "Llms"),
        "._core.preferences": ("Conflict", "Preference", "Preferences"),
        "._jobs.audit": ("NamedVerdict", "Audit", "CrawlerVerdict", "audit"),
        "._jobs.diff": ("Diff", "diff"),
        "._jobs.fix": ("Fix", "fix"),
        "._proof.changes": ("Change", "Outcome"),
        "._proof.settings": ("SettingChange",),
        "._sites.site": ("audit_site", "fetch"),
    }

    def __getattr__(name: str) -> object:
        for module, names in _LATER.items():
            if name in names:
                return getattr(importlib.import_module(module, __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "AddressRefused",
    "Affected",
    "Audit",
    "Block",
    "Change",
    "ClosedPath",
    "CohortTally",
    "Conflict",
    "Crawler",
    "CrawlerVerdict",
    "Diff",
    "Disagreement",
    "Edit",
    "Effect",
    "Fetched",
    "FileUnreadable",
    "Fix",
    "FixRefused",
    "Group",
    "HostNotFound",
    "Impact",
    "InvalidParameter",
    "Link",
    "LinkSection",
    "Llms",
    "LogReader",
    "LogReport",
    "MaycrawlError",
    "NamedVerdict",
    "Origin",
    "Outcome",
    "PageChange",
    "PageReport",
    "PageVerdict",
    "Preference",
    "Preferences",
    "PurposeSummary",
    "Ranges",
    "Repair",
    "Robots",
    "RobotsWarning",
    "Rule",
    "SettingChange",
    "Signal",
    "UrlCheck",
    "UrlChecker",
    "Verdict",
    "Visits",
    "__version__",
    "audit",
    "audit_site",
    "crawlers",
    "diff",
    "fetch",
    "fix",
    "impact",
    "inspect",
    "lint",
    "parse",
    "read_urls",
]

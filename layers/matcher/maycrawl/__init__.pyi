# Every public name. A module is imported when one of its names is first used.
from ._base.addresses import Origin as Origin
from ._base.batches import Batch as Batch, Failure as Failure
from ._base.errors import (
    AddressRefused as AddressRefused,
    FileUnreadable as FileUnreadable,
    FixRefused as FixRefused,
    HostNotFound as HostNotFound,
    InvalidParameter as InvalidParameter,
    MaycrawlError as MaycrawlError,
)
from ._base.results import Doubt as Doubt, Status as Status
from ._base.values import Fetched as Fetched, RobotsWarning as RobotsWarning, Rule as Rule, Verdict as Verdict
from ._base.version import __version__ as __version__
from ._catalog import Crawler as Crawler, crawlers as crawlers, purposes as purposes
from ._core.dialects import dialects as dialects
from ._io.config import Config as Config, config_for as config_for, read_config as read_config
from ._io.site import fetch as fetch
from ._io.sources import load as load
from ._jobs.audit.job import audit as audit
from ._jobs.audit.overview import SiteRow as SiteRow
from ._jobs.audit.result import Audit as Audit
from ._jobs.audit.sources import audit_site as audit_site, audit_sites as audit_sites
from ._jobs.check.job import check as check
from ._jobs.check.result import Check as Check
from ._jobs.check.sources import check_sites as check_sites, with_tdmrep as with_tdmrep
from ._jobs.client.job import Client as Client
from ._jobs.client.result import Blocked as Blocked, Permission as Permission
from ._jobs.crawlers.job import list_crawlers as list_crawlers
from ._jobs.crawlers.result import CrawlerList as CrawlerList
from ._jobs.diff.impact import impact as impact
from ._jobs.diff.job import diff as diff
from ._jobs.diff.result import Diff as Diff, Impact as Impact
from ._jobs.diff.text import to_text as to_text
from ._jobs.documents import to_json as to_json
from ._jobs.fix.job import fix as fix
from ._jobs.fix.result import Fix as Fix
from ._jobs.fix.sources import fix_sources as fix_sources
from ._jobs.lint.job import lint as lint
from ._jobs.lint.result import Lint as Lint
from ._jobs.lint.sources import lint_sources as lint_sources
from ._jobs.lists.reading import read_urls as read_urls
from ._jobs.lists.sources import (
    SiteList as SiteList,
    UrlList as UrlList,
    load_sites as load_sites,
    load_urls as load_urls,
    sitemap_urls as sitemap_urls,
)
from ._jobs.live.job import check_live as check_live
from ._jobs.live.result import LiveCheck as LiveCheck
from ._jobs.logs.job import LogReader as LogReader
from ._jobs.logs.ranges import Ranges as Ranges
from ._jobs.logs.report import LogReport as LogReport
from ._jobs.logs.sources import read_logs as read_logs
from ._jobs.page.result import PageReport as PageReport
from ._jobs.page.sources import inspect as inspect, inspect_pages as inspect_pages
from ._jobs.rules.job import server_rules as server_rules
from ._jobs.rules.result import ServerRules as ServerRules
from ._jobs.watch.job import watch as watch, watch_at as watch_at, watch_history as watch_history
from ._jobs.watch.result import DayReport as DayReport, SiteReport as SiteReport, Version as Version
from ._policy.expectation import Expectation as Expectation
from ._policy.site_policy import PolicySection as PolicySection, SitePolicy as SitePolicy
from ._robots import Robots as Robots, parse as parse

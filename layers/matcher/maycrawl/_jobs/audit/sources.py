"""Auditing live sites, and many sources at once."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache
from itertools import count

from ..._base.addresses import is_site_cell, page_of
from ..._base.arguments import texts
from ..._base.batches import Batch, Failure, batch_of
from ..._base.errors import InvalidParameter
from ..._base.listed import Intake
from ..._base.paths import split_url
from ..._base.results import Doubt
from ..._base.wording import quoted
from ..._io.batch import each
from ..._io.config import Configs, config_of
from ..._io.site import fetch_typed
from ..._io.sources import is_site, read_bytes
from ..._robots import parse
from ..lists.sources import SiteEntry
from .expectations import Expectations, read_expectations
from .job import audit
from .overview import SiteRow, site_row
from .result import Audit


def audit_site(
    site: str, path: str = "/", *, expect: Expectations = (), allow_private: bool = False
) -> Audit:
    """Fetch a site's robots.txt and llms.txt, and audit them."""
    expect = read_expectations(expect)
    split_url(path)  # A bad path is refused before anything is fetched.
    found = _audit_address(site, path, expect, allow_private)
    if (page := page_of(site)) and found.path == "/":
        message = f"The address only names the site, so this answer is for / and not for {quoted(page)}."
        return replace(found, doubts=(*found.doubts, Doubt("page-not-tested", message)))
    return found


def _audit_address(site: str, path: str, expect: Expectations, allow_private: bool) -> Audit:
    files = fetch_typed(site, ["robots.txt", "llms.txt"], allow_private)
    return audit(parse(files["robots.txt"]), path, files["llms.txt"], expect=expect)


def audit_sites(
    sites: Iterable[str] | str = (),
    path: str | None = None,
    *,
    sources: Iterable[str] | str = (),
    expect: Expectations = (),
    config: Configs = None,
    keep_audits: bool = True,
    on_progress: Callable[[int, int], None] | None = None,
    allow_private: bool = False,
) -> Batch[SiteRow | Failure]:
    """Audit many sites side by side. One that fails stops no other.

    `sites` are never read as files. `sources` come first, and may also be files, as for `load`. Without a
    `path`, the page in each address is tested, or `/`. `keep_audits=False` keeps only each row's summary,
    which saves memory. `on_progress` hears how many are done, and of how many. `config` is as for
    `lint_sources`. For a file, `expect` adds to its expectations. For a site, it replaces them.
    """
    expect, given, listed = read_expectations(expect), list(texts(sources, "sources")), Intake(sites, "sites")
    everything, done = [*given, *listed], count(1)
    split_url(path or "/")

    @cache
    def expected_of(source: str) -> Expectations:
        if expect and source == "-":  # The working folder's configuration may be another site's.
            return expect
        stated = read_expectations(config_of(config, source).expect)
        overruled = {one.target.lower() for one in expect}
        return (*(one for one in stated if one.target.lower() not in overruled), *expect)

    def job(source: str) -> SiteRow:
        if source in given and not is_site(source):
            found = audit(read_bytes(source), path or "/", expect=expected_of(source))
        elif source in given or is_site_cell(source) or ":" in source:
            found = _audit_address(source, path or page_of(source) or "/", expected_of("-"), allow_private)
        else:
            raise InvalidParameter(
                f"{quoted(source)} is no site address." if source else "The row names no site."
            )
        return site_row(source, found, keep_audits)

    def named(entry: str, row: SiteRow | Failure) -> SiteRow | Failure:
        if not isinstance(entry, SiteEntry):
            return row
        if entry.place and not entry:
            return Failure("", InvalidParameter(f"{entry.place}: the row names no site."), entry.client)
        return replace(row, name=entry.client)

    if len(everything) > len(given):
        expected_of("-")  # A faulty configuration is one error, and not one for each site.
    rows = each(everything, job, lambda: on_progress(next(done), len(everything)) if on_progress else None)
    return batch_of(map(named, everything, rows), listed)

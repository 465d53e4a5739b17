"""The calls that the API offers. Each reads its options, runs one job of the library, and writes the result.

Options are checked before anything is fetched.
"""

from collections.abc import Callable
from datetime import UTC, datetime

import maycrawl

from .. import Fetched, FixRefused, InvalidParameter, Origin
from .._base.addresses import origins_in, page_of
from .._base.deadline import Deadline
from .._base.errors import refuse_longer
from .._base.paths import split_url, url_fault
from .._base.size_limit import Json
from .._base.values import DEFAULT_USER_AGENT, MAX_USER_AGENT_LENGTH, Question
from .._base.wording import unknown
from .._jobs.audit.document import audit_json
from .._jobs.check.document import check_json
from .._jobs.diff.document import diff_json
from .._jobs.fix.document import fix_json
from .._jobs.lint.document import robots_json
from .._jobs.live.document import live_json
from .._jobs.rules.document import rules_json
from .options import Options

SiteFiles = Callable[..., dict[str, Fetched]]
"""From a site's address and the names of files to those files."""

REPORT_OPTIONS = ("check", "user_agent", "dialect", "fresh")
AUDIT_OPTIONS = ("path", "expect", "fresh")
CHECK_FIELDS = ("url", "robots", "urls", "user_agents", "use")
LIVE_FIELDS = ("robots", "previous")
DIFF_FIELDS = ("old", "new")
FIX_OPTIONS = ("block", "allow", "include_unconfirmed", "signal", "repair", "path", "except", "sitemap")
RULES_OPTIONS = ("for", "user_agent", "include_unconfirmed")
MAX_REPLY_BYTES = 2_000_000
"""The operator pays for every byte sent."""
MAX_URLS = 1000
MAX_ORIGINS = 20
MAX_EXPECTATIONS = 20
_MAX_STEPS = 4_000_000
_SECONDS_FOR_ALL_SITES = 12


def report(options: Options, file: bytes | str | SiteFiles) -> Json:
    check, dialect = options.one("check"), options.one("dialect")
    user_agent = options.one("user_agent") or DEFAULT_USER_AGENT
    refuse_longer("user agent", user_agent, MAX_USER_AGENT_LENGTH)
    if dialect and dialect not in maycrawl.dialects():
        raise InvalidParameter(unknown("dialect", dialect, maycrawl.dialects()))
    question = _question(options, "check", user_agent)
    robots = maycrawl.parse(
        file(options.required("url"), "robots.txt")["robots.txt"] if callable(file) else file
    )
    return robots_json(robots, check, user_agent, dialect, MAX_REPLY_BYTES, question)


def audit(options: Options, file: bytes | str | SiteFiles) -> Json:
    question, path = _question(options, "path"), options.one("path") or "/"
    expect = [one for text in options.every("expect") for one in maycrawl.Expectation.parse(text)]
    if len(expect) > MAX_EXPECTATIONS:
        raise InvalidParameter(f"expect takes up to {MAX_EXPECTATIONS} expectations.")
    if callable(file):
        files = file(options.required("url"), "robots.txt", "llms.txt")
        result = maycrawl.audit(maycrawl.parse(files["robots.txt"]), path, files["llms.txt"], expect=expect)
    else:
        result = maycrawl.audit(file, path, expect=expect)
    return audit_json(result, True, MAX_REPLY_BYTES, question)


def check(options: Options, site_files: SiteFiles) -> Json:
    urls, user_agents = options.listed("urls"), options.listed("user_agents") or [DEFAULT_USER_AGENT]
    if options.has("url") and options.has("robots"):
        raise InvalidParameter("Give url for one site or robots for a file, and not both.")
    if not 0 < len(urls) <= MAX_URLS:
        raise InvalidParameter(f"urls takes from 1 to {MAX_URLS:,} URLs.")
    for number, url in enumerate(urls, 1):
        if fault := url_fault(url.strip()):
            raise InvalidParameter(f"Entry {number} of urls {fault}")
    use = options.one("use")
    if not (options.has("url") or options.has("robots")):
        return _check_sites(urls, user_agents, use, site_files)
    file = (
        options.text("robots")
        if options.has("robots")
        else site_files(options.required("url"), "robots.txt")["robots.txt"]
    )
    result = maycrawl.check(maycrawl.parse(file), urls, user_agents, use=use, max_steps=_MAX_STEPS)
    document = check_json(result, MAX_REPLY_BYTES)
    if file == "" and any(split_url(url)[0] for url in urls):  # Some clients send every field that is unset.
        message = (
            "robots is empty, so no site was read. Leave it out to have each URL judged by its own site."
        )
        document["doubts"].append({"code": "no-body", "message": message})
    return document


def _check_sites(urls: list[str], user_agents: list[str], use: str | None, site_files: SiteFiles) -> Json:
    if not all(split_url(url)[0] for url in urls):
        raise InvalidParameter(
            "Give url, for a site, or robots, for a file. Without them, urls must be whole URLs."
        )
    if len(origins_in(urls)) > MAX_ORIGINS:
        raise InvalidParameter(f"urls may be on up to {MAX_ORIGINS} origins.")
    deadline = Deadline(_SECONDS_FOR_ALL_SITES)

    def fetch(origin: Origin) -> Fetched:
        try:
            return deadline.run(lambda: site_files(str(origin), "robots.txt")["robots.txt"])
        except TimeoutError:  # Origins on one host wait for each other.
            return Fetched(f"{origin}/robots.txt", "unreachable", datetime.now(UTC), problem="it timed out")

    result = maycrawl.check_sites(urls, user_agents, use=use, fetch=fetch, max_steps=_MAX_STEPS)
    return check_json(result, MAX_REPLY_BYTES)


def live(options: Options, site_files: SiteFiles) -> Json:
    new, previous = options.text("robots"), options.text("previous") if options.has("previous") else None
    served = maycrawl.parse(site_files(options.required("url"), "robots.txt")["robots.txt"])
    return live_json(maycrawl.check_live(served, new, previous), MAX_REPLY_BYTES)


def diff(options: Options) -> Json:
    return diff_json(
        maycrawl.diff(options.text("old"), options.text("new"), options.one("dialect")), MAX_REPLY_BYTES
    )


def fix(options: Options, file: bytes | str) -> Json:
    require_utf8(file)
    result = maycrawl.fix(
        file,
        options.every("block"),
        options.every("allow"),
        include_unconfirmed=options.flag("include_unconfirmed"),
        signal=options.every("signal"),
        repair=options.every("repair"),
        paths=options.every("path"),
        except_paths=options.every("except"),
        sitemap=options.every("sitemap"),
    )
    return fix_json(result, MAX_REPLY_BYTES)


def rules(options: Options, file: bytes | str) -> Json:
    if not (server := options.one("for")):
        raise InvalidParameter("for is required, as in ?for=nginx.")
    if file == b"":  # Rules that refuse nobody would look like an answer.
        raise InvalidParameter("No body came. Send the robots.txt that the rules are to enforce.")
    result = maycrawl.server_rules(
        file, server, options.every("user_agent"), include_unconfirmed=options.flag("include_unconfirmed")
    )
    return rules_json(result, MAX_REPLY_BYTES)


def _question(options: Options, parameter: str, *user_agents: str) -> Question:
    tested, site = options.one(parameter), options.one("url")
    split_url(tested or "/")
    options.flag("fresh")
    return Question(
        (tested,) if tested else (), user_agents, page_of(site) if site and not tested else None, parameter
    )


def require_utf8(file: bytes | str) -> None:
    """A fix goes back as JSON, which holds only Unicode."""
    try:
        file.decode() if isinstance(file, bytes) else file.encode()
    except UnicodeError:
        raise FixRefused(
            "The file is not UTF-8 (UTF-16, perhaps), so JSON cannot carry it back unchanged. "
            "Save it as UTF-8, or use the command line."
        ) from None

"""The function of each operation. It reads its options, runs one job, and writes the result.

Options are checked before anything is fetched. Each function loads its own feature, so that a cold start pays
for no other.
"""

from collections.abc import Mapping

import maycrawl

from .._base.addresses import origins_in, page_of
from .._base.budget import Budget
from .._base.call import Call
from .._base.deadline import Deadline
from .._base.errors import FixRefused, InvalidParameter, refuse_longer
from .._base.paths import split_url, url_fault
from .._base.size_limit import Json
from .._base.values import DEFAULT_USER_AGENT, MAX_USER_AGENT_LENGTH, Fetched, Question
from .._base.wording import unknown
from .options import Options
from .sites import SiteFiles

MAX_REPLY_BYTES = 2_000_000
"""The operator pays for every byte sent."""
MAX_URLS = 1000
MAX_ORIGINS = 20
MAX_EXPECTATIONS = 20
_MAX_STEPS = 4_500_000


def report(options: Options, site_files: SiteFiles) -> Json:
    from .._jobs.lint.document import robots_json

    check, dialect = options.one("check"), options.one("dialect")
    user_agent = options.one("user_agent") or DEFAULT_USER_AGENT
    refuse_longer("user agent", user_agent, MAX_USER_AGENT_LENGTH)
    if dialect and dialect not in maycrawl.dialects():
        raise InvalidParameter(unknown("dialect", dialect, maycrawl.dialects()))
    question = _question(options, "check", user_agent)
    return robots_json(_read(options, site_files)[0], check, user_agent, dialect, MAX_REPLY_BYTES, question)


def audit(options: Options, site_files: SiteFiles) -> Json:
    from .._jobs.audit.document import audit_json

    question, path = _question(options, "path"), options.one("path") or "/"
    expect = [one for text in options.every("expect") for one in maycrawl.Expectation.parse(text)]
    if len(expect) > MAX_EXPECTATIONS:
        raise InvalidParameter(f"expect takes up to {MAX_EXPECTATIONS} expectations.")
    robots, files = _read(options, site_files, "llms.txt")
    result = maycrawl.audit(robots, path, files.get("llms.txt"), expect=expect)
    return audit_json(result, True, MAX_REPLY_BYTES, question)


def check(options: Options, site_files: SiteFiles) -> Json:
    from .._jobs.check.document import check_json

    urls, user_agents = options.listed("urls"), options.listed("user_agents") or [DEFAULT_USER_AGENT]
    if not 0 < len(urls) <= MAX_URLS:
        raise InvalidParameter(f"urls takes from 1 to {MAX_URLS:,} URLs.")
    for number, url in enumerate(urls, 1):
        if fault := url_fault(url.strip()):
            raise InvalidParameter(f"Entry {number} of urls {fault}")
    use = options.one("use")
    if not (options.has("url") or options.has("robots")):
        return check_json(_check_sites(urls, user_agents, use, site_files), MAX_REPLY_BYTES)
    result = maycrawl.check(_read(options, site_files)[0], urls, user_agents, use=use, max_steps=_MAX_STEPS)
    if site_files.reads_tdmrep:
        from .._jobs.check.sources import with_reservations

        result = with_reservations(result, site_files.origins(_new_call()))
    document = check_json(result, MAX_REPLY_BYTES)
    # Some clients send every field that is unset.
    if options.has("robots") and not options.file() and any(split_url(url)[0] for url in urls):
        message = (
            "robots is empty, so no site was read. Leave it out to have each URL judged by its own site."
        )
        document["doubts"].append({"code": "no-body", "message": message})
    return document


def origins_to_check(fields: Mapping[str, object]) -> int:
    """How many files `check` may fetch, for fields that nobody has looked at yet."""
    urls = None if fields.get("url") else fields.get("urls")
    return min(MAX_ORIGINS, max(1, len(origins_in(urls[:MAX_URLS])))) if isinstance(urls, list) else 1


def _check_sites(
    urls: list[str], user_agents: list[str], use: str | None, site_files: SiteFiles
) -> "maycrawl.Check":
    from .._jobs.check.sources import check_origins

    if not all(split_url(url)[0] for url in urls):
        raise InvalidParameter(
            "Give url, for a site, or robots, for a file. Without them, urls must be whole URLs."
        )
    if len(origins_in(urls)) > MAX_ORIGINS:
        raise InvalidParameter(f"urls may be on up to {MAX_ORIGINS} origins.")
    call = _new_call()
    return check_origins(urls, user_agents, use, site_files.origins(call), call.budget)


def _new_call() -> Call:
    return Call(Deadline(SiteFiles.SECONDS_FOR_ALL), Budget(_MAX_STEPS))


def live(options: Options, site_files: SiteFiles) -> Json:
    from .._jobs.live.document import live_json

    new, previous = options.text("robots"), options.text("previous") if options.has("previous") else None
    if options.has("served") and options.one("url"):
        raise InvalidParameter("Give either url, for a site, or served, for its file, and not both.")
    if options.has("served"):
        served = maycrawl.parse(options.text("served"))
    else:
        served = maycrawl.parse(site_files(options.required("url"), "robots.txt", fresh=True)["robots.txt"])
    return live_json(maycrawl.check_live(served, new, previous), MAX_REPLY_BYTES)


def diff(options: Options, _: SiteFiles) -> Json:
    from .._jobs.diff.document import diff_json

    result = maycrawl.diff(options.text("old"), options.text("new"), options.one("dialect"))
    return diff_json(result, MAX_REPLY_BYTES)


def fix(options: Options, _: SiteFiles) -> Json:
    from .._jobs.fix.document import fix_json
    from .._policy.table import policy_from

    _require_utf8(options.file())
    result = maycrawl.fix(
        options.file(),
        options.every("block"),
        options.every("allow"),
        policy=None if (table := options.table("policy")) is None else policy_from(table),
        include_unconfirmed=options.choice("include_unconfirmed"),
        signal=options.every("signal"),
        repair=options.every("repair"),
        paths=options.every("path"),
        except_paths=options.every("except"),
        sitemap=options.every("sitemap"),
        remove=options.flag("remove"),
        force=options.flag("force"),
    )
    return fix_json(result, MAX_REPLY_BYTES)


def rules(options: Options, _: SiteFiles) -> Json:
    from .._jobs.rules.document import rules_json

    if not (server := options.one("for")):
        raise InvalidParameter("for is required, as in ?for=nginx.")
    if options.file() == b"":  # Rules that refuse nobody would look like an answer.
        raise InvalidParameter("No body came. Send the robots.txt that the rules are to enforce.")
    who, unconfirmed = options.every("user_agent") or None, options.choice("include_unconfirmed") is not False
    result = maycrawl.server_rules(options.file(), server, who, include_unconfirmed=unconfirmed)
    return rules_json(result, MAX_REPLY_BYTES)


def crawlers(options: Options, _: SiteFiles) -> Json:
    from .._jobs.crawlers.writers import crawlers_json

    return crawlers_json(maycrawl.list_crawlers())


def _read(
    options: Options, site_files: SiteFiles, *also: str
) -> tuple["maycrawl.Robots", dict[str, Fetched]]:
    """The robots.txt that was sent, or else the site's, with the site's other files."""
    fresh, is_sent = options.flag("fresh"), options.has("robots") or options.posted is not None
    if is_sent == options.has("url"):
        raise InvalidParameter(
            "Give either url, for a site, or robots, for a file" + (", and not both." if is_sent else ".")
        )
    if is_sent:
        return maycrawl.parse(options.file()), {}
    files = site_files(options.required("url"), "robots.txt", *also, fresh=fresh)
    return maycrawl.parse(files["robots.txt"]), files


def _question(options: Options, parameter: str, *user_agents: str) -> Question:
    tested, site = options.one(parameter), options.one("url")
    split_url(tested or "/")
    return Question(
        (tested,) if tested else (), user_agents, page_of(site) if site and not tested else None, parameter
    )


def _require_utf8(file: bytes | str) -> None:
    """A fix goes back as JSON, which holds only Unicode."""
    try:
        file.decode() if isinstance(file, bytes) else file.encode()
    except UnicodeError:
        raise FixRefused(
            "The file is not UTF-8 (UTF-16, perhaps), so JSON cannot carry it back unchanged. "
            "Save it as UTF-8, or use the command line."
        ) from None

"""What crawlers did, by the access logs, against what the file asks of them."""

import copy
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, date, datetime
from functools import lru_cache, partial

from ..._base.arguments import one_text, texts
from ..._base.errors import InvalidParameter
from ..._base.octets import excerpt
from ..._base.paths import sent_path
from ..._base.results import Doubt
from ..._base.values import Rule
from ..._base.wording import comma_list, counted, quoted
from ..._core.agents import Agent
from ..._core.document import Document
from ..._core.doubts import file_doubts
from ..._robots import Robots, as_robots, document_of
from .clients import crawler_in
from .formats import LineReader
from .hosts import HostCounts
from .json_lines import JsonReader, read_fields
from .ranges import Ranges
from .report import NOTES, LogReport
from .request import NO_REQUEST, Request, host_of, number_of, time_of, url_of
from .templates import Template
from .verification import Verifier
from .visits import REFUSALS, Visitors, without_addresses

_HELD_BACK = 200
"""So many of the crawlers' requests wait while the log's main host is not yet known."""
_HOSTS_REMEMBERED = 1000
_OWN_FORMAT = "Describe its lines with --log-format, or name its JSON keys with --field."


def read_since(given: date | str) -> datetime:
    """A time without a zone is in UTC."""
    text = given.isoformat() if isinstance(given, date) else one_text(given, "since")
    try:
        since = datetime.fromisoformat(text.strip())
    except ValueError:
        raise InvalidParameter(
            f"{quoted(text)} is no date. Write 2026-01-31, or 2026-01-31T12:00 in UTC."
        ) from None
    return since if since.tzinfo else since.replace(tzinfo=UTC)


class LogReader:
    """A reader for logs that are not in files. Give it each log's lines, and then ask for the `report`."""

    def __init__(
        self,
        robots: Robots | bytes | str,
        since: date | str | None = None,
        ranges: Ranges | None = None,
        hosts: Iterable[str] | str = (),
        *,
        log_format: str | None = None,
        fields: Mapping[str, str] | Iterable[str] | str = (),
        forwarded: bool = False,
    ) -> None:
        self._document = document = document_of(as_robots(robots))
        document.require_readable()
        if document.is_mistaken:
            raise InvalidParameter("The first file is no robots.txt. Give the robots.txt, and then the logs.")
        if not isinstance(ranges, Ranges | None):
            raise InvalidParameter(f"ranges must be a Ranges, not {type(ranges).__name__}.")
        self._since = None if since is None else read_since(since)
        self._template = None if log_format is None else Template(one_text(log_format, "log_format"))
        self._json = JsonReader(read_fields(fields))
        if self._template and self._json.unseen:
            raise InvalidParameter("Choose either --log-format, for text, or --field, for JSON.")
        self._verifier = Verifier(ranges or Ranges(), forwarded)
        self._visitors = Visitors(self._verifier.ranges)
        self._crawler_in = lru_cache(maxsize=4096)(partial(crawler_in, document))
        self._verdict = lru_cache(maxsize=1024)(partial(_verdict, document))
        named = (*comma_list(texts(hosts, "hosts")), *map(str, document.origins))
        self._hosts = set(map(host_of, named))
        self._host_counts = None if self._hosts else HostCounts()
        self._waiting: list[tuple[Agent, Request]] = []
        self._hosts_left_out: set[str] = set()
        self._counts: Counter[str] = Counter()
        self._first_unreadable: str | None = None
        self._without_agents: list[str] = []

    def read(self, lines: Iterable[str] | str, name: str) -> None:
        """One log, as its lines or as one text."""
        self._read(re.split(r"\r\n?|\n", lines) if isinstance(lines, str) else texts(lines, "lines"), name)

    def _read(self, given: Iterable[str], name: str) -> None:
        """For lines that are known to be text."""
        requests = without_agent = unreadable = others = crawling = 0
        first_bad, has_agent = None, False
        host_counts, crawler_of = self._host_counts, self._crawler_in
        for number, line, request in LineReader(self._template, self._json).requests(given):
            if request is None:
                unreadable += 1
                first_bad = first_bad or f"{name}, line {number}: {_shown(line)}"
                continue
            if request is NO_REQUEST:
                others += 1
                continue
            requests += 1
            if request.host and host_counts:
                host_counts.add(request.host)
            if (header := request.agent) is None:
                without_agent += 1
            elif header not in ("", "-"):
                has_agent = True
                if agent := crawler_of(header[:2000]):
                    crawling += 1
                    self._take(agent, request)
        self._counts.update(
            requests=requests, without_agent=without_agent, unreadable=unreadable, others=others
        )
        self._counts["other_clients"] += requests - without_agent - crawling
        self._first_unreadable = self._first_unreadable or first_bad
        if unreadable and not requests:
            kind = "the given" if self._template else "a known"
            raise InvalidParameter(
                f"{name} has no line in {kind} format. {_OWN_FORMAT} The first is {first_bad}"
            )
        if requests and without_agent == requests:
            raise InvalidParameter(
                f"{name} has no user agent field, so no crawler can be told. Have the server log "
                "that header, or say where it stands with --log-format or --field."
            )
        if requests and not has_agent:
            self._without_agents.append(name)

    def _take(self, agent: Agent, request: Request) -> None:
        if self._hosts or not (request.host and host_of(request.host)):
            self._count(agent, request)
            return
        self._waiting.append((agent, request))
        if len(self._waiting) == _HELD_BACK:
            self._settle_host()

    def _settle_host(self) -> None:
        if self._waiting and self._host_counts:
            self._hosts = {self._host_counts.main()}
        while self._waiting:
            self._count(*self._waiting.pop(0))

    def _count(self, agent: Agent, request: Request) -> None:
        url, path, is_robots_txt, allowed, rule = self._verdict(agent, request.target)
        time = time_of(request.time)
        # A server that logs no host serves its own site to a probe that asks for a full URL.
        named = request.host if self._host_counts else request.host or url
        host = host_of(named) if named else ""
        is_own = not host or host in self._hosts
        if self._since and time is None and is_own:
            raise InvalidParameter("A request has no time that can be read, so --since cannot be kept to.")
        if self._since and time and time < self._since:
            self._counts["before" if is_own else "other_host"] += 1
            return
        status = number_of(request.status)
        if not is_own:
            self._counts.update(other_host=1, closed_on_other_host=not allowed and status < 400)
            if len(self._hosts_left_out) < _HOSTS_REMEMBERED:
                self._hosts_left_out.add(host)
            return
        breaks_rule = not allowed and status not in REFUSALS
        visits = self._visitors.of(agent.name, breaks_rule)
        is_verified = self._verifier.verifies(visits.token, request, breaks_rule)
        visits.count(time, number_of(request.size), is_verified)
        visits.read_robots_txt |= is_robots_txt and status not in REFUSALS
        if not allowed:
            visits.count_closed(path, rule, status, is_verified)
            self._counts["closed_without_status"] += request.status in (None, "")
        elif url and status in REFUSALS:
            visits.count_refused_open(path, status, is_verified)

    def report(self) -> LogReport:
        self._settle_host()
        counts, notes = self._counts, list(NOTES)
        if self._host_counts and self._hosts_left_out:
            [main] = self._hosts
            self._host_counts.refuse_rivals(main, self._hosts_left_out)
            notes.append(f"The file was taken to govern {without_addresses(main)}, the log's main host.")
        known, others = copy.deepcopy(self._visitors.listed())
        return LogReport(
            lines=counts["requests"] + counts["unreadable"] + counts["others"],
            unreadable=counts["unreadable"],
            without_user_agent=counts["without_agent"],
            other_host=counts["other_host"],
            before_since=counts["before"],
            crawlers=known,
            other_crawlers=others,
            notes=(*notes, *self._verifier.notes(known)),
            not_requests=counts["others"],
            doubts=(*self._doubts(), *self._verifier.doubts(known)),
            other_clients=counts["other_clients"],
        )

    def _doubts(self) -> Iterator[Doubt]:
        counts = self._counts
        yield from file_doubts(self._document, "The robots.txt")
        if not counts["requests"]:
            yield Doubt("no-requests", "The logs hold no request.")
        if count := counts["unreadable"]:
            message = f"{counted(count, 'line')} could not be read. The first is {self._first_unreadable}"
            yield Doubt("unreadable-lines", message)
        if count := counts["without_agent"]:
            yield Doubt("no-user-agent", f"The user agent field is missing from {counted(count, 'line')}.")
        for name in self._without_agents:
            yield Doubt(
                "no-user-agent", f"No line of {name} has a user agent. Have the server log that header."
            )
        for field, key in self._json.unseen.items():
            yield Doubt("field-not-found", f"No line has the key {quoted(key)} that was given for {field}.")
        if count := counts["closed_without_status"]:
            message = f"The log gives no status for {counted(count, 'request')} to closed paths."
            yield Doubt("no-status", f"{message} The server may have refused them.")
        if self._host_counts and (count := counts["closed_on_other_host"]):
            message = f"On other hosts than the main one, the file would close {counted(count, 'request')}."
            yield Doubt("host-guessed", f"{message} Say with --host which hosts it governs.")
        elif self._visitors.is_empty and (
            counts["before"] or (counts["other_host"] and not self._host_counts)
        ):
            yield Doubt("all-left-out", "Every crawler's request is for another host, or before --since.")


def _verdict(
    document: Document, agent: Agent, target: str
) -> tuple[str | None, str, bool, bool, Rule | None]:
    """The URL, its path, whether that is robots.txt, whether it is allowed, and by which rule."""
    url = url_of(target)
    path = sent_path(url or "/")
    is_robots_txt = path.partition("?")[0] == "/robots.txt"
    allowed, clause = (True, None) if is_robots_txt or not url else document.allows(agent, path)
    return url, path, is_robots_txt, allowed, clause and clause.rule


def _shown(line: str) -> str:
    """The first word of a log line is a visitor's address or host name."""
    if "\0" in line or line.count("\ufffd") > 10:
        return "no text. Unpack the file, or save it as UTF-8."
    return excerpt(
        without_addresses(re.sub(r"^\S*\.\S* (?=\S+ \S+ \[)", "[address] ", line[:400]).strip()), 200
    )

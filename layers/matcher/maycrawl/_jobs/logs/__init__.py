"""What crawlers did, by the access logs, against what the file asks of them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache

from ..._base.errors import InvalidParameter
from ..._base.octets import excerpt
from ..._base.paths import sent_path
from ..._base.wording import quoted
from ..._catalog import TOKEN, by_token, other_names
from ..._core.agents import Agent
from ..._core.dialects import RFC9309
from ..._robots import Robots, document_of
from ..gate import Status
from .formats import LineReader, Request, number_of, time_of, url_of
from .ranges import Ranges
from .visits import Visits, without_addresses

FREQUENT = 10
"""Requests, from which a crawler outside the catalog is listed."""

_OTHERS_COUNTED = 200
_OTHERS_TOLD = 20
_CRAWLER_WORD = re.compile("bot|spider|crawl|slurp|archiver|scrap", re.IGNORECASE)
_HOST = re.compile(r"(?:https?://)?(\[[^\]]*\]|[^/:?]*)")


@dataclass(frozen=True, slots=True)
class LogReport:
    lines: int
    unreadable: int
    first_unreadable: str | None
    without_user_agent: int
    other_host: int
    """Crawlers' requests to another host. They are in no other count, as are those before `since`."""
    before_since: int
    crawlers: tuple[Visits, ...]
    other_crawlers: tuple[Visits, ...]
    notes: tuple[str, ...]

    @property
    def status(self) -> Status:
        everyone = (*self.crawlers, *self.other_crawlers)
        if any(one.fetched_closed_path for one in everyone):
            return Status.FOUND
        is_unjudged = not everyone and (self.other_host or self.before_since)
        return (
            Status.UNSURE
            if is_unjudged or 2 * (self.unreadable + self.without_user_agent) > self.lines
            else Status.GOOD
        )


def read_since(text: str) -> datetime:
    try:
        since = datetime.fromisoformat(text.strip())
    except ValueError:
        raise InvalidParameter(
            f"{quoted(text)} is no date. Write 2026-01-31, or 2026-01-31T12:00 in UTC."
        ) from None
    return since if since.tzinfo else since.replace(tzinfo=UTC)


class LogReader:
    """Give it each log's lines with `read`, and then ask for the `report`."""

    def __init__(
        self,
        robots: Robots,
        since: datetime | None = None,
        ranges: Ranges | None = None,
        hosts: Iterable[str] = (),
    ) -> None:
        self._document = document = document_of(robots)
        document.require_readable()
        if document.is_mistaken:
            raise InvalidParameter("The first file is no robots.txt. Give the robots.txt, and then the logs.")
        self._since, self._ranges = since, ranges or Ranges()
        self._hosts = {_host_of(host) for host in (*hosts, *map(str, document.origins))}
        self._only_host = ""
        self._crawler_in = lru_cache(maxsize=4096)(self._identify)
        self._known: dict[str, Visits] = {}
        self._others: dict[str, Visits] = {}
        self._lines = self._unreadable = self._without_agent = self._other_host = self._before = 0
        self._first_unreadable: str | None = None

    def read(self, lines: Iterable[str], name: str) -> None:
        reader, readable, with_agent, first_bad = LineReader(), 0, 0, None
        for number, line in enumerate(lines, 1):
            if line.isspace():
                continue
            if line.startswith("#"):
                reader.read_directive(line)
                continue
            self._lines += 1
            request = reader.read(line)
            if request is None:
                self._unreadable += 1
                first_bad = first_bad or f"{name}, line {number}: {_shown(line)}"
                continue
            readable += 1
            if request.agent is not None:
                with_agent += 1
                if agent := self._crawler_in(request.agent[:2000]):
                    self._count(agent, request)
        if not readable:
            example = f" The first is {first_bad}" if first_bad else ""
            raise InvalidParameter(
                f"{name} has no line in a known format (combined, W3C, ALB or JSON).{example}"
            )
        if not with_agent:
            raise InvalidParameter(
                f"{name} has no user agent field, so no crawler can be told. Log in the combined format."
            )
        self._without_agent += readable - with_agent
        self._first_unreadable = self._first_unreadable or first_bad

    def _identify(self, header: str) -> Agent | None:
        agent = self._document.identify_sent(header)
        token = agent.name.lower()
        if not agent.is_found or not TOKEN.fullmatch(token):
            return None
        is_named = (
            token in by_token()
            or token in other_names()
            or token in self._document.reading(RFC9309).addressees
        )
        return agent if is_named or _CRAWLER_WORD.search(token) else None

    def _count(self, agent: Agent, request: Request) -> None:
        url, time = url_of(request.target), time_of(request.time)
        if not self._is_own(request.host or url or ""):
            self._other_host += 1
            return
        if self._since and time is None:
            raise InvalidParameter("A request has no time that can be read, so --since cannot be kept to.")
        if self._since and time and time < self._since:
            self._before += 1
            return
        visits = self._visits(agent.name)
        is_verified = visits.verified_requests is not None and self._ranges.holds(
            visits.token, request.address
        )
        visits.count(time, number_of(request.size), is_verified)
        if url is None:
            return
        path = sent_path(url)
        if path.partition("?")[0] == "/robots.txt":
            visits.read_robots_txt = True
            return
        allowed, clause = self._document.allows(agent, path)
        if not allowed:
            visits.count_closed(path, clause and clause.rule, number_of(request.status), is_verified)

    def _is_own(self, address: str) -> bool:
        host = _host_of(address)
        if not host or self._hosts:
            return not host or host in self._hosts
        self._only_host = self._only_host or host
        if host != self._only_host:
            both = without_addresses(f"{quoted(self._only_host)} and {quoted(host)}")
            raise InvalidParameter(
                f"The log has several hosts, such as {both}. Say with --host which this file governs."
            )
        return True

    def _visits(self, name: str) -> Visits:
        token = name.lower()
        if visits := self._known.get(token) or self._others.get(token):
            return visits
        crawler = by_token().get(token)
        if crawler and crawler.kind == "crawler":
            caveat = (
                f"{crawler.operator} says that robots.txt may not apply to it."
                if crawler.may_ignore_own_group
                else None
            )
            visits = self._known[token] = Visits(crawler.token, crawler.operator, caveat)
            if self._ranges.covers(crawler.token):
                visits.verified_requests = visits.verified_blocked_requests = 0
            return visits
        if len(self._others) == _OTHERS_COUNTED:
            self._others = {
                one.token.lower(): one for one in _busiest(self._others.values())[: _OTHERS_COUNTED // 2]
            }
        caveat = "This is a control token, which its operator never sends." if crawler else None
        return self._others.setdefault(token, Visits(without_addresses(name), None, caveat))

    def report(self) -> LogReport:
        others = [one for one in _busiest(self._others.values()) if one.requests >= FREQUENT][:_OTHERS_TOLD]
        notes = [
            "A name in a header can be forged. Requests are only claimed, unless --ranges verifies them.",
            (
                "The rules may be newer than the log, and crawlers keep a copy for a day or more. "
                "--since leaves out older requests."
            ),
            (
                "A control token such as Google-Extended makes no requests, so no log can show whether "
                "it is obeyed."
            ),
        ]
        if any(one.verified_requests == 0 for one in self._known.values()):
            notes.append(
                "Some crawler had no verified request. Behind a proxy, the log may hold the "
                "proxy's addresses."
            )
        counts = self._without_agent, self._other_host, self._before
        return LogReport(
            self._lines,
            self._unreadable,
            self._first_unreadable,
            *counts,
            tuple(_busiest(self._known.values())),
            tuple(others),
            tuple(notes),
        )


def _busiest(visits: Iterable[Visits]) -> list[Visits]:
    return sorted(visits, key=lambda one: -one.requests)


def _host_of(address: str) -> str:
    found = _HOST.match(address.lower())
    return found[1].rstrip(".") if found and found[1] not in ("-", "_") else ""


def _shown(line: str) -> str:
    """The first word of a log line is a visitor's address or host name."""
    return excerpt(
        without_addresses(re.sub(r"^\S*\.\S* (?=\S+ \S+ \[)", "[address] ", line[:400]).strip()), 200
    )

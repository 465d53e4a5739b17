"""Holding each crawler's request against the file, and booking it to the crawler's visits."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import lru_cache, partial
from typing import NamedTuple

from ..._base.errors import InvalidParameter
from ..._base.paths import sent_path
from ..._base.results import Doubt
from ..._base.values import Rule
from ..._base.wording import counted, listed, quoted
from ..._core.agents import Agent
from ..._core.document import Document
from .hosts import Hosts
from .rates import Rates
from .request import Request, as_requested, has_seconds, host_of, http_status, number_of, time_of, url_of
from .verification import Verifier
from .visits import REFUSALS, Visitors, Visits

_ROUTE = re.compile(r"/(?:\{\w++\+?\}|\[{1,2}[\w.]++\]{1,2})(?![^/ ])")
"""As API Gateway's `/{proxy+}`, or Next.js's `/[slug]`."""
_HELD_BACK = 200
"""So many of the crawlers' requests wait while the log's main host is not yet known."""


class _Verdict(NamedTuple):
    url: str | None
    path: str
    is_robots_txt: bool
    is_route: bool
    allowed: bool
    rule: Rule | None


class RequestJudge:
    def __init__(self, document: Document, hosts: Hosts, since: datetime | None, verifier: Verifier) -> None:
        self._hosts, self._since, self._verifier = hosts, since, verifier
        self._verdict = lru_cache(maxsize=1024)(partial(_verdict, document))
        self._waiting: list[tuple[Agent, Request]] = []
        self._judged = self._routes = 0
        self._foreign_logs: list[str] = []
        self.visitors = Visitors(verifier.ranges, document.crawl_delay)
        self.rates = Rates()
        self.counts: Counter[str] = Counter()

    def take_log(self, requests: Iterable[tuple[Agent, Request]], name: str) -> None:
        judged, elsewhere = self._judged, self.counts["closed_on_other_host"]
        for agent, request in requests:
            self._take(agent, request)
        if self._judged == judged and self.counts["closed_on_other_host"] > elsewhere:
            self._foreign_logs.append(name)

    def _take(self, agent: Agent, request: Request) -> None:
        if self._hosts.own or not (request.host and host_of(request.host)):
            self._count(agent, request)
            return
        self._waiting.append((agent, request))
        if len(self._waiting) == _HELD_BACK:
            self.catch_up()

    def catch_up(self) -> None:
        while self._waiting:
            self._hosts.settle()
            self._count(*self._waiting.pop(0))

    def _count(self, agent: Agent, request: Request) -> None:
        url, path, is_robots_txt, is_route, allowed, rule = self._verdict(agent, request.target)
        time, other_host = time_of(request.time), self._hosts.other(request, url)
        if self._since and time is None and not other_host:
            raise InvalidParameter(
                f"A request has no time that can be read, but {quoted(str(request.time))}, so --since cannot "
                "be kept to. A time must be as in 2026-01-31T12:00:00."
            )
        if self._since and time and time < self._since:
            self.counts["other_host" if other_host else "before"] += 1
            return
        size = number_of(request.size)
        status = http_status(request.status)
        if status == 0 and size:  # Something was sent after all.
            status = None
        is_refused = status in REFUSALS
        if other_host:
            is_served = not is_refused and (status or 0) < 400
            self.counts.update(other_host=1, closed_on_other_host=not allowed and is_served)
            self._hosts.leave_out(other_host)
            return
        breaks_rule = not allowed and not is_refused
        visits = self.visitors.of(agent, breaks_rule)
        is_verified = self._verifier.verifies(visits.token, request, breaks_rule)
        visits.count(time, size, is_verified)
        self._judged += 1
        self._routes += is_route
        if is_verified or visits.verified_requests is None:
            self._time(visits, time, request, is_robots_txt)
        visits.read_robots_txt |= is_robots_txt and not is_refused and (status or 200) < 500
        if not allowed:
            visits.count_closed(path, rule, is_refused, is_verified)
            if status is None:
                self.counts["closed_without_status"] += 1
        elif url and is_refused:
            visits.count_refused_open(path, status or 0, is_verified)

    def _time(self, visits: Visits, time: datetime | None, request: Request, is_robots_txt: bool) -> None:
        if time is None or not (time.second or has_seconds(request.time)):
            visits.untimed_requests += 1
            self.counts["untimed"] += 1
        else:
            host = host_of(request.host) if request.host and self._hosts.are_several else ""
            self.rates.add(visits, time, host, is_robots_txt)

    def notes(self) -> Iterator[str]:
        if count := self.counts["untimed"]:
            yield (
                f"The rates leave out {counted(count, 'request')} without a time that can be read to the "
                "second, such as 2026-01-31T12:00:00."
            )

    def doubts(self) -> Iterator[Doubt]:
        counts = self.counts
        if count := counts["closed_without_status"]:
            message = f"The log gives no status for {counted(count, 'request')} to closed paths."
            yield Doubt("no-status", f"{message} The server may have refused them.")
        if 2 * self._routes > self._judged:
            message = (
                "Most paths are routes, such as /{id}, and not what was asked for. Have the real path logged."
            )
            yield Doubt("route-for-path", message)
        if self._hosts.counts and (count := counts["closed_on_other_host"]):
            message = f"On other hosts than the main one, the file would close {counted(count, 'request')}."
            yield Doubt("host-guessed", f"{message} Say with --host which hosts it governs.")
        elif self.visitors.is_empty and (
            counts["before"] or (counts["other_host"] and not self._hosts.counts)
        ):
            yield Doubt("all-left-out", "Every crawler's request is for another host, or before --since.")
        elif self._foreign_logs and not self._hosts.counts:
            message = f"In {listed(self._foreign_logs, 4, 200)}, every crawler's request is for another host."
            yield Doubt("all-left-out", f"{message} If that is a name for your server, add it with --host.")


def _verdict(document: Document, agent: Agent, target: str) -> _Verdict:
    url = url_of(target)
    path = sent_path(as_requested(url or "/"))
    is_robots_txt = path.partition("?")[0] == "/robots.txt"
    allowed, clause = (True, None) if is_robots_txt or not url else document.allows(agent, path)
    return _Verdict(url, path, is_robots_txt, bool(_ROUTE.search(target)), allowed, clause and clause.rule)

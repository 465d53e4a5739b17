"""What crawlers did, by the access logs, against what the file asks of them."""

import copy
import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, date, datetime
from functools import lru_cache, partial

from ..._base.arguments import one_text, texts
from ..._base.errors import InvalidParameter
from ..._base.results import Doubt
from ..._base.wording import comma_list, quoted
from ..._core.dialects import RFC9309
from ..._core.doubts import file_doubts
from ..._robots import Robots, as_robots, document_of
from .clients import crawler_in
from .fields import Fields
from .hosts import Hosts
from .judging import RequestJudge
from .lines import Lines
from .names import read_fields
from .ranges import Ranges
from .report import LogReport
from .templates import Template
from .verification import Verifier
from .visits import Visits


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
        self._start = start = None if since is None else read_since(since)
        template = None if log_format is None else Template(one_text(log_format, "log_format"))
        crawler_of = lru_cache(maxsize=4096)(partial(crawler_in, document))
        self._fields = Fields(read_fields(fields))
        if template and not template.has_query:
            self._fields.lost_query = "the log format leaves out. Have the query logged"
        self._lines = Lines(template, self._fields, crawler_of)
        self._hosts = Hosts((*comma_list(texts(hosts, "hosts")), *map(str, document.origins)))
        self._verifier = Verifier(ranges or Ranges(), forwarded)
        self._judge = RequestJudge(document, self._hosts, start, self._verifier)

    def read(self, lines: Iterable[str] | str, name: str) -> None:
        """One log, as its lines or as one text."""
        self._read(re.split(r"\r\n?|\n", lines) if isinstance(lines, str) else texts(lines, "lines"), name)

    def _read(self, lines: Iterable[str], name: str) -> None:
        """For lines that are known to be text."""
        self._judge.take_log(self._lines.of_crawlers(lines, name, self._hosts.counts), name)

    def _query_doubts(self) -> Iterator[Doubt]:
        if why := self._fields.lost_query:
            rules = (rule for one in self._document.reading(RFC9309).sections for rule in one.rules)
            if rule := next((one for one in rules if one.type == "disallow" and "?" in one.pattern), None):
                yield Doubt("no-query", f"Line {rule.line} closes URLs by their query, which {why}.")

    def _excuses(self, everyone: Iterable[Visits]) -> Iterator[str]:
        """What to rule out before a finding is held against a crawler."""
        trespassers = [one for one in everyone if one.fetched_closed_path]
        if any(one.verified_requests is None for one in trespassers):
            yield "A name in a header can be forged. --ranges verifies a request by its address."
        if trespassers and self._start is None:
            yield (
                "The rules may be newer than the log, and crawlers keep a copy for a day or more. "
                "--since leaves out older requests."
            )

    def report(self) -> LogReport:
        self._judge.catch_up()
        counts, (known, others) = self._lines.counts, copy.deepcopy(self._judge.visitors.listed())
        self._judge.rates.fill_in((*known, *others))
        notes = (*self._fields.notes(), *self._judge.notes(), *self._hosts.notes())
        doubts = (
            *file_doubts(self._document, "The robots.txt"),
            *self._lines.doubts(),
            *self._fields.doubts(),
        )
        return LogReport(
            lines=counts["requests"] + counts["unreadable"] + counts["others"],
            unreadable=counts["unreadable"],
            without_user_agent=counts["without_agent"],
            other_host=self._judge.counts["other_host"],
            before_since=self._judge.counts["before"],
            crawlers=known,
            other_crawlers=others,
            notes=(*self._excuses((*known, *others)), *notes, *self._verifier.notes(known)),
            not_requests=counts["others"],
            doubts=(*doubts, *self._query_doubts(), *self._judge.doubts(), *self._verifier.doubts(known)),
            other_clients=counts["other_clients"],
            fields=self._fields.taken,
        )

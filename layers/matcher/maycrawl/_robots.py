"""The public face of one parsed file."""

import re
from functools import cached_property
from typing import TYPE_CHECKING

from ._base.arguments import one_text, url_text
from ._base.errors import FixRefused, InvalidParameter
from ._base.octets import as_bytes
from ._base.paths import url_parts
from ._base.results import Doubt, Status, status_of
from ._base.values import Fetched, Group, Question, RobotsWarning, Verdict
from ._base.wording import quoted
from ._core.agents import Agent
from ._core.dialects import RFC9309, dialect_named
from ._core.document import Access, Document
from ._core.doubts import file_doubts, question_doubts
from ._core.verdicts import explain

if TYPE_CHECKING:
    from ._lint import Inspection
    from ._policy.site_policy import SitePolicy

_PLACE = re.compile(r"https?://\S{1,4096}|(?:[A-Za-z]:)?[^\r\n:#]{1,4096}\.txt")


class Robots:
    """A parsed robots.txt, made by `parse` or `fetch`. Threads can share one."""

    def __init__(self, data: bytes, source: Fetched | None = None) -> None:
        self._document = document = Document(data, source)
        self.source = source
        self.state = document.state
        self.size = len(data)
        self.data = document.data
        """The bytes that crawlers read."""
        self.truncated = document.truncated
        self.octets = document.octets
        self._last_asked: tuple[object, Access | None] = None, None
        """A crawler asks about many URLs under one name, which is then looked up once."""

    def __reduce__(self) -> tuple[type["Robots"], tuple[bytes, Fetched | None]]:
        return Robots, (self._document.given, self.source)

    def allowed(self, url: str, user_agent: str | bytes, dialect: str | None = None) -> bool:
        """Whether the crawler may fetch the URL. `check` also says why, and whether that is sure."""
        asked, access = self._last_asked
        if access is None or asked != (user_agent, dialect):
            access = self._document.access(self._agent(user_agent, dialect))
            self._last_asked = (user_agent, dialect), access
        return access.allows(url_parts(url_text(url))[1])[0]

    def check(self, url: str, user_agent: str | bytes, dialect: str | None = None) -> Verdict:
        """The verdict, the rule behind it, and the dialects that would answer otherwise."""
        url, agent = url_text(url), self._agent(user_agent, dialect)
        typed = user_agent if isinstance(user_agent, str) else user_agent.decode("utf-8", "replace")
        doubts = (*self.doubts, *question_doubts(self._document, Question((url,), (typed,))))
        return explain(self._document, agent, url, doubts)

    def _agent(self, user_agent: str | bytes, dialect: str | None) -> Agent:
        if not isinstance(user_agent, (str, bytes)):
            raise InvalidParameter(
                f"A user agent must be a str, not {type(user_agent).__name__}. "
                "For several crawlers, use maycrawl.check."
            )
        return self._document.identify(user_agent, dialect and one_text(dialect, "dialect"))

    @cached_property
    def doubts(self) -> tuple[Doubt, ...]:
        """Why this may not be the file that crawlers read, or not all of it."""
        return tuple(file_doubts(self._document))

    @property
    def status(self) -> Status:
        return status_of(False, self.doubts)

    @property
    def groups(self) -> tuple[Group, ...]:
        return self.groups_in("rfc9309")

    def groups_in(self, dialect: str) -> tuple[Group, ...]:
        return self._document.reading(dialect_named(dialect)).groups

    @property
    def sitemaps(self) -> tuple[str, ...]:
        return self._document.reading(RFC9309).sitemaps

    def crawl_delay(self, user_agent: str | bytes, dialect: str | None = None) -> float | None:
        """The seconds that the file asks of this crawler, whether or not it supports Crawl-delay."""
        return self._document.crawl_delay(self._agent(user_agent, dialect))

    @property
    def warnings(self) -> tuple[RobotsWarning, ...]:
        """At most ten of a code, and one more entry that counts the rest. `lint` gives them all."""
        return self._inspection.shown

    @cached_property
    def policy(self) -> "SitePolicy | None":
        """What the file's block records. None without a block, or with one that a warning calls damaged."""
        if not self._document.may_have_marks:
            return None
        from ._policy.marks import Marked
        from ._policy.table import recorded_policy

        try:
            return recorded_policy(Marked(self._document))
        except FixRefused:
            return None

    @property
    def readable(self) -> bool:
        """False when we could not see what crawlers see. A missing file is a sure answer."""
        return self._document.is_readable

    def require_readable(self) -> None:
        self._document.require_readable()

    @property
    def text(self) -> str | None:
        """None without a file, and for a body that a redirect fetched from some other kind of address."""
        is_shown = self.state == "ok" and self._document.is_quotable
        return self.data.decode("utf-8", "replace") if is_shown else None

    @cached_property
    def _inspection(self) -> "Inspection":
        from ._lint import Inspection

        return Inspection(self._document)


def parse(data: bytes | str | Fetched) -> Robots:
    """Read a robots.txt from its contents. A path or an address in their place is refused."""
    if isinstance(data, Fetched):
        return Robots(data.body, data)
    if isinstance(data, str) and _PLACE.fullmatch(data):
        raise InvalidParameter(
            f"{quoted(data)} is where a file is, and not its contents. Give the file's text, which in Python "
            "maycrawl.load reads."
        )
    return Robots(as_bytes(data))


def as_robots(robots: Robots | bytes | str) -> Robots:
    return robots if isinstance(robots, Robots) else parse(robots)


def document_of(robots: Robots | bytes | str) -> Document:
    return as_robots(robots)._document


def inspection_of(robots: Robots) -> "Inspection":
    return robots._inspection

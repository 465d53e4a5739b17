"""The public face of one parsed file."""

from functools import cached_property
from typing import TYPE_CHECKING

from ._base.octets import as_bytes
from ._base.paths import split_url
from ._base.values import Fetched, Group, RobotsWarning, Verdict
from ._core.dialects import RFC9309, dialect_named
from ._core.document import Document
from ._core.verdicts import explain

if TYPE_CHECKING:
    from ._lint import Inspection

DEFAULT_USER_AGENT = "Googlebot"


class Robots:
    """Made by `parse` or `fetch`. Work is done on first use, and kept. Threads can share one."""

    def __init__(self, data: bytes, source: Fetched | None = None) -> None:
        self._document = document = Document(data, source)
        self.source = source
        self.state = document.state
        self.size = len(data)
        self.data = document.data
        """The bytes that crawlers read."""
        self.truncated = document.truncated
        self.octets = document.octets

    def __reduce__(self) -> tuple[type["Robots"], tuple[bytes, Fetched | None]]:
        return Robots, (self._document.given, self.source)

    def allowed(self, url: str, user_agent: str | bytes, dialect: str | None = None) -> bool:
        """The bare verdict."""
        return self._document.allows(self._document.identify(user_agent, dialect), split_url(url)[1])[0]

    def check(self, url: str, user_agent: str | bytes, dialect: str | None = None) -> Verdict:
        """The verdict, the rule behind it, and the dialects that would answer otherwise."""
        return explain(self._document, self._document.identify(user_agent, dialect), url)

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
        return self._document.crawl_delay(self._document.identify(user_agent, dialect))

    @property
    def warnings(self) -> tuple[RobotsWarning, ...]:
        """At most ten of a code, and one more entry that counts the rest. `lint` gives them all."""
        return self._inspection.shown

    @property
    def readable(self) -> bool:
        """False when we could not see what crawlers see. A missing file is a sure answer."""
        return self._document.is_readable

    def require_readable(self) -> None:
        self._document.require_readable()

    @property
    def text(self) -> str | None:
        """None without a file, and for a body that a redirect fetched from some other kind of address."""
        return (
            self.data.decode("utf-8", "replace")
            if self.state == "ok" and self._document.is_quotable
            else None
        )

    @cached_property
    def _inspection(self) -> "Inspection":
        from ._lint import Inspection

        return Inspection(self._document)


def parse(data: bytes | str | Fetched) -> Robots:
    """Read a robots.txt. No content makes this raise."""
    return Robots(data.body, data) if isinstance(data, Fetched) else Robots(as_bytes(data))


def lint(robots: Robots | bytes | str) -> tuple[RobotsWarning, ...]:
    """Every warning about a file, most severe first."""
    from ._lint import BUDGETS_FOR_ALL

    inspection = inspection_of(as_robots(robots))
    return inspection.with_edits(inspection.warnings, BUDGETS_FOR_ALL)


def as_robots(robots: Robots | bytes | str) -> Robots:
    return robots if isinstance(robots, Robots) else parse(robots)


def document_of(robots: Robots | bytes | str) -> Document:
    return as_robots(robots)._document


def inspection_of(robots: Robots) -> "Inspection":
    return robots._inspection

"""The immutable values that parsing, matching and fetching hand back."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

Basis = Literal["named", "fallback", "wildcard", "no-group", "no-file", "unreachable"]
Severity = Literal["error", "warning", "info"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "info")
State = Literal["ok", "missing", "forbidden", "unreachable"]


class Rule(NamedTuple):
    """An Allow or Disallow line, with its pattern as written."""

    type: Literal["allow", "disallow"]
    pattern: str
    line: int

    def __str__(self) -> str:
        return f"{self.type.capitalize()}: {self.pattern}"


@dataclass(frozen=True, slots=True)
class Group:
    user_agents: tuple[str, ...]
    line: int
    crawl_delay: float | None
    rules: tuple[Rule, ...]


@dataclass(frozen=True, slots=True)
class Disagreement:
    """Another dialect's opposite answer."""

    dialect: str
    allowed: bool
    rule: Rule | None


@dataclass(frozen=True, slots=True)
class Verdict:
    url: str
    user_agent: str
    dialect: str
    allowed: bool
    basis: Basis
    group: str | None
    rule: Rule | None
    reason: str
    disagreements: tuple[Disagreement, ...]
    cause: str = ""
    """The deciding line, or why there is none."""
    name_found: bool = True
    """False where the User-Agent header names no crawler. Then `user_agent` is the header itself."""


@dataclass(frozen=True, slots=True)
class Edit:
    """`text` replaces the lines from `line` to `end_line`. One less for `end_line` inserts it."""

    line: int
    end_line: int
    text: str
    safe: bool
    """Proven to change no crawler's access, delay or preference, in any real dialect."""


@dataclass(frozen=True, slots=True)
class RobotsWarning:
    code: str
    severity: Severity
    line: int | None
    message: str
    fix: str
    edit: Edit | None = None
    cause: str = field(default="", compare=False, repr=False)
    """Warnings of one code that share this are shown as one entry."""


@dataclass(frozen=True, slots=True)
class Fetched:
    """What came of asking a site for one file.

    `redirects` holds the addresses that were followed, in order. `problem` says why there is no file,
    where the status alone does not.
    """

    url: str
    state: State
    fetched_at: datetime
    status: int | None = None
    body: bytes = b""
    truncated: bool = False
    redirects: tuple[str, ...] = ()
    problem: str | None = None
    cached: bool = False
    headers: tuple[tuple[str, str], ...] = ()
    """The few that matter for this kind of resource, with lower-case names. Repeats are kept apart."""
    scheme_assumed: bool = False
    """The address was typed without one, so https was tried."""

    def header(self, name: str) -> str | None:
        return next((value for key, value in self.headers if key == name), None)

    @property
    def final_url(self) -> str:
        return self.redirects[-1] if self.redirects else self.url

    @property
    def quotable(self) -> bool:
        """Whether the body may be passed on. Otherwise a redirect would make us a proxy for any page."""
        return urlsplit(self.final_url).path.endswith(("/robots.txt", "/llms.txt"))

"""The answer to a crawler's question about one URL."""

from datetime import datetime
from typing import Literal, NamedTuple

from ..._base.errors import MaycrawlError
from ..._base.results import Doubt, Status, status_of
from ..._base.values import Rule, State
from ..._core.licences import Licence
from ..._core.uses import Consent, Statement

UrlState = State | Literal["invalid-url", "address-refused", "unknown", "other-origin"]


class Permission(NamedTuple):
    """Whether a crawler may fetch a URL, and what the site states about using it.

    In an `if`, it is true where `allowed` is, unless the site refuses `use`.
    """

    url: str
    user_agent: str
    allowed: bool
    state: UrlState
    """Of the site's robots.txt. Only with `ok` is a no the site's own refusal."""
    rule: Rule | None
    crawl_delay: float | None
    uses: dict[str, Consent]
    """For `ai-train`, `ai-input` and `search`: `permitted`, `refused` or `unstated`. A refusal is false."""
    statements: tuple[Statement, ...]
    """Where each of those was said."""
    licences: tuple[Licence, ...]
    digest: str | None
    """The SHA-256 of the robots.txt that the answer rests on."""
    fetched_at: datetime | None
    doubts: tuple[Doubt, ...]
    retry_at: datetime | None = None
    """After an outage, the time at which the site will be asked again."""
    use: str | None = None
    """The one that a check asked about."""

    def __bool__(self) -> bool:
        return self.allowed and not (self.use and not self.uses[self.use])

    def __hash__(self) -> int:
        return hash((*self[:6], self.statements, self.digest, self.doubts))

    @property
    def status(self) -> Status:
        return status_of(not self and self.state == "ok", self.doubts)


class Blocked(MaycrawlError):
    """A crawler's request was not sent. If that may change, `permission.retry_at` says when to try again."""

    code = "blocked"

    def __init__(self, message: str, permission: Permission) -> None:
        super().__init__(message, permission)
        self.permission = permission

    def __str__(self) -> str:
        return str(self.args[0])

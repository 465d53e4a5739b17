"""Errors as problem documents (RFC 9457)."""

from http import HTTPStatus

from .._base.errors import MaycrawlError, fault_of
from .._base.size_limit import Json

PROBLEMS = {
    "invalid-parameter": (400, "A parameter or the body is missing, malformed or over its limit."),
    "invalid-key": (401, "The key is unknown or revoked, or this API needs one."),
    "not-found": (404, "There is no such route."),
    "method-not-allowed": (405, "The route does not take this method."),
    "body-too-large": (413, "The body is over 2 MiB."),
    "address-refused": (
        422,
        "The site, or a redirect from it, is not public or is on a port that is not fetched.",
    ),
    "host-not-found": (422, "DNS says that the host does not exist."),
    "fix-refused": (422, "No edit could be proven to do what was asked and nothing else."),
    "quota-exceeded": (429, "The caller's allowance for the day is used up. See Retry-After."),
    "busy": (429, "Too many calls are in flight, but money is left. Try again in a few seconds."),
    "ceiling-reached": (503, "The operator's spending limit for the day is reached. See Retry-After."),
    "meter-unavailable": (503, "The meter cannot be reached, so nothing is spent. See Retry-After."),
    "internal-error": (500, "A fault on our side. It says nothing about the site."),
}
_RENAMED = {413: "Content Too Large", 422: "Unprocessable Content"}
"""By RFC 9110, which Python follows only from 3.13 on."""


class Problem(Exception):
    """A fault that only a request can have. The library's errors carry a `code` too."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(detail)
        self.code = code


def problem_json(error: Problem | MaycrawlError) -> Json:
    status, fault = HTTPStatus(PROBLEMS[error.code][0]), fault_of(error)
    return {
        "type": "about:blank",
        "title": _RENAMED.get(status, status.phrase),
        "status": status.value,
        "code": error.code,
        "detail": str(error),
    } | (fault._asdict() if fault else {})

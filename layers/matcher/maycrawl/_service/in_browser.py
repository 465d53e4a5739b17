"""The API's routes for a page that has no API. Its worker calls `respond`."""

from typing import NoReturn

from .._base.errors import InvalidParameter, MaycrawlError
from .._base.size_limit import Json, encode
from .operations import OPERATIONS
from .problems import Problem, problem_json
from .requests import Request, answer
from .sites import SiteFiles

_ROUTES = {one.route: one for one in OPERATIONS}


class _NoSites(SiteFiles):
    """It refuses, where a failed fetch could pass for the site's own answer."""

    def __call__(self, *_: object, **__: object) -> NoReturn:
        raise InvalidParameter(
            "A browser cannot fetch other sites' files. Open the site's robots.txt, and send its text."
        )

    origins = __call__


def respond(route: str, query: str, content_type: str, body: bytes) -> tuple[int, str]:
    """The status and the JSON."""
    status = 200
    try:
        document = _document(route, Request(query, {"content-type": content_type}, body))
    except (Problem, MaycrawlError) as error:
        document = problem_json(error)
        status = document["status"]
    return status, encode(document).decode()


def _document(route: str, request: Request) -> Json:
    if route not in _ROUTES:
        raise Problem("not-found", "There is no such route.")
    return answer(_ROUTES[route], request, _NoSites())

"""What a response's headers and HTML add to a permission."""

import re
from typing import Any

from ..._base.results import Doubt
from ..._base.wording import quoted
from ..._core.uses import consent_in
from ..page.uses import response_uses, telling_headers
from .result import Permission

_PLACE = re.compile(r"[^<\n]{1,4096}\.[a-z]{2,5}|(?:https?:/)?/[^<\s]{1,4096}", re.IGNORECASE)


def with_response(
    found: Permission, headers: Any, html: str | bytes | None, heed: frozenset[str]
) -> Permission:
    """A response can add a refusal, and lifts none of robots.txt. `heed` has names in lower case."""
    pairs = list(telling_headers(headers))
    if html is None and all(name == "content-type" for name, _ in pairs):
        return found
    statements, doubts = response_uses(pairs, html, heed | {found.user_agent.lower()}, found.statements)
    if isinstance(html, str) and _PLACE.fullmatch(html):
        message = (
            f"{quoted(html)} looks like where a page is. Give its contents as html, to have its tags read."
        )
        doubts.append(Doubt("signal-not-read", message))
    return found._replace(
        uses=consent_in(statements), statements=tuple(statements), doubts=(*found.doubts, *doubts)
    )

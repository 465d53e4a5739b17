"""A crawler's question about one URL: may I fetch it, and may I use it? No I/O."""

import hashlib
import re
from collections.abc import Iterable
from datetime import datetime
from typing import Any, Literal, NamedTuple

from ..._base.errors import InvalidParameter
from ..._base.results import Doubt, Status, status_of
from ..._base.values import Rule, State
from ..._base.wording import comma_list, quoted
from ..._catalog import PURPOSES, by_token, other_names, select, unconfirmed
from ..._core.agents import Agent, identify
from ..._core.names import likely_meant
from ..._core.uses import Answer, Licence, Statement, answers_of
from ..._robots import Robots, document_of, uses_of

UrlState = State | Literal["invalid-url", "address-refused", "unknown"]

_USE_OF_PURPOSE = {
    "ai-training": "ai-train",
    "ai-search": "ai-input",
    "ai-user-fetch": "ai-input",
    "search": "search",
}
_PLACE = re.compile(r"[^<\n]{1,4096}\.[a-z]{2,5}|(?:https?:/)?/[^<\s]{1,4096}", re.IGNORECASE)


class Permission(NamedTuple):
    """Whether a crawler may fetch a URL, and what the site states about using it.

    In an `if`, it counts as `allowed` does.
    """

    url: str
    user_agent: str
    allowed: bool
    state: UrlState
    """Of the site's robots.txt. Only with `ok` is a no the site's own refusal."""
    rule: Rule | None
    crawl_delay: float | None
    uses: dict[str, Answer]
    """For `ai-train`, `ai-input` and `search`: `permitted`, `refused` or `unstated`."""
    statements: tuple[Statement, ...]
    """Where each of those was said."""
    licences: tuple[Licence, ...]
    digest: str | None
    """The SHA-256 of the robots.txt that the answer rests on."""
    fetched_at: datetime | None
    doubts: tuple[Doubt, ...]

    def __bool__(self) -> bool:
        return self.allowed

    @property
    def status(self) -> Status:
        return status_of(not self.allowed and self.state == "ok", self.doubts)


def no_answer(url: str, user_agent: str, state: UrlState, doubt: Doubt) -> Permission:
    """Without a file to go by, the answer is no."""
    return Permission(url, user_agent, False, state, None, None, answers_of(()), (), (), None, None, (doubt,))


def read_heed(words: Iterable[str] | str) -> dict[str, str]:
    """From names and purposes to each name, with the use that a block of it is taken to refuse."""
    heeded = {}
    for word in comma_list(words):
        if word.lower() in PURPOSES and word.lower() not in _USE_OF_PURPOSE:
            raise InvalidParameter(f"heed takes names, or one of: {', '.join(_USE_OF_PURPOSE)}.")
        if word.lower() not in PURPOSES and (meant := likely_meant(word)):
            raise InvalidParameter(f"{quoted(word)} in heed looks like a misspelling of {meant}.")
        for name in ("*",) if word == "*" else (*select(word), *unconfirmed(word.lower())):
            known, other = by_token().get(name.lower()), other_names().get(name.lower())
            purpose = known.purpose if known else other and other.likely_purpose
            heeded[name] = _USE_OF_PURPOSE.get(purpose or "", "ai-train")
    return heeded


class Judge:
    """One file's answers to one crawler. What is the same for every path is worked out once."""

    def __init__(
        self, robots: Robots, user_agent: str, heed: dict[str, str], doubts: Iterable[Doubt] = ()
    ) -> None:
        self._document = document = document_of(robots)
        self._agent = agent = document.identify_sent(user_agent)
        self._uses = uses = uses_of(robots)
        # Crawlers with the same rules are asked once, under the first of their names.
        heeded = {
            (one.dialect, document.policy(one), use): one
            for one, use in ((identify(name), use) for name, use in reversed(heed.items()))
        }
        self._heeded: list[tuple[Agent, str]] = [(one, use) for (_, _, use), one in heeded.items()]
        self._depends_on_path = bool(heed) or uses.depends_on_path(agent)
        self._stated: dict[bool, tuple[dict[str, Answer], tuple[Statement, ...]]] = {}
        self._delay, self._licences = document.crawl_delay(agent), uses.licences(agent)
        self._digest = hashlib.sha256(document.given).hexdigest() if document.state == "ok" else None
        self._fetched_at = robots.source.fetched_at if robots.source else None
        self._doubts = (*robots.doubts, *doubts, *uses.doubts(agent))
        self.worst_steps = sum(one.worst_steps for one in document.policy(agent)) + uses.worst_steps(agent)

    def permission(self, url: str, path: str) -> Permission:
        allowed, clause = self._document.allows(self._agent, path)
        if self._depends_on_path or allowed not in self._stated:
            statements = (*self._uses.statements(self._agent, path, allowed), *self._blocks(path))
            stated = self._stated[allowed] = answers_of(statements), statements
        else:
            stated = self._stated[allowed]
        return Permission(
            url,
            self._agent.name,
            allowed,
            self._document.state,
            clause and clause.rule,
            self._delay,
            stated[0].copy(),
            stated[1],
            self._licences,
            self._digest,
            self._fetched_at,
            self._doubts,
        )

    def _blocks(self, path: str) -> Iterable[Statement]:
        for agent, use in self._heeded:
            allowed, clause = self._document.allows(agent, path)
            if clause and not allowed:
                yield Statement(
                    use, False, f"line {clause.rule.line} of robots.txt, which blocks {agent.name}"
                )


def with_response(
    found: Permission, headers: Any, html: str | bytes | None, heed: Iterable[str]
) -> Permission:
    """A response can add a refusal, and never lift one."""
    from ..page.uses import response_uses  # The Lambda layer has no HTML parser.

    own, doubts = response_uses(headers, html, {name.lower() for name in (found.user_agent, *heed)})
    if isinstance(html, str) and _PLACE.fullmatch(html):
        message = (
            f"{quoted(html)} looks like where a page is. Give its contents as html, to have its tags read."
        )
        doubts.append(Doubt("signal-not-read", message))
    statements = (*found.statements, *own)
    return found._replace(uses=answers_of(statements), statements=statements, doubts=(*found.doubts, *doubts))

"""Checking URLs on any number of sites, each by its own robots.txt."""

import contextlib
import time
from collections import Counter
from collections.abc import Iterable

from ..._base.addresses import Origin, request_of
from ..._base.errors import InvalidParameter, MaycrawlError
from ..._base.values import DEFAULT_USER_AGENT, Fetched, Question
from ..._core.document import Document
from ..._core.doubts import question_doubts
from ..._core.matcher import length_factor
from ..._io.site import fetch_files
from ..client.judges import Judges
from ..client.origins import Fetch, Origins
from .job import summed_up
from .question import WholeUrls, user_agents_in
from .result import Check

_STEPS_A_BYTE, _STEPS_AN_ANSWER = 2, 60


def check_sites(
    urls: Iterable[str] | str,
    user_agents: Iterable[str] | str = DEFAULT_USER_AGENT,
    *,
    use: str | None = None,
    allow_private: bool = False,
    fetch: Fetch | None = None,
    max_steps: int | None = None,
) -> Check:
    """Say whether crawlers may fetch each URL, by the robots.txt of the URL's own site.

    A block is a finding, and so is a refusal of `use`. The files are fetched under maycrawl's name, or by
    `fetch`. With `max_steps`, a job that could take more work is refused once the files are known.
    """
    question, given = Question(user_agents=tuple(user_agents_in(user_agents))), WholeUrls(urls)
    tuple(question_doubts(Document(b""), question))  # A purpose that is mistyped is refused before any fetch.

    def fetch_robots(origin: Origin) -> Fetched:
        return fetch_files(origin, ["robots.txt"], allow_private)["robots.txt"]

    judges = Judges(Origins(fetch or fetch_robots, None, time.time), question.user_agents, {})
    listed = given if max_steps is None else _within(max_steps, judges, list(given))
    return summed_up(judges.stream(listed), given, question, use)


def _within(max_steps: int, judges: Judges, urls: list[str]) -> list[str]:
    lengths: Counter[str] = Counter()
    for url in urls:
        with contextlib.suppress(MaycrawlError):
            origin, path = request_of(url)
            lengths[origin] += length_factor(path)
    for origin, future in {origin: judges.origins.ask(origin) for origin in lengths}.items():
        known = future.result()
        max_steps -= _STEPS_A_BYTE * len(known.copy.file.body if known.copy else b"")
        if max_steps >= 0 and (panel := judges.panel(origin, known)):
            max_steps -= lengths[origin] * (_STEPS_AN_ANSWER * len(panel.judges) + panel.worst_steps)
        if max_steps < 0:
            raise InvalidParameter(
                "These sites have too many rules for so many URLs and crawlers. Send fewer at a time."
            )
    return urls

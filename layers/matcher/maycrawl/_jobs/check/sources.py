"""Checking URLs on any number of sites, each by its own robots.txt."""

import contextlib
import time
from collections import Counter
from collections.abc import Iterable

from ..._base.addresses import Origin, request_of
from ..._base.arguments import url_texts
from ..._base.errors import InvalidParameter, MaycrawlError
from ..._base.values import DEFAULT_USER_AGENT, Fetched, Question
from ..._core.document import Document
from ..._core.doubts import question_doubts
from ..._core.matcher import length_factor
from ..._core.uses import use_named
from ..._io.site import fetch_files
from ..client.judges import Judges
from ..client.origins import Fetch, Origins
from .bulk import user_agents_in
from .sites_check import SitesCheck

_STEPS_A_BYTE, _STEPS_AN_ANSWER = 2, 60


def check_sites(
    urls: Iterable[str] | str,
    user_agents: Iterable[str] | str = DEFAULT_USER_AGENT,
    *,
    use: str | None = None,
    allow_private: bool = False,
    fetch: Fetch | None = None,
    max_steps: int | None = None,
) -> SitesCheck:
    """Say whether crawlers may fetch each URL, by the robots.txt of the URL's own site.

    A block is a finding, and so is a refusal of `use`. The files are fetched under maycrawl's name, or by
    `fetch`. With `max_steps`, a job that could take more work is refused once the files are known.
    """
    names, use = user_agents_in(user_agents), None if use is None else use_named(use)
    # With no one file to tell, a name must be sound by itself.
    unclear = tuple(question_doubts(Document(b""), Question(user_agents=tuple(names))))

    def fetch_robots(origin: Origin) -> Fetched:
        return fetch_files(origin, ["robots.txt"], allow_private)["robots.txt"]

    judges, listed = (
        Judges(Origins(fetch or fetch_robots, None, time.time), names, {}),
        url_texts(urls, "urls"),
    )
    if max_steps is not None:
        listed = iter(_within(max_steps, judges, list(listed)))
    result = SitesCheck(judges.stream(listed), use, urls)
    result.list_doubts += unclear
    return result


def _within(max_steps: int, judges: Judges, urls: list[str]) -> list[str]:
    lengths: Counter[str] = Counter()
    for url in urls:
        with contextlib.suppress(MaycrawlError):
            origin, path = request_of(url)
            lengths[origin] += length_factor(path)
    for origin, future in {origin: judges.origins.ask(origin) for origin in lengths}.items():
        known = future.result()
        max_steps -= _STEPS_A_BYTE * len(known.copy.file.body if known.copy else b"")
        if max_steps >= 0:
            max_steps -= lengths[origin] * sum(
                _STEPS_AN_ANSWER + one.worst_steps for one in judges.of(origin, known)
            )
        if max_steps < 0:
            raise InvalidParameter(
                "These sites have too many rules for so many URLs and crawlers. Send fewer at a time."
            )
    return urls

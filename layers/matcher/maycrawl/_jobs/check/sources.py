"""Checking URLs on any number of sites, each by its own robots.txt."""

import contextlib
import sys
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from concurrent.futures import wait
from functools import lru_cache, partial
from itertools import starmap

from ..._base.addresses import request_of
from ..._base.budget import Budget
from ..._base.errors import MaycrawlError
from ..._base.listed import ListReading
from ..._base.paths import split_url
from ..._base.values import DEFAULT_USER_AGENT, Question
from ..._core.document import Document
from ..._core.doubts import question_doubts
from ..client.copies import ROBOTS
from ..client.fetches import Fetch, from_sites
from ..client.judges import Case, Judges
from ..client.origins import Origins
from ..client.panel import Ruling
from ..client.reservations import Addition
from ..client.sources import Sources
from ..page.well_known import TDMREP
from .job import summed_up
from .question import WholeUrls, user_agents_in
from .result import Check
from .work import matching_steps, paid_for, reading_steps, refusing_too_much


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

    A block is a finding, and so is a refusal of `use`. The files are fetched under maycrawl's name, with each
    site's tdmrep.json, or robots.txt alone by `fetch`. With `max_steps`, a job that could take more work is
    refused once the files are known.
    """
    fetches = {ROBOTS: fetch} if fetch else from_sites(allow_private, time.time)
    origins = Origins(Sources(fetches, None, time.time))
    return check_origins(urls, user_agents, use, origins, None if max_steps is None else Budget(max_steps))


def check_origins(
    urls: Iterable[str] | str,
    user_agents: Iterable[str] | str,
    use: str | None,
    origins: Origins,
    budget: Budget | None,
) -> Check:
    """A fetch may draw on the same budget."""
    question, given = Question(user_agents=tuple(user_agents_in(user_agents))), WholeUrls(urls)
    tuple(question_doubts(Document(b""), question))  # A purpose that is mistyped is refused before any fetch.
    judges_of = partial(Judges, origins, question.user_agents, {}, origins.fetches(TDMREP))
    if budget is None:
        return summed_up(_rulings(judges_of().cases(given)), given, question, use)
    # The budget pays for reading each robots.txt once, and bounds their size.
    judges = judges_of(max_bytes=sys.maxsize)
    with refusing_too_much("These sites' files are"):
        listed = list(given)
        _reserve(budget, judges, listed, question)
        return summed_up(paid_for(_rulings(judges.cases(listed)), budget), given, question, use)


def with_tdmrep(found: Check, *, allow_private: bool = False) -> Check:
    """A check by a site's robots.txt, with what that site's tdmrep.json says about training.

    That file is fetched. A check by a file on disk, or of many sites, comes back as it is.
    """
    if not (found.robots and (served := found.robots.source)):
        return found
    fetches = {**from_sites(allow_private, time.time), ROBOTS: lambda _: served}
    return with_reservations(found, Origins(Sources(fetches, None, time.time)))


def with_reservations(found: Check, origins: Origins) -> Check:
    if not (found.robots and found.robots.source):
        return found
    [site] = Judges(origins, found.user_agents, {}, True).cases([found.robots.source.url])
    amended = lru_cache(maxsize=1024)(_amended)

    def reserved(url: str, ruling: Ruling) -> tuple[str, Ruling]:
        addition = None if ruling.is_set_apart else site.reservations.addition(split_url(url)[1])
        return url, amended(ruling, addition) if addition else ruling

    given = ListReading(found._list_doubts, found.notes)
    rulings = starmap(reserved, found._rows)
    return summed_up(rulings, given, found._question, found.use, found.robots, found.dialect)


def _amended(ruling: Ruling, addition: Addition) -> Ruling:
    return Ruling(tuple(map(addition.to, ruling.permissions)))


def _rulings(cases: Iterable[Case]) -> Iterator[tuple[str, Ruling]]:
    amended = lru_cache(maxsize=1024)(_amended)
    for url, path, panel, reservations in cases:
        ruling, addition = panel.ruling(path), reservations.addition(path)
        yield url, amended(ruling, addition) if addition else ruling


def _reserve(budget: Budget, judges: Judges, urls: list[str], question: Question) -> None:
    paths = defaultdict(list)
    for url in urls:
        with contextlib.suppress(MaycrawlError):
            origin, path = request_of(url)
            paths[origin].append(path)
    asked = [judges.origins.ask(origin, ROBOTS) for origin in paths]
    wait(asked)  # So that a refusal leaves no fetch running.
    known = [future.result() for future in asked]
    budget.spend(reading_steps([one.copy.file.body for one in known if one.copy], question.user_agents))
    for origin, its_paths in paths.items():
        budget.spend(matching_steps(judges.panel(origin), its_paths))

"""Whether crawlers may fetch each of many URLs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import chain

from ..._base.arguments import url_texts
from ..._base.errors import InvalidParameter
from ..._base.paths import split_url
from ..._base.results import Doubt, Status, status_of
from ..._base.values import DEFAULT_USER_AGENT, Question, RobotsWarning, Rule, Verdict
from ..._base.wording import counted
from ..._catalog import PURPOSES, by_token
from ..._core.doubts import has_dot_segment, question_doubts, unclear_url
from ..._core.matcher import length_factor
from ..._core.uses import Answer, Statement, answers_of, use_named
from ..._lint import capped, is_doubt
from ..._robots import Robots, as_robots, document_of, inspection_of, uses_of
from .bulk import Answers, CohortTally, UrlCheck, UrlChecker
from .rows import Rows

Verdicts = tuple[tuple[str, bool, Rule | None], ...]


@dataclass(frozen=True, eq=False)
class Check:
    """The verdicts on many URLs for several crawlers. Iterate for a `UrlCheck` for each pair.

    In an `if`, it counts as `allowed` does.
    """

    robots: Robots
    user_agents: tuple[str, ...]
    dialect: str | None
    checked: int
    """How many URLs."""
    summary: tuple[CohortTally, ...]
    other_origins: dict[str, int]
    """How many URLs were set apart because the file does not govern them, by their site."""
    question: Question
    doubts: tuple[Doubt, ...]
    list_doubts: tuple[Doubt, ...]
    """Those of the doubts that come from reading the list of URLs."""
    notes: tuple[str, ...]
    use: str | None
    refused: int
    """How many of the URLs the file refuses `use` of, to at least one of the crawlers."""
    _checker: UrlChecker = field(repr=False)
    _rows: Rows[Answers | None] = field(repr=False)

    @property
    def status(self) -> Status:
        """A block that only an outage causes is no finding."""
        return status_of(
            self.refused or (not self._checker.all_allowed and self.robots.readable), self.doubts
        )

    @property
    def allowed(self) -> bool:
        """Some URLs were checked, none was left unread, and every crawler may fetch them all."""
        return self._checker.all_allowed and self.checked > 0 and not (self.list_doubts or self.other_origins)

    def __bool__(self) -> bool:
        return self.allowed

    @property
    def warnings(self) -> tuple[RobotsWarning, ...]:
        """The file's errors, which may explain a surprising verdict. `lint` gives all warnings."""
        inspection = inspection_of(self.robots)
        chosen = (
            one
            for one in inspection.warnings
            if one.severity == "error" or (is_doubt(one) and not self.robots.readable)
        )
        return inspection.with_edits(capped(chosen))

    def by_url(self) -> Iterator[tuple[str, Verdicts]]:
        """Each checked URL, with each crawler's name, verdict and deciding rule."""
        verdicts = lru_cache(maxsize=1024)(self._verdicts)
        return ((url, found) for url, place in self._rows if (found := verdicts(place)))

    def _verdicts(self, place: int) -> Verdicts:
        answers = self._rows.answers[place]
        return tuple(self._checker.verdicts(answers)) if answers else ()

    def __iter__(self) -> Iterator[UrlCheck]:
        return (UrlCheck(url, *verdict) for url, verdicts in self.by_url() for verdict in verdicts)

    def explained(self, one: UrlCheck) -> Verdict:
        """The same verdict in full, with its group and the dialects that disagree."""
        typed = self.question.user_agents[self.user_agents.index(one.user_agent)]
        return self.robots.check(one.url, typed, self.dialect)

    def statements(self, one: UrlCheck) -> tuple[Statement, ...]:
        """What the file says to this crawler about using the page."""
        agent = self._checker.agents[self.user_agents.index(one.user_agent)]
        return tuple(uses_of(self.robots).statements(agent, split_url(one.url)[1], one.allowed))

    def uses(self, one: UrlCheck) -> dict[str, Answer]:
        """The same in a word for each use, as a `Permission` has it."""
        return answers_of(self.statements(one))

    def set_apart(self) -> Iterator[str]:
        """The URLs that `other_origins` counts."""
        return (url for url, place in self._rows if self._rows.answers[place] is None)


def check(
    robots: Robots | bytes | str,
    urls: Iterable[str] | str = (),
    user_agents: Iterable[str] | str = DEFAULT_USER_AGENT,
    dialect: str | None = None,
    *,
    by_path: Iterable[str] | str = (),
    use: str | None = None,
    max_steps: int | None = None,
) -> Check:
    """Say whether crawlers may fetch each URL, and which line decides.

    `user_agents` takes names, purposes and whole headers. Those of `urls` that the file does not govern are
    counted and not checked. The URLs in `by_path` come first, and are checked by their paths wherever they
    are. A block is a finding, and so is a refusal of `use`, such as `ai-train`. With `max_steps`, a job that
    could take more work is refused before it starts.
    """
    robots, asked = as_robots(robots), tuple(url_texts(by_path, "by_path"))
    document, checker, listed = (
        document_of(robots),
        UrlChecker(robots, user_agents, dialect),
        url_texts(urls, "urls"),
    )
    if max_steps is not None:
        listed = iter(_within(max_steps, robots, checker, list(listed)))
    unclear: list[Doubt] = []
    is_loaded = hasattr(urls, "doubts")  # Its reader has made sure that each entry is one URL.

    def answers(url: str, is_asked: bool) -> tuple[str, Answers | None]:
        _refuse_crawler(url)
        is_suspect = not (is_asked or unclear) and (not is_loaded or has_dot_segment(url))
        if is_suspect and (doubt := unclear_url(url)):
            unclear.append(doubt)
        return url, checker.count(url) if is_asked or checker.governs(url) else None

    rows = Rows(chain((answers(url, True) for url in asked), (answers(url, False) for url in listed)))
    list_doubts = (*getattr(urls, "doubts", ()), *unclear)
    doubts = (*question_doubts(document, Question(asked)), *list_doubts)
    own = [one for one in checker.doubts if one.code != "nothing-checked" or not doubts]
    if checker.other_origins:
        skipped = counted(checker.other_origins.total(), "URL")
        message = (
            f"This answer leaves out {skipped} on another origin. "
            "Name no site or file, to have each URL judged by its own."
        )
        own.append(Doubt("other-origin", message))
    result = Check(
        robots=robots,
        user_agents=tuple(checker.user_agents),
        dialect=dialect,
        checked=checker.checked,
        summary=tuple(checker.summary()),
        other_origins=dict(checker.other_origins.most_common()),
        question=replace(checker.question, urls=asked),
        doubts=(*own, *doubts),
        list_doubts=list_doubts,
        notes=tuple(getattr(urls, "notes", ())),
        use=use and use_named(use),
        refused=0,
        _checker=checker,
        _rows=rows,
    )
    return result if use is None else _with_refusals(result, use_named(use))


def _with_refusals(result: Check, use: str) -> Check:
    refused = sum(
        any(result.uses(UrlCheck(url, *verdict))[use] == "refused" for verdict in verdicts)
        for url, verdicts in result.by_url()
    )
    unread = dict.fromkeys(
        doubt for agent in result._checker.agents for doubt in uses_of(result.robots).doubts(agent)
    )
    return replace(result, refused=refused, doubts=(*result.doubts, *unread))


def _within(max_steps: int, robots: Robots, checker: UrlChecker, urls: list[str]) -> list[str]:
    """Wildcard rules times URLs could take minutes."""
    lengths = sum(length_factor(split_url(url)[1]) for url in urls)
    steps = checker.cohorts.worst_steps + sum(map(uses_of(robots).worst_steps, checker.agents))
    if steps * lengths > max_steps:
        raise InvalidParameter(
            "This file has too many wildcard rules for so many URLs and crawlers. Send fewer at a time."
        )
    return urls


def _refuse_crawler(url: str) -> None:
    """`check robots.txt GPTBot` would otherwise give Googlebot's verdict on /GPTBot."""
    if (word := url.lower()) in by_token() or (word in PURPOSES and word.startswith("ai-")):
        raise InvalidParameter(f"{url} names crawlers. Write -a {url}, or /{url} for the path.")

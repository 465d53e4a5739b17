"""Whether crawlers may fetch each of many URLs. One file and many sites differ only in who rules."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice

from ..._base.arguments import url_texts
from ..._base.budget import Budget
from ..._base.listed import ListReading
from ..._base.paths import split_url
from ..._base.results import Doubt, Status, status_of
from ..._base.values import DEFAULT_USER_AGENT, Question
from ..._core.agents import identify
from ..._core.document import Document
from ..._core.doubts import question_doubts
from ..._core.uses import use_named
from ..._robots import Robots, as_robots, document_of
from ..client.panel import NoPanel, Panel, Ruling
from ..page.well_known import NOT_READ, UNCLEAR
from .question import Urls, coverage_doubts, refuse_crawler, user_agents_in
from .result import Check
from .rows import Rows
from .tally import Tally
from .work import matching_steps, paid_for, reading_steps, refusing_too_much

_DOUBTS_TOLD = 50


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
    set apart and not checked. The URLs in `by_path` come first, and are checked by their paths wherever they
    are. A block is a finding, and so is a refusal of `use`, such as `ai-train`. Nothing is fetched, so for a
    site's tdmrep.json see `with_tdmrep`. With `max_steps`, a job that could take more work is refused.
    """
    robots, given = as_robots(robots), Urls(urls)
    typed = tuple(given.follow(url_texts(by_path, "by_path")))
    question = Question(typed, tuple(user_agents_in(user_agents)))
    document = document_of(robots)
    agents = [document.identify(name, dialect) for name in question.user_agents]
    for url in question.urls:
        refuse_crawler(url)
    ungoverned = Doubt("other-origin", "This URL is on another origin, which has a robots.txt of its own.")
    set_apart = NoPanel([agent.name for agent in agents], "other-origin", ungoverned).ruling("/")
    budget, listed = (None, given) if max_steps is None else (Budget(max_steps), list(given))
    with refusing_too_much("This file's rules are"):
        if budget:
            budget.spend(reading_steps([document.data], question.user_agents, dialect))
        panel = Panel(robots, agents, {})
        rulings: Iterable[tuple[str, Ruling]] = chain(
            ((url, panel.ruling(split_url(url)[1])) for url in question.urls),
            (
                (url, panel.ruling(split_url(url)[1]) if document.governs(url) else set_apart)
                for url in listed
            ),
        )
        if budget:
            budget.spend(matching_steps(panel, (split_url(url)[1] for url in listed)))
            rulings = paid_for(rulings, budget)
        return summed_up(rulings, given, question, use, robots, dialect)


def summed_up(
    rulings: Iterable[tuple[str, Ruling]],
    urls: Urls | ListReading,
    question: Question,
    use: str | None,
    robots: Robots | None = None,
    dialect: str | None = None,
) -> Check:
    use, tally = None if use is None else use_named(use), Tally()
    rows = Rows(map(tally.add, rulings))
    # With no one file to tell, a name must be sound by itself.
    document = document_of(robots) if robots else Document(b"")
    unclear = tuple(question_doubts(document, question))
    names = tuple((document.identify(one) if robots else identify(one)).name for one in question.user_agents)
    checked, refused = sum(tally.counts.values()), tally.urls(lambda one: use and not one.uses[use])
    # A signal that was not read cannot change a file's verdicts. A crawler on many sites is bound by it.
    of_files = robots.doubts if robots and not (use and checked) else _first_doubts(tally.counts, use)
    shared = (*unclear, *urls.doubts, *coverage_doubts(checked, tally.other_origins, urls.doubts))
    doubts = (*of_files, *shared)
    is_whole = checked > 0 and not (urls.doubts or tally.other_origins or (unclear and not robots))
    return Check(
        robots=robots,
        user_agents=names,
        dialect=dialect,
        use=use,
        allowed=is_whole and not tally.urls(lambda one: not one.allowed),
        checked=checked,
        refused=refused,
        unanswered=tally.urls(lambda one: not one.allowed and one.state != "ok"),
        summary=tally.summary(names),
        status=status_of(refused or tally.urls(lambda one: one.status == Status.FOUND), doubts),
        doubts=doubts,
        notes=urls.notes,
        _question=question,
        _shared_doubts=shared,
        _list_doubts=urls.doubts,
        _rows=rows,
    )


def _first_doubts(rulings: Iterable[Ruling], use: str | None) -> Sequence[Doubt]:
    """Those that bear on what the check asks."""
    aside = ("delay-unclear", *(() if use == "ai-train" else (NOT_READ, UNCLEAR)))
    of_rows = (doubt for ruling in rulings for one in ruling.permissions for doubt in one.doubts)
    every = dict.fromkeys(doubt for doubt in of_rows if doubt.code not in aside)
    told = list(islice(every, _DOUBTS_TOLD))
    if len(every) > len(told):
        told.append(Doubt("more-doubts", "There are more doubts. Each URL's own answer has them."))
    return told

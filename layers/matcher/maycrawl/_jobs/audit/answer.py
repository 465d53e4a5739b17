"""An audit as a site's owner asks for it: who may train, who can find the site, and what to do next."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..._base.results import Doubt
from ..._base.values import KEPT_OUT, LET_IN, RobotsWarning, Stance
from ..._base.wording import listed
from ..._catalog import MAJOR_SEARCH, major_first, select
from ..._core.document import Document
from ..._core.managed import managed_parts
from ..._core.outcomes import has_ignored_rules, is_absent, outcome
from ..._core.preferences import Preference, preferences
from ..._proof.access import Access
from ..._proof.needs import opens_no_section

COSTS = {
    "ai-training": (
        "Google Search is not affected, but Gemini stops using the site in its answers. "
        "Nothing already collected is removed."
    ),
    "ai-search": "AI search engines stop reading the site, so it is less likely to be cited in AI answers.",
    "ai-user-fetch": "Assistants may refuse to open a page for their users. Some ignore the block.",
    "search": "The site fades from Google, Bing and other search results.",
}
"""What an owner gives up by blocking each purpose."""
_UNSEEN = (
    "This starts a new file. If the site has one that we were not shown, uploading it replaces those rules."
)


@dataclass(frozen=True, slots=True)
class NextStep:
    """The edit that most owners want next, as arguments for `fix`, and what it costs."""

    label: str
    cost: str
    block: tuple[str, ...] = ("ai-training",)
    allow: tuple[str, ...] = ()
    starts_empty: bool = False
    """What is there now is no robots.txt, so the edit starts from an empty file."""


@dataclass(frozen=True, slots=True)
class Answer:
    """An audit of the whole site in a sentence or two, with the worst problem and the next step."""

    text: str
    problem: str | None
    next_step: NextStep | None


def plain_answer(
    document: Document,
    access: Mapping[str, Access],
    warnings: Sequence[RobotsWarning],
    doubts: Sequence[Doubt],
) -> Answer:
    """`warnings` come with the most severe first."""
    if not document.is_readable:
        text = "The site's robots.txt could not be read, so who may train on it or search it is not known."
        return Answer(text, None, None)
    if document.is_mistaken:  # It may be the text of an error page, copied from a browser.
        text = "This is no robots.txt, so who may train on the site or search it is not known."
        return Answer(text, _worst(warnings), None)
    stances = {name: one.stance for name, one in access.items()}
    text = f"{_training(stances, _objection(document))} {_finding(stances)}"
    if is_absent(document.source):
        text = f"The site has no robots.txt. {text}"
    elif document.source and has_ignored_rules(document.source):
        text = f"{outcome(document.source)} {text}"
    if switches := sorted({part.switch for part in managed_parts(document) if part.has_end}):
        text += f" Some of these rules are not the site's own: Cloudflare adds them ({listed(switches)})."
    if doubts:
        text = f"This answer is not sure. {text}"
    return Answer(text, _worst(warnings), _next_step(document, access, stances))


def _having(stances: Mapping[str, Stance], purpose: str, wanted: tuple[str, ...]) -> list[str]:
    return major_first(name for name in select(purpose) if stances[name] in wanted)


def _objection(document: Document) -> Preference | None:
    """A signal that says no to training on the whole site, to every crawler."""
    stated = preferences(document, "/")
    about = [one for one in (*stated.statements, *stated.elsewhere) if one.use == "ai-training"]
    if any(one.permitted for one in about):
        return None
    general = (one for one in about if not one.scope and (not one.user_agents or "*" in one.user_agents))
    return next((one for one in general if one.permitted is False), None)


def _training(stances: Mapping[str, Stance], objection: Preference | None) -> str:
    total, inside = len(select("ai-training")), _having(stances, "ai-training", LET_IN)
    if len(inside) == total and objection:
        return (
            f"AI crawlers can read this site. Line {objection.line} asks them not to train on it, but the "
            "file blocks none of them."
        )
    if len(inside) == total:
        return f"AI companies may train on this site: all {total} known training crawlers are let in."
    if inside:
        verb = "is" if len(inside) == 1 else "are"
        return (
            f"Some AI companies may train on this site: {len(inside)} of {total} known training crawlers "
            f"{verb} let in ({listed(inside, 2)})."
        )
    if _having(stances, "ai-training", ("unknown",)):
        return "Whether AI companies may train on this site could not be worked out."
    if nearly := _having(stances, "ai-training", ("mostly-closed",)):
        return (
            f"AI training is blocked on most of this site, but some paths are open to {len(nearly)} of "
            f"{total} known training crawlers."
        )
    return f"AI training is blocked: all {total} known training crawlers are told to stay out."


def _finding(stances: Mapping[str, Stance]) -> str:
    search, answers = _reach(stances, "search"), _reach(stances, "ai-search")
    if search == answers:
        return f"Search engines and AI answers {search}."
    return f"Search engines {search}; AI answers {answers}."


def _reach(stances: Mapping[str, Stance], purpose: str) -> str:
    inside, outside = _having(stances, purpose, LET_IN), _having(stances, purpose, KEPT_OUT)
    if len(inside) + len(outside) < len(select(purpose)):
        return "may or may not reach it"
    if not outside:
        return "can reach it"
    if not inside:
        return "are kept out" + " of most of it" * any(stances[name] != "blocked" for name in outside)
    if len(inside) <= len(outside):
        return f"are kept out, except {listed(inside, 2)}"
    return f"can reach it, except {listed(outside, 2)}"


def _worst(warnings: Sequence[RobotsWarning]) -> str | None:
    worst = next((one for one in warnings if one.severity != "info"), None)
    if not worst:
        return None
    return f"Line {worst.line}: {worst.message}" if worst.line else worst.message


def _next_step(
    document: Document, access: Mapping[str, Access], stances: Mapping[str, Stance]
) -> NextStep | None:
    is_withheld = document.state == "missing" and not is_absent(document.source)
    is_catch_all = document.source is not None and document.kind in ("web-page", "other")
    is_another_kind = document.kind != "robots" and not is_catch_all
    if is_withheld or document.truncated or document.template or is_another_kind:
        return None  # An edit would replace rules that were not read.
    if all(opens_no_section(access[name]) for name in MAJOR_SEARCH):
        cost = "Pages can then show in search results, so do this only if the site is meant to be public."
        return NextStep("Let search in, block AI training", cost, allow=("search",))
    if len(_having(stances, "ai-training", ("blocked",))) == len(select("ai-training")):
        return None
    has_search = all(stances[name] in LET_IN for name in MAJOR_SEARCH)
    label = "Block AI training" + ", keep search" * has_search
    cost = f"{_UNSEEN} {COSTS['ai-training']}" if is_catch_all else COSTS["ai-training"]
    return NextStep(label, cost, starts_empty=is_catch_all)

"""Why a policy's file looks as it does. None of it asks anything of the owner."""

from collections.abc import Iterator

from ..._base.wording import listed, subject
from ..._catalog import TRAINING_PREFERENCE, unconfirmed
from ..._core.agents import identify
from ..._core.document import Document
from ..._policy.applying import Applied
from ..._policy.plan import Plan
from ..._policy.words import EVERYONE
from ..._proof.access import Surveyor
from ..._proof.reasoning import Reasoner

_ALL = 100


def background_of(applied: Applied) -> Iterator[str]:
    plan = applied.plan
    yield from _on_groups(plan)
    yield from _on_reported_names(applied.marked.document, plan)
    yield from _on_signals(plan)


def _on_groups(plan: Plan) -> Iterator[str]:
    crawling = (token for token in plan.groups if token not in (TRAINING_PREFERENCE, EVERYONE))
    if not all(map(plan.request.is_shut_out, crawling)):
        yield (
            "A crawler with a group of its own reads no other, so the block repeats your rules for it. "
            "Once you change those, an audit shows the block as out of date."
        )
    if pinned := [token for token in plan.pinned if token not in plan.request.spellings]:
        yield (
            f"{listed(plan.spellings_of(pinned), _ALL)} would have followed a changed group, "
            "so the old rules are repeated under their own names."
        )
    if plan.shut_out_anyway:
        yield (
            f"Your own lines block {listed(plan.spellings_of(plan.shut_out_anyway))} too. Without those "
            "groups, the policy alone would decide."
        )


def _on_reported_names(new: Document, plan: Plan) -> Iterator[str]:
    request = plan.request
    words = dict.fromkeys(word for section in request.policy.all_sections for word in section.block)
    reported = [name for word in words for name in unconfirmed(word)]
    surveyor = Surveyor(new, Reasoner(new))
    if included := [name for name in reported if name.lower() in request.blocked]:
        yield (
            f"{subject(included, 'is', 'are', 3)} blocked by what third parties report of them, which no "
            "operator's page confirms."
        )
    left_out = (name for name in reported if not (name.lower() in request.spellings or EVERYONE in words))
    if staying := [name for name in left_out if surveyor.access(identify(name)).level != "blocked"]:
        yield (
            f"{subject(staying, 'stays', 'stay')} in. Third parties report the same purpose for them, "
            "but the policy leaves out unconfirmed names."
        )


def _on_signals(plan: Plan) -> Iterator[str]:
    if plan.freed:
        yield (
            f"A signal would refuse {listed(plan.spellings_of(plan.freed))} the very use that is allowed, so "
            "the block leaves that out of their group."
        )
    if TRAINING_PREFERENCE in plan.groups:
        yield (
            f"The {TRAINING_PREFERENCE} group objects to AI training by anyone, whatever they may crawl. "
            "It follows an Internet-Draft, not a standard, and blocks no crawler."
        )
    if plan.request.signals:
        yield "Content-Signal states a wish about use. It is Cloudflare's policy, and blocks no crawler."

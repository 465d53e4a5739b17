"""What an owner should know about a fix, beyond the list of changes."""

from collections.abc import Iterator

from ..._base.wording import listed, subject
from ..._catalog import TRAINING_PREFERENCE, by_token, other_names
from ..._core.dialects import RFC9309
from ..._core.document import Document
from ..._core.preferences import preferences
from .plan import Plan, Special

_ALL = 100


def notes(new: Document, plan: Plan) -> Iterator[str]:
    request, known = plan.request, by_token()
    if plan.googlebot_is_shut_out:
        yield (
            "Googlebot is itself blocked from the whole site, so it has no rules worth copying, "
            f"and nothing was changed for {listed(request.allow)}."
        )
    elif not plan.bodies:
        yield "The file already does what was asked. Nothing was changed."
    blocked = [known[name.lower()] for name in request.block if name.lower() in known]
    if search := [crawler.token for crawler in blocked if crawler.purpose == "search"]:
        yield f"{subject(search, 'feeds', 'feed')} search results, from which the site will fade."
    if ignoring := [crawler.token for crawler in blocked if crawler.may_ignore_own_group]:
        yield (
            f"{listed(ignoring, _ALL)} may ignore the block, by the operator's own account. "
            "Only a server or CDN can enforce it."
        )
    if plan.pinned:
        yield (
            f"{listed(plan.pinned, _ALL)} would have followed a changed group, "
            "so the old rules are repeated under their own names."
        )
    if unknown := [name for name in (*request.block, *request.allow) if name.lower() not in known]:
        yield f"{subject(unknown, 'is', 'are')} not in the catalog. Check the spelling with the operator."
    named = new.reading(RFC9309).addressees
    if unconfirmed := [
        other.name
        for token, other in other_names().items()
        if other.likely_purpose in request.blocked_purposes and token not in named
    ]:
        yield (
            f"You may also want to block {listed(unconfirmed, _ALL)}. Third parties report these names, "
            "but no operator's page confirms them."
        )
    yield from _training_notes(new, plan)


def _training_notes(new: Document, plan: Plan) -> Iterator[str]:
    request = plan.request
    if plan.bodies.get(TRAINING_PREFERENCE) is Special.BLOCK:
        yield (
            f"The {TRAINING_PREFERENCE} group objects to AI training by anyone, whatever they may crawl. "
            "It follows an Internet-Draft, not a standard, and blocks no crawler."
        )
    if "ai-training" in request.blocked_purposes | request.allowed_purposes:
        wanted = "ai-training" in request.allowed_purposes
        for statement in preferences(new, "/").statements:
            if statement.use == "ai-training" and statement.permitted is (not wanted):
                stance = "objects to" if wanted else "permits"
                yield f"{statement.signal} on line {statement.line} still {stance} AI training."
                return

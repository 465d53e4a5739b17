"""What an owner should know about a fix, beyond the list of changes."""

import re
from collections.abc import Iterator

from ..._base.wording import listed, subject
from ..._catalog import PURPOSES, TRAINING_PREFERENCE, by_token, unconfirmed
from ..._core.agents import identify
from ..._core.document import Document
from ..._core.preferences import preferences
from ..._proof.access import Surveyor
from ..._proof.reasoning import Reasoner
from .plan import Plan, Special

_ALL = 100
_MANAGED_BLOCK = re.compile(
    rb"# BEGIN Cloudflare Managed content(.*?)(?:# END Cloudflare Managed content|\Z)", re.I | re.S
)


def managed_notes(old: Document, new: Document) -> Iterator[str]:
    if block := _MANAGED_BLOCK.search(old.data):
        first = len((old.data[: block.start()] + b"#").splitlines())
        last = first + len(block[0].splitlines()) - 1
        advice = (
            "Leave them out of the file on your server."
            if block[0] in new.data
            else (
                "This edit changes them, which only Cloudflare's settings can do: turn its managed "
                "robots.txt off."
            )
        )
        yield (
            f"Lines {first} to {last} come from Cloudflare's managed robots.txt, which it puts "
            "before your own "
            f"file. You cannot edit them there. {advice}"
        )


def notes(new: Document, plan: Plan) -> Iterator[str]:
    request, known = plan.request, by_token()
    if plan.tangled:
        yield (
            f"The rules for {listed(plan.tangled)} are unchanged. Their wildcards cross "
            "Googlebot's, so joining "
            "the two would take a mass of rules. To give them the general rules, remove their own group."
        )
    if plan.reopens:
        yield (
            "Googlebot was blocked from the whole site. The allowed crawlers now get its rules without that "
            "block, so check that the site is meant to be public."
        )
    elif plan.tangled:
        yield (
            f"The rules for {listed(plan.tangled)} are unchanged. Their wildcards cross "
            "Googlebot's, so joining the two "
            "would take a mass of rules. Remove their own group if they should read the general one."
        )
    if plan.unmet:
        yield (
            "Googlebot is itself blocked from the whole site, so it has no rules worth copying, "
            f"and nothing was changed for {listed(plan.unmet)}. Allow Googlebot or search in the "
            "same request, "
            'or give each of them a group with "Allow: /".'
        )
    elif request.allow and plan.is_mostly_closed():
        yield (
            "Googlebot is itself closed out of most of the site, and the allowed crawlers get no "
            "more than it has. "
            'To open the site, remove its "Disallow: /" first.'
        )
    if "Google-Extended" in request.block:
        yield (
            "Blocking Google-Extended also ends the site's use for grounding in Gemini Apps and Vertex AI. "
            "It changes nothing in Google Search."
        )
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
    reported = {name for purpose in PURPOSES for name in unconfirmed(purpose)}
    if unknown := [
        name
        for name in (*request.block, *request.allow)
        if name.lower() not in known and name not in reported
    ]:
        yield f"{subject(unknown, 'is', 'are')} not in the catalog. Check the spelling with the operator."
    surveyor = Surveyor(new, Reasoner(new))
    if staying := [
        name
        for purpose in sorted(request.blocked_purposes)
        for name in unconfirmed(purpose)
        if name not in request.allow and surveyor.access(identify(name)).level != "blocked"
    ]:
        yield (
            f"{subject(staying, 'stays', 'stay', _ALL)} in. Third parties report the same purpose for them, "
            "which no operator's page confirms. To block them too, include the unconfirmed names."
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

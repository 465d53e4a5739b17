"""What an owner has to weigh or to do about a policy's file, beyond the list of changes."""

from collections.abc import Iterator

from ..._base.wording import listed, subject
from ..._catalog import PURPOSES, TRAINING_PREFERENCE, by_token, purpose_of
from ..._core.dialects import RFC9309
from ..._core.document import Document
from ..._core.matcher import covers_everything
from ..._core.names import names_listed
from ..._core.preferences import preferences
from ..._policy.adding import Addition
from ..._policy.applying import Applied
from ..._policy.marks import Marked
from ..._policy.plan import Plan
from ..._policy.request import Request
from ..._policy.scope import WHOLE_SITE
from ..._policy.signals import signal_lines
from ..._policy.site_policy import scope_of
from ..diff.result import Changes

_ALL = 100


def addition_notes(addition: Addition, plan: Plan) -> Iterator[str]:
    """Options only add, so the recorded policy may keep one from meaning what it would alone."""
    policy = plan.request.policy
    if addition.paths and not any(map(covers_everything, addition.paths)):
        whole = {word for one in policy.all_sections if scope_of(one) == WHOLE_SITE for word in one.block}
        if wider := [
            word for word in addition.block if word in whole or plan.request.is_shut_out(word.lower())
        ]:
            yield (
                f"The policy already blocks {listed(wider)} from the whole site, and options only add to it. "
                "To narrow it, remove the block first, or state the whole policy."
            )
    for words, opposed, own, state in (
        (addition.block, policy.allow, addition.allow, "allowed"),
        (addition.allow, policy.blocked, addition.block, "blocked"),
    ):
        if names := [one for one in opposed if one not in own and purpose_of(one) in words]:
            yield f"{subject(names, 'stays', 'stay')} {state}, because a name in the policy beats a purpose."


def policy_notes(applied: Applied, edit: Changes) -> Iterator[str]:
    new, plan = applied.marked.document, applied.plan
    yield from _allow_notes(plan)
    yield from _block_notes(plan)
    yield from _costs(plan, edit)
    yield from _name_notes(applied.marked, plan)
    yield from _training_notes(new, plan)
    yield from _signal_notes(new, plan.request)


def _signal_notes(new: Document, request: Request) -> Iterator[str]:
    granted = frozenset[str]().union(*map(request.granted, request.allowed))
    if not (granted or request.signals):
        return
    stated = preferences(new, "/")
    for one in (*stated.statements, *stated.elsewhere):
        if one.scope and one.permitted is False and one.use in granted and one.signal != TRAINING_PREFERENCE:
            yield f"Line {one.line} still says {one.text}. An allow lifts no refusal for single paths."
            break
    if request.signals:
        sections = new.reading(RFC9309).sections
        if scoped := [str(line.line) for one in sections for line in signal_lines(one, for_a_path=True)]:
            yield f"Content-Signal for single paths, on line {listed(scoped)}, is unchanged and wins there."


def _allow_notes(plan: Plan) -> Iterator[str]:
    model = plan.model
    if model.tangled:
        yield (
            f"The rules for {listed(plan.spellings_of(model.tangled))} are unchanged. Their wildcards cross "
            "Googlebot's, so joining the two would take a mass of rules. To give them the general rules, "
            "remove their own group."
        )
    if model.reopens:
        yield (
            "Your own lines close the site to Googlebot. The allowed crawlers get its rules without that "
            "block, so check that the site is meant to be public."
        )
    elif model.unmet:
        yield (
            "Googlebot is itself blocked from the site, so it has no rules worth copying, and no page was "
            f"opened to {listed(plan.spellings_of(model.unmet))}. Allow Googlebot or search too, or give "
            'each of them a group with "Allow: /".'
        )
    elif model.is_mostly_closed:
        yield (
            "Googlebot is itself closed out of most of the site, and the allowed crawlers get no more than "
            'it has. To open the site, remove its "Disallow: /" first.'
        )


def _block_notes(plan: Plan) -> Iterator[str]:
    for section in plan.request.policy.all_sections:
        for idle in scope_of(section).idle_exceptions():
            yield f"The exception {idle} changes nothing, because it lies outside the closed paths."


def _costs(plan: Plan, edit: Changes) -> Iterator[str]:
    """Of the blocks that this very edit brings, so that the next one does not tell them again."""
    request = plan.request
    closed = {name.lower() for one in edit.changes if not one.after.allowed for name in one.user_agents}
    tokens = [token for token in request.blocked if token in closed or not edit.complete]
    if "google-extended" in tokens:
        yield (
            "Blocking Google-Extended also ends the site's use for grounding in Gemini Apps and Vertex AI. "
            "It changes nothing in Google Search."
        )
    blocked = [by_token()[token] for token in tokens if token in by_token()]
    if search := [crawler.token for crawler in blocked if crawler.purpose == "search"]:
        what = "the site" if any(request.is_shut_out(name.lower()) for name in search) else "these paths"
        yield f"{subject(search, 'feeds', 'feed')} search results, from which {what} will fade."
    if ignoring := [crawler.token for crawler in blocked if crawler.may_ignore_own_group]:
        yield (
            f"{listed(ignoring, _ALL)} may ignore the block, by the operator's own account. "
            "Only a server or CDN can enforce it."
        )


def _name_notes(new: Marked, plan: Plan) -> Iterator[str]:
    policy = plan.request.policy
    words = (word for word in (*policy.blocked, *policy.allow) if word not in PURPOSES)
    if unknown := [name for name in words if not purpose_of(name)]:
        yield f"{subject(unknown, 'is', 'are')} not in the catalog. Check the spelling with the operator."
    aside = {line.number for line in new.set_aside}
    for line in (one for one in new.own_lines if one.number in aside and "agent" in one.key.lower()):
        if lost := [name for name in names_listed(line.value)[1:] if name.lower() not in new.document.names]:
            yield (
                f"Line {line.number} also named {listed(lost, _ALL)}, but crawlers read only a line's first "
                "name, and that line is set aside. To keep its rules for the others, repair "
                "malformed-user-agent."
            )


def _training_notes(new: Document, plan: Plan) -> Iterator[str]:
    request, policy = plan.request, plan.request.policy
    if TRAINING_PREFERENCE in plan.groups:
        spared = [
            path for one in policy.all_sections if "ai-training" in one.block for path in one.except_paths
        ]
        if spared and request.signals.get("ai-train") != "yes":
            yield (
                f"The {TRAINING_PREFERENCE} group objects on {listed(spared)} too, since it could spare that "
                "only by consenting to training there. To consent, set the signal for training to yes "
                "(ai-train=yes)."
            )
    wanted = "ai-training" in policy.allow
    if wanted or request.objection == (WHOLE_SITE,):
        for statement in preferences(new, "/").statements:
            if statement.use == "ai-training" and statement.permitted is (not wanted):
                stance = "objects to" if wanted else "permits"
                yield f"{statement.signal} on line {statement.line} still {stance} AI training."
                return

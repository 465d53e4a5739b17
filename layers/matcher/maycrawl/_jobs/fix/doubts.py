"""Why a policy's file may not do what its owner meant."""

from collections.abc import Iterator

from ..._base.results import Doubt
from ..._base.wording import listed, quoted
from ..._catalog import PURPOSES, product_mistake
from ..._core.document import Document
from ..._core.names import likely_meant
from ..._core.preferences import preferences
from ..._core.signals import CONTENT_SIGNAL
from ..._policy.marks import Marked
from ..._policy.plan import Plan


def policy_doubts(own: Document, plan: Plan) -> Iterator[Doubt]:
    """A group that the own lines have for a wrong name does not make a block of that name sure."""
    if plan.unmet:
        yield Doubt("not-allowed", f"{listed(plan.unmet)} could not be let in. A note says why.")
    request, policy = plan.request, plan.request.policy
    for section in (one for one in policy.all_sections if one.except_paths):
        if paths := request.overruled(section):
            yield Doubt(
                "not-spared",
                f"The exception {listed(paths)} opens nothing to {listed(section.block)}, because another "
                "part of the policy blocks them there. Make the exception in that part, or allow them by "
                "name.",
            )
    settled = {*own.names, *request.spellings}
    for name in (*policy.blocked, *(one for one in policy.allow if one.lower() not in own.names)):
        if name not in PURPOSES and (meant := likely_meant(name)) and meant.lower() not in settled:
            yield Doubt(
                "crawler-unclear",
                f"{quoted(name)} looks like a misspelling of {meant}, for which nothing was changed. "
                f"If you mean another crawler, block or allow {meant} too.",
            )
        elif mistake := product_mistake(name):
            yield Doubt("crawler-unclear", mistake)


def signal_doubts(new: Marked, signals: dict[str, str]) -> Iterator[Doubt]:
    """The policy sets only Content-Signal, so an own line of another kind can go on saying the opposite."""
    wanted = {CONTENT_SIGNAL.uses[key]: value == "yes" for key, value in signals.items()}
    for one in preferences(new.document, "/").statements if wanted else ():
        is_own = one.signal != CONTENT_SIGNAL.name and one.line not in new.marked_numbers
        if is_own and not one.scope and one.use in wanted and one.permitted is (not wanted[one.use]):
            yield Doubt(
                "signal-contradicted",
                f"{one.signal} on line {one.line} says the opposite of the policy's signal about {one.use}. "
                "Delete the one that you do not mean.",
            )
            return

"""The block that a file has already: its policy, what a person wrote into it, and why it must change."""

from collections.abc import Iterator
from contextlib import suppress

from ..._base.errors import FixRefused, InvalidParameter, needs_force
from ..._policy.applying import Applied, apply
from ..._policy.marks import Marked
from ..._policy.review import hand_edits, is_edited, is_record_edited, staleness, stray_line
from ..._policy.site_policy import SitePolicy
from ..._policy.table import recorded_policy


def old_policy(found: Marked, may_be_lost: bool) -> SitePolicy | None:
    try:
        return recorded_policy(found)
    except FixRefused:
        if may_be_lost:
            return None
        raise


def refuse_loss(found: Marked, recorded: SitePolicy | None, new: Marked, is_replaced: bool) -> None:
    """Of what a person wrote where only maycrawl should."""
    expected = new
    if recorded and is_edited(found):
        with suppress(FixRefused, InvalidParameter):
            expected = apply(found.own, recorded).marked
    remarks = [one.text for one in hand_edits(found, expected, new)]
    if found.block and is_replaced and is_record_edited(found):
        remarks.append(
            f"The policy after line {found.block.begin.number} was changed by hand, and not yet applied. If "
            "another policy is to replace it, make that change there too."
        )
    if remarks:
        raise needs_force(
            "The block was edited by hand, and writing it anew would lose that. First move each change to "
            "where it belongs.",
            *remarks,
        )
    if stray := stray_line(found):
        raise needs_force(f"{stray.text} Otherwise it stays among your own lines as it is.")


def outdated_notes(found: Marked, recorded: SitePolicy | None, applied: Applied) -> Iterator[str]:
    if not found.block or is_edited(found):
        return
    is_replaced = recorded != applied.plan.request.policy
    if reasons := ["the policy has changed"] if is_replaced else staleness(found, applied).reasons:
        yield f"The old block is out of date, because {', and '.join(reasons)}."

"""Making a file follow from its owner's own lines and the policy, with an edit that is proven."""

from collections.abc import Mapping
from dataclasses import replace

from ..._base.arguments import Words
from ..._base.budget import Undecided
from ..._base.errors import FixRefused, InvalidParameter
from ..._core.document import Document
from ..._core.doubts import WORK_BUDGET_DOUBT, file_doubts
from ..._core.outcomes import is_absent
from ..._lint.registry import ignored_codes
from ..._policy.adding import Addition
from ..._policy.applying import apply
from ..._policy.marks import Marked
from ..._policy.site_policy import SitePolicy, require_policy
from ..._proof.reasoning import Reasoner
from ..._robots import Robots, document_of
from ..diff.job import compare
from ..diff.result import Diff
from .background import background_of
from .cdn import cdn_doubts, cdn_notes
from .doubts import policy_doubts, signal_doubts
from .editable import refuse_template, require_editable, require_whole
from .notes import addition_notes, policy_notes
from .old_block import old_policy, outdated_notes, refuse_loss
from .repair import Repairer, read_repairs
from .result import Fix


def fix(
    robots: Robots | bytes | str | None,
    block: Words = (),
    allow: Words = (),
    *,
    policy: SitePolicy | None = None,
    include_unconfirmed: bool | None = None,
    signal: Words | Mapping[str, str] = (),
    repair: Words = (),
    ignore: Words = (),
    paths: Words = (),
    except_paths: Words = (),
    sitemap: Words = (),
    remove: bool = False,
    force: bool = False,
) -> Fix:
    """Make a robots.txt follow a policy, or repair it, and prove that nothing else changes.

    The policy is recorded in a marked block at the file's end. `policy` replaces the recorded one, and the
    arguments that have its fields' names add to it. With neither, the recorded one is applied again. None
    stands for a site with no file yet.

    `repair` takes `safe`, `all` and warning codes, and mends the owner's own lines first. `ignore` takes
    codes out of the first two. `remove` gives back the own lines alone. `force` overwrites an edit by hand
    inside the block.
    """
    given = document_of(b"" if robots is None else robots)
    require_policy(policy)
    addition = Addition.read(block, allow, signal, paths, except_paths, sitemap, include_unconfirmed)
    repairs, ignored = read_repairs(repair), ignored_codes(ignore)
    if remove and (policy or addition):
        raise InvalidParameter("remove takes the whole policy out, so it goes with no other wish.")
    require_whole(given)
    found = Marked(given)
    recorded = old_policy(found, may_be_lost=force and bool(remove or policy))
    wanted = None if remove else addition.to(policy or recorded)
    if not (wanted or recorded or addition or repairs or remove):
        raise InvalidParameter(
            "The file records no policy. Name a purpose or a crawler to block or allow, such as ai-training, "
            "state a policy, or ask for a repair."
        )
    if found.own.template and (wanted or remove):
        refuse_template(str(found.own.template), wanted)
    require_editable(found.file)

    repairer = Repairer(found.own, repairs, ignored, [line.number for line in found.own_lines])
    own = repairer.run()
    try:
        applied = apply(own, wanted) if wanted else None
        new = applied.marked if applied else Marked(own)
        if not force:
            refuse_loss(found, recorded, new, bool(remove or policy) and wanted != recorded)
        result = _result(found, new.document, repairer, is_new=robots is None or is_absent(given.source))
        if applied:
            # Where this very request changes the block, the reason needs no telling.
            is_own_doing = repairer.repairs or (addition and wanted != recorded)
            opening = () if is_own_doing else outdated_notes(found, recorded, applied)
            result = replace(
                result,
                notes=(
                    *opening,
                    *result.notes,
                    *addition_notes(addition, applied.plan),
                    *policy_notes(applied, result),
                ),
                background=tuple(background_of(applied)),
                doubts=(
                    *result.doubts,
                    *policy_doubts(own, applied.plan),
                    *signal_doubts(new, applied.plan.request.signals),
                    *cdn_doubts(found, applied),
                ),
                unmet=applied.plan.unmet,
                policy=wanted,
            )
    except Undecided:
        has_exception = wanted and any(one.except_paths for one in wanted.all_sections)
        hint = (
            " Where its wildcards cross an exception, it may work without that exception."
            if has_exception
            else ""
        )
        raise FixRefused(
            f"The file is too large or intricate to prove what an edit would do. Nothing was changed.{hint}"
        ) from None
    return _with_idle_note(result, remove)


def _result(found: Marked, new: Document, repairer: Repairer, is_new: bool) -> Fix:
    old, given = found.file, found.document
    made = Diff((), True, (), ()) if new.data == old.data else compare(old, new, None, Reasoner(old, new))
    doubts = [one for one in file_doubts(old) if not (one.code == "no-rule-read" and repairer.repairs)]
    if not repairer.is_finished:
        doubts.append(WORK_BUDGET_DOUBT)
    return Fix(
        made.changes,
        made.complete,
        made.other_changes,
        made.summary,
        new.data,
        notes=(*repairer.notes(), *cdn_notes(found, new)),
        unmet=(),
        repairs=tuple(repairer.repairs),
        doubts=tuple(doubts),
        original=(old if given.source else given).data,
        is_new=is_new,
    )


def _with_idle_note(result: Fix, remove: bool) -> Fix:
    if result.data != result.original or result.unmet:
        return result
    why = "The file has no block" if remove else "No such repair applies"
    note = f"{'The file already does what was asked' if result.policy else why}. Nothing was changed."
    return replace(result, notes=(note, *result.notes))

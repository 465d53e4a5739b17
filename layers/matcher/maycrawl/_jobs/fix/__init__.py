"""Blocking and allowing crawlers with a small edit that is proven to do nothing else.

`request` reads what is asked, `plan` decides the rules that each name should end up with, `edit` writes
them into the file, and `verify` judges the new bytes without trusting the edit.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from ..._base.errors import FixRefused, InvalidParameter
from ..._core.document import Document
from ..._core.kinds import WRONG_KINDS
from ..._core.outcomes import is_absent, outcome
from ..._lint.registry import all_rules, known_words
from ..._proof.changes import Change
from ..._proof.reasoning import Reasoner, Undecided
from ..._proof.settings import SettingChange
from ..._robots import Robots, document_of
from ..causes import Affected
from ..diff import Diff, compare
from ..repair import Repair, Repairer, read_repairs
from .draft import refuse_over_limit
from .edit import candidates
from .notes import managed_notes, notes
from .plan import Plan
from .request import Request, Words, read_signals
from .signals import Signaller
from .verify import fault


@dataclass(frozen=True, slots=True)
class Fix:
    data: bytes
    """The new file. Every byte that the edit did not touch is kept."""
    changes: tuple[Change, ...]
    complete: bool
    """Whether `changes` lists all. The edit itself is always verified in full."""
    notes: tuple[str, ...]
    unmet: tuple[str, ...]
    """Crawlers that were to be allowed and are not. A note says why."""
    summary: tuple[Affected, ...] = ()
    """The changes again, one entry for each cause."""
    other_changes: tuple[SettingChange, ...] = ()
    repairs: tuple[Repair, ...] = ()

    @property
    def text(self) -> str:
        return self.data.decode("utf-8", "replace")


def fix(
    robots: Robots | bytes | str | None,
    block: Words = (),
    allow: Words = (),
    *,
    include_unconfirmed: bool = False,
    signal: Words | Mapping[str, str] = (),
    repair: Words = (),
    ignore: Words = (),
) -> Fix:
    """`block` and `allow` take purposes and names. None stands for a site with no file yet.

    `repair` takes `safe`, `all` and warning codes, and comes first. `ignore` takes codes out of the first
    two.
    """
    request, signals = Request.read(block, allow, include_unconfirmed), read_signals(signal)
    repairs, ignored = read_repairs(repair), known_words(ignore, "warning code", all_rules())
    if not (request.block or request.allow or signals or repairs):
        raise InvalidParameter(
            "Name a purpose or a crawler to block or allow, such as ai-training, or ask for a repair."
        )
    old = document_of(robots or b"")
    _require_editable(old)
    said: list[str] = []
    repairer = Repairer(old, repairs, ignored)
    repaired = repairer.run()
    try:
        plan = Plan(repaired, request)
        new = _verified_edit(repaired, plan)
        if signals:
            signaller = Signaller(new, signals)
            new = signaller.edited()
            said += signaller.notes(new)
        said = [*repairer.notes(), *notes(new, plan), *said, *managed_notes(old, new)]
    except Undecided:
        raise FixRefused(
            "The file is too large or intricate to prove what an edit would do. Nothing was changed."
        ) from None
    is_same = new.data == old.data
    if is_same and not (plan.unmet or plan.tangled):
        has_wish = request.block or request.allow or signals
        said.insert(
            0,
            (
                f"{'The file already does what was asked' if has_wish else 'No such repair applies'}. "
                "Nothing was changed."
            ),
        )
    made = Diff(True, True, (), ()) if is_same else compare(old, new, None, Reasoner(old, new))
    return Fix(
        new.data,
        made.changes,
        made.complete,
        tuple(said),
        (*plan.unmet, *plan.tangled),
        made.summary,
        made.other_changes,
        tuple(repairer.repairs),
    )


def _require_editable(old: Document) -> None:
    old.require_readable()
    if old.source and old.state == "missing" and not is_absent(old.source):
        raise FixRefused(
            f"{outcome(old.source)} The site may well have a file, so fix a copy of that instead."
        )
    if old.kind == "utf-16":
        raise FixRefused("The file is UTF-16, which crawlers cannot read. Save it as UTF-8 first.")
    if old.kind in WRONG_KINDS:
        raise FixRefused(f"This is {WRONG_KINDS[old.kind]}. Start from an empty file instead.")
    if old.truncated:
        raise FixRefused("The file is over 500 KiB, and crawlers need not read the rest. Shorten it first.")


def _verified_edit(old: Document, plan: Plan) -> Document:
    if not plan.bodies:
        return old
    reasoner = Reasoner(old)  # The new file adds no character that could be a filler.
    faults: dict[bytes, str] = {}
    for data in candidates(old, plan):
        if data not in faults:
            refuse_over_limit(len(data))
            new = Document(data)
            if (found := fault(old, new, plan, reasoner)) is None:
                return new
            faults[data] = found
    first = next(iter(faults.values()))
    raise FixRefused(f"No safe edit was found: {first}. Mend the file's warnings, and try again.")

"""Blocking and allowing crawlers with a small edit that is proven to do nothing else.

`request` reads what is asked, `plan` decides the rules that each name should end up with, `edit` writes
them into the file, and `verify` judges the new bytes without trusting the edit.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from ..._base.errors import FixRefused
from ..._base.octets import MAX_FILE_BYTES, is_utf16, is_web_page
from ..._core.document import Document
from ..._proof.changes import Change, access_changes
from ..._proof.reasoning import Reasoner, Undecided
from ..._robots import Robots, document_of
from .edit import append_groups, rewrite_groups
from .notes import notes
from .plan import Plan
from .request import Request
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
    """Crawlers that were to be allowed and stay blocked, because Googlebot is shut out too."""

    @property
    def text(self) -> str:
        return self.data.decode("utf-8", "replace")


def fix(
    robots: Robots | bytes | str | None, block: Iterable[str] | str = (), allow: Iterable[str] | str = ()
) -> Fix:
    """`block` and `allow` take purposes and names. None stands for a site with no file yet."""
    request = Request.read(block, allow)
    old = document_of(robots or b"")
    _require_editable(old)
    try:
        plan = Plan(old, request)
        new = _verified_edit(old, plan)
    except Undecided:
        raise FixRefused(
            "The file is too large or intricate to prove what an edit would do. Nothing was changed."
        ) from None
    changes, complete = access_changes(old, new, None, Reasoner(old, new)) if new is not old else ((), True)
    return Fix(new.data, changes, complete, tuple(notes(new, plan)), tuple(plan.unmet))


def _require_editable(old: Document) -> None:
    old.require_readable()
    if is_utf16(old.data):
        raise FixRefused("The file is UTF-16, which crawlers cannot read. Save it as UTF-8 first.")
    if is_web_page(old.data):
        raise FixRefused("This is a web page, not a robots.txt. Start from an empty file instead.")
    if old.truncated:
        raise FixRefused("The file is over 500 KiB, and crawlers need not read the rest. Shorten it first.")


def _verified_edit(old: Document, plan: Plan) -> Document:
    if not plan.bodies:
        return old
    reasoner = Reasoner(old)  # The new file adds no character that could be a filler.
    faults = []
    # Where a faulty line makes the dialects see different groups, only adding to the file may be safe.
    for rewritten, placed in (rewrite_groups(old, plan), (old, set[str]())):
        data = append_groups(rewritten, plan, placed)
        if len(data) > MAX_FILE_BYTES:
            raise FixRefused(
                "The edit would take the file over 500 KiB, and crawlers need not read the rest."
            )
        new = Document(data)
        if (found := fault(old, new, plan, reasoner)) is None:
            return new
        faults.append(found)
    raise FixRefused(f"No safe edit was found: {faults[0]}. Mend the file's warnings, and try again.")

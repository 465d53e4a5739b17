"""What an edit changes, for whom, over all paths."""

from collections.abc import Iterator
from dataclasses import dataclass

from .._base.errors import InvalidParameter
from .._core.dialects import REAL_DIALECTS, dialect_named
from .._core.document import Document
from .._core.kinds import WRONG_KINDS
from .._core.outcomes import is_absent, without_file
from .._proof.changes import Change, access_changes
from .._proof.reasoning import Reasoner
from .._proof.settings import SettingChange, setting_changes
from .._robots import Robots, document_of
from .causes import Affected, by_cause


@dataclass(frozen=True, slots=True)
class Diff:
    equivalent: bool
    """Proven: no crawler's access differs on any path. `other_changes` do not count."""
    complete: bool
    changes: tuple[Change, ...]
    other_changes: tuple[SettingChange, ...]
    summary: tuple[Affected, ...] = ()
    """The changes again, one entry for each cause."""
    notes: tuple[str, ...] = ()
    """Why a side may not be the file that its owner has in mind."""


def diff(old: Robots | bytes | str, new: Robots | bytes | str, dialect: str | None = None) -> Diff:
    """Each crawler is judged in its own dialect, unless one is named."""
    if dialect is not None and not dialect_named(dialect).is_real:
        raise InvalidParameter(
            f"A diff needs a real dialect: {', '.join(one.name for one in REAL_DIALECTS)}."
        )
    before, after = document_of(old), document_of(new)
    before.require_readable()
    after.require_readable()
    return compare(before, after, dialect, Reasoner(before, after))


def compare(old: Document, new: Document, dialect: str | None, reasoner: Reasoner) -> Diff:
    changes, complete = access_changes(old, new, dialect, reasoner)
    others, has_all_others = setting_changes(old, new, Reasoner())
    complete &= has_all_others
    notes = (*_notes(old, "old"), *_notes(new, "new"))
    return Diff(complete and not changes, complete, changes, others, by_cause(old, new, changes), notes)


def _notes(document: Document, side: str) -> Iterator[str]:
    if document.source and document.state == "missing":
        what = (
            "is missing"
            if is_absent(document.source)
            else f"was not served ({without_file(document.source)})"
        )
        yield f"The {side} file, {document.source.url}, {what}. It counts as empty, which allows everything."
    if document.kind in WRONG_KINDS:
        yield f"The {side} file is {WRONG_KINDS[document.kind]}."
    if document.truncated:
        yield f"Only the first 500 KiB of the {side} file count, as for crawlers."

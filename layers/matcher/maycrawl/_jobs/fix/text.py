"""A fix's repairs for people."""

from collections.abc import Iterable, Iterator

from ..._base.wording import listed
from ..._catalog import major_first
from ..diff.text import TextLine
from .repair import Repair


def is_weighty(repair: Repair) -> bool:
    """Whether the owner has anything to weigh in it."""
    return bool(repair.risk or repair.summary or repair.other_changes or not repair.safe)


def repair_lines(repairs: Iterable[Repair]) -> Iterator[TextLine]:
    for repair in repairs:
        yield TextLine(f"Line {repair.line} [{repair.code}]", 0, "heading")
        for sign, text in (("-", repair.before), ("+", repair.after)):
            yield from (TextLine(f"{sign} {line}", 1) for line in text.splitlines())
        if repair.risk:
            yield TextLine(f"Risk: {repair.risk}", 1, "warning")
        for affected in repair.summary:
            whom = listed(major_first(affected.user_agents))
            yield from (TextLine(f"For {whom}: {one.text}", 1, "warning") for one in affected.effects)
        yield from (TextLine(text, 1, "warning") for text in repair.other_changes)
        if not (repair.summary or repair.other_changes):
            yield TextLine(
                "This changes nothing for any crawler" + ("." if repair.safe else " in its own dialect."), 1
            )

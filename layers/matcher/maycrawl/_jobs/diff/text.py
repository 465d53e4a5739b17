"""A diff for people: as lines for a terminal or a mail, and as Markdown for a pull request."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from ..._base.errors import InvalidParameter
from ..._base.escaping import markdown
from ..._base.wording import counted, listed, printable
from ..._catalog import major_first
from ..fix.job import Fix
from ..fix.repair import Repair
from .causes import effect_in_words
from .impact import Impact
from .job import Diff

_PAGES_LISTED = 20


class TextLine(NamedTuple):
    text: str
    depth: int = 0
    tone: Literal["", "heading", "allowed", "blocked", "warning"] = ""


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


def change_lines(result: Diff | Fix) -> Iterator[TextLine]:
    if result.summary:
        yield TextLine(effect_in_words(result.summary, result.other_changes, result.complete))
    for affected in result.summary:
        yield from (TextLine(line, 0, "heading") for line in affected.who)
        yield from (
            TextLine(one.text, 1, "allowed" if one.allowed else "blocked") for one in affected.effects
        )
    if result.other_changes:
        yield TextLine("Other changes", 0, "heading")
        yield from (TextLine(other.text, 1) for other in result.other_changes)


def diff_lines(diff: Diff) -> Iterator[TextLine]:
    doubted = {doubt.message for doubt in diff.doubts}
    yield from (TextLine(note, 0, "warning") for note in diff.notes if note not in doubted)
    yield from (TextLine(f"Not sure: {doubt.message}", 0, "warning") for doubt in diff.doubts)
    if diff.equivalent:
        yield TextLine("Equivalent: no crawler's access changes on any path.", 0, "allowed")
    yield from change_lines(diff)
    if diff.pages:
        yield from _impact_lines(diff.pages)


def _impact_lines(impact: Impact) -> Iterator[TextLine]:
    yield TextLine(
        (
            f"Of {counted(impact.checked, 'page')}, the edit closes {impact.closed:,} and opens "
            f"{impact.opened:,}."
        ),
        0,
        "heading",
    )
    for change in impact.changes:
        verb = "opened" if change.allowed else "closed"
        yield TextLine(
            f"{len(change.urls):,} {verb} for {'; '.join(change.who)}",
            0,
            "allowed" if change.allowed else "blocked",
        )
        yield from (TextLine(url, 1) for url in change.urls[:_PAGES_LISTED])
        if len(change.urls) > _PAGES_LISTED:
            yield TextLine(f"and {len(change.urls) - _PAGES_LISTED:,} more, which --json lists", 1)
    if impact.other_origin:
        yield TextLine(
            f"{impact.other_origin:,} more are on another origin, which the file does not govern.",
            0,
            "warning",
        )


def to_text(diff: Diff) -> str:
    """A diff as plain text, for a mail or a log."""
    if not isinstance(diff, Diff):
        raise InvalidParameter(f"to_text takes a Diff, not {type(diff).__name__}. to_json takes any result.")
    return "\n".join("  " * line.depth + printable(line.text) for line in diff_lines(diff))


def diff_markdown(diff: Diff) -> Iterator[str]:
    yield "### What this robots.txt edit changes"
    depth = 0
    for line in diff_lines(diff):
        if not (line.depth and depth):
            yield ""
        text, depth = markdown(line.text), line.depth
        yield f"- {text}" if depth else f"**{text}**" if line.tone == "heading" else text

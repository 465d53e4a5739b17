"""A diff for people: as lines for a terminal or a mail, and as Markdown for a pull request."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from ..._base.errors import InvalidParameter
from ..._base.escaping import markdown
from ..._base.wording import counted, printable
from .result import Changes, Diff, Impact

_PAGES_LISTED = 20


class TextLine(NamedTuple):
    text: str
    depth: int = 0
    tone: Literal["", "heading", "allowed", "blocked", "warning"] = ""


def change_lines(result: Changes) -> Iterator[TextLine]:
    """The details, which follow the effect."""
    for affected in result.summary:
        yield from (TextLine(line, 0, "heading") for line in affected.who)
        yield from (
            TextLine(one.text, 1, "allowed" if one.allowed else "blocked") for one in affected.effects
        )
    if result.other_changes:
        yield TextLine("Other changes", 0, "heading")
        yield from (TextLine(other.text, 1) for other in result.other_changes)


def diff_lines(diff: Diff, pages_listed: int | None = _PAGES_LISTED) -> Iterator[TextLine]:
    if diff.equivalent:
        yield TextLine("Equivalent: no crawler's access changes on any path.", 0, "allowed")
    else:
        yield TextLine(diff.effect)
    yield from (TextLine(f"Not sure: {doubt.message}", 0, "warning") for doubt in diff.doubts)
    yield from (TextLine(note, 0, "warning") for note in diff.notes)
    yield from change_lines(diff)
    if diff.pages is not None:
        yield from _impact_lines(diff.pages, pages_listed)


def _impact_lines(impact: Impact, pages_listed: int | None) -> Iterator[TextLine]:
    pages = counted(impact.checked, "page")
    yield TextLine(
        f"Of {pages}, the edit closes {impact.closed:,} and opens {impact.opened:,}.", 0, "heading"
    )
    for change in impact.changes:
        verb = "opened" if change.allowed else "closed"
        tone: Literal["allowed", "blocked"] = "allowed" if change.allowed else "blocked"
        yield TextLine(f"{len(change.urls):,} {verb} for {'; '.join(change.who)}", 0, tone)
        urls = change.urls[:pages_listed]
        yield from (TextLine(url, 1) for url in urls)
        if len(change.urls) > len(urls):
            yield TextLine(f"and {len(change.urls) - len(urls):,} more, which --json lists", 1)


def to_text(diff: Diff) -> str:
    """A diff as plain text, for a mail or a log."""
    if not isinstance(diff, Diff):
        raise InvalidParameter(f"to_text takes a Diff, not {type(diff).__name__}. to_json takes any result.")
    return "\n".join("  " * line.depth + printable(line.text) for line in diff_lines(diff))


def diff_markdown(diff: Diff) -> Iterator[str]:
    yield "### What this robots.txt edit changes"
    yield from markdown_lines(diff_lines(diff))


def markdown_lines(lines: Iterable[TextLine]) -> Iterator[str]:
    """Headings in a row share the list below them, so they become one."""
    for (is_item, is_heading), alike in groupby(lines, lambda line: (line.depth > 0, line.tone == "heading")):
        texts = [markdown(line.text) for line in alike]
        if is_item:
            yield from ("", *(f"- {text}" for text in texts))
        elif is_heading:
            yield from ("", f"**{'; '.join(texts)}**")
        else:
            yield from (part for text in texts for part in ("", text))

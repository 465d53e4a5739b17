"""Edits as rules propose them, before they are checked. All text is in octets."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from .._base.values import MAX_USER_AGENT_LENGTH
from .._core.agents import identify
from .._core.dialects import RFC9309
from .._core.document import Document
from .._core.lines import Line


class Proposal(NamedTuple):
    line: int
    end_line: int
    """One less than `line` for an insertion."""
    lines: tuple[str, ...]
    must_be_safe: bool = False
    """It is meant only to tidy, so it is dropped if it changes anything."""
    drops_mark: bool = False
    is_opening: bool = False
    """Its very purpose is to let crawlers out of rules that are not meant for them."""


def rewrite(line: Line, *directives: str, must_be_safe: bool = False) -> Iterator[Proposal]:
    """Its indentation and comment stay."""
    text = line._replace(end="").rewritten(directives, "\n")
    yield Proposal(line.number, line.number, tuple(text.split("\n")) if text else (), must_be_safe)


def insertion(before: int, *directives: str, must_be_safe: bool = False) -> Iterator[Proposal]:
    yield Proposal(before, before - 1, directives, must_be_safe)


def commented(line: Line, must_be_safe: bool = True) -> Iterator[Proposal]:
    yield Proposal(
        line.number, line.number, (f"{line.indent}# {line.content[len(line.indent) :]}",), must_be_safe
    )


def rule_removal(document: Document, number: int, must_be_safe: bool) -> Iterator[Proposal]:
    """Without its only rule, a group would run on into the next. So it goes whole, or keeps an empty rule."""
    line = document.line(number)
    sections = document.reading(RFC9309).sections
    above = bisect_left(sections, number, key=lambda one: one.line)
    section = sections[above - 1] if above else None
    if section is None or len(section.written_rules) > 1:
        yield from rewrite(line, must_be_safe=must_be_safe)
        return
    group = document.lines[section.line - 1 : number]
    own = {number, *(agent.line for agent in section.agents)}
    if not section.settings and all(not one.directive or one.number in own for one in group):
        kept = tuple(one.comment.lstrip(" \t") for one in group if one.comment)
        takes_gap = not kept and section.line > 1 and document.line(section.line - 1).is_blank
        yield Proposal(section.line - takes_gap, number, kept, must_be_safe=True)
    for no_rule in ("Disallow:", "Allow:"):  # Yandex reads the first as `Allow: /`.
        yield from rewrite(line, no_rule, must_be_safe=must_be_safe)


def with_inherited(old: Document, new: Document, proposal: Proposal) -> Iterator[Proposal]:
    """The proposal again, with the old rules repeated for each crawler that it gives a group of its own.

    Such a crawler stops reading the `*` group, so whatever only that group closes would open to it.
    """
    past_end, known = proposal.line + len(proposal.lines), old.names
    for section in new.reading(RFC9309).sections:
        written = [one.name for one in section.agents if proposal.line <= one.line < past_end and one.name]
        if newcomers := [name for name in written if name.lower() not in known and name != "*"]:
            sections = old.addressee(identify(newcomers[0][:MAX_USER_AGENT_LENGTH])).sections
            rules = [old.line(rule.line).directive for one in sections for rule in one.rules if rule.pattern]
            if len(newcomers) == len(section.agents) and section.agents[-1].line == past_end - 1:
                yield proposal._replace(lines=(*proposal.lines, *rules))
            elif section.line <= proposal.line:  # Groups of one name are merged, so a second one serves.
                above = (line.content for line in old.lines[section.line - 1 : proposal.line - 1])
                group = (*(f"User-agent: {name}" for name in newcomers), *rules, "")
                yield proposal._replace(line=section.line, lines=(*group, *above, *proposal.lines))
            return

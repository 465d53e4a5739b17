"""Comparing a file's block with the one that is due: what a person edited, and what is out of date."""

from collections import Counter
from collections.abc import Container, Iterator
from itertools import takewhile
from typing import NamedTuple

from .._base.octets import readable
from .._base.wording import listed, quoted
from .._core.dialects import RFC9309
from .._core.lines import Line
from .._core.section import SETTING_KEYS
from .applying import Applied
from .marks import STAMP, Marked, digest, trimmed

_LINES_TOLD = 10
_RULE_HOME = (
    "If it is for every crawler, put it in your own group. If only for these, add it to the policy's {}."
)
_HOMES = {
    "user-agent": "Block or allow that name in the policy.",
    "disallow": _RULE_HOME.format("paths"),
    "allow": _RULE_HOME.format("exceptions"),
    "sitemap": "It belongs before the block, or among the policy's sitemaps.",
    "content-signal": "It belongs among the policy's signals, or in your own group.",
}
_GROUP_KEYS = ("allow", "disallow", *SETTING_KEYS)


class Remark(NamedTuple):
    line: int
    text: str


def is_edited(found: Marked) -> bool:
    return any(region.is_edited for region in found.regions)


def is_record_edited(found: Marked) -> bool:
    if not (block := found.block):
        return False
    stamps = filter(None, (STAMP.match(text) for text in _texts(block.body)))
    return any(one["digest"] != digest(line.content for line in block.record) for one in stamps)


def hand_edits(found: Marked, expected: Marked, new: Marked) -> list[Remark]:
    """The edits between markers that `new` would undo. `expected` is what the recorded policy gives."""
    edited, written = [region for region in found.regions if region.is_edited], _written(found)
    if not edited or written == _written(new):
        return []
    lines = [line for region in edited for line in region.body if not line.is_blank]
    has, had, gets = Counter(written), Counter(_written(expected)), Counter(_written(new))
    added, remarks = (has - had) & (has - gets), []
    for line in reversed(lines):
        if added[text := _unstamped(line)] > 0:
            added[text] -= 1
            home = _HOMES.get(line.key.lower(), "It belongs before the block, among your own lines.")
            remarks.append(Remark(line.number, f"Line {line.number} has {quoted(readable(text))}. {home}"))
    first = edited[0].begin.number
    remarks.reverse()
    for text in (had - has) & (gets - has):
        home = "allow that name in the policy" if text.startswith("User-agent") else "change the policy"
        remarks.append(
            Remark(first, f"The block lacks {quoted(readable(text))}. If you deleted that, {home} instead.")
        )
    if has == had and written != _written(expected):
        remarks.append(
            Remark(first, f"The lines after line {first} stand in another order. Change the policy instead.")
        )
    if len(remarks) > _LINES_TOLD:
        remarks[_LINES_TOLD:] = [Remark(first, f"{len(remarks) - _LINES_TOLD:,} more lines differ.")]
    return remarks


def stray_line(found: Marked) -> Remark | None:
    """A new line that crawlers read as part of one group, while among the own lines it is part of another."""
    if line := _after_the_block(found):
        place = "after the block, where crawlers read it as part of the block's last group"
    elif line := _after_a_group_set_aside(found):
        place = "after a group that is set aside, where crawlers read it as part of the group before that"
    else:
        return None
    text = quoted(readable(line.directive))
    return Remark(
        line.number, f"Line {line.number} has {text} {place}. Move it up into the group that it is for."
    )


def _after_the_block(found: Marked) -> Line | None:
    if not (found.block and any(one.key == "User-agent" for one in found.block.body)):
        return None
    lines = takewhile(lambda line: line.key.lower() != "user-agent", found.after_block)
    return next((line for line in lines if line.key.lower() in _GROUP_KEYS), None)


def _after_a_group_set_aside(found: Marked) -> Line | None:
    """One between that group's lines was plainly meant for it."""
    aside, has_group_above = {line.number for line in found.set_aside}, False
    for section in found.own.reading(RFC9309).sections if aside else ():
        if any(found.own_lines[one.line - 1].number not in aside for one in section.agents):
            has_group_above = True
        elif has_group_above:
            body = found.own_lines[section.agents[-1].line : section.last_line]
            last = max((line.number for line in body if line.number in aside), default=0)
            if stray := [line for line in body if line.number > last and line.key.lower() in _GROUP_KEYS]:
                return stray[0]
    return None


class Staleness(NamedTuple):
    reasons: list[str]
    """Each completes "The block is out of date, because"."""
    is_owners: bool
    """The owner changed something, and not only the catalog did."""


def staleness(found: Marked, fresh: Applied) -> Staleness:
    """`fresh` is what the own lines and the recorded policy give today. Blanks and layout do not count."""
    if is_record_edited(found):
        return Staleness(["its policy was changed"], True)
    was, now = _names(found), _names(fresh.marked)
    named, request = found.own.names, fresh.plan.request
    # A change in the own lines moves a whole group. One in the catalog moves some names, and leaves the rest.
    new, gone = list(_moved(now, was, named)), list(_moved(was, now, named))
    gone = [name for name in gone if name.lower() not in request.spellings]
    reasons = []
    if new:
        is_sure = all(request.is_shut_out(name.lower()) for name in new)
        other = "" if is_sure else " (unless you deleted a group for that name)"
        reasons.append(f"the catalog has a new name for its policy: {listed(new)}{other}")
    if gone:
        reasons.append(f"this maycrawl's catalog does not count {listed(gone)} for its policy")
    moved = {f"User-agent: {name}" for name in (*new, *gone)}
    is_owners = _directives(found, moved) != _directives(fresh.marked, moved)
    return Staleness(["the file's own lines have changed", *reasons] if is_owners else reasons, is_owners)


def _texts(lines: list[Line]) -> list[str]:
    return trimmed(line.content for line in lines)


def _written(marked: Marked) -> list[str]:
    return [_unstamped(line) for region in marked.regions for line in region.body if not line.is_blank]


def _unstamped(line: Line) -> str:
    """Less the stamp's digest, which follows the recorded policy."""
    text = line.content.strip(" \t")
    return text.replace(found["digest"], "...") if (found := STAMP.match(text)) else text


def _directives(marked: Marked, left_out: set[str]) -> tuple[list[str], list[str]]:
    written = (line.directive for region in marked.regions for line in region.body)
    return [text for text in written if text and text not in left_out], _texts(marked.set_aside)


def _names(marked: Marked) -> list[list[str]]:
    """Those of each group in the block."""
    numbers = marked.block.numbers if marked.block else ()
    sections = marked.document.reading(RFC9309).sections
    groups = ([one.name for one in section.agents if one.line in numbers] for section in sections)
    return list(filter(None, groups))


def _moved(groups: list[list[str]], others: list[list[str]], named: Container[str]) -> Iterator[str]:
    """The names that only `groups` has, beside one that both have. The own lines name none of them."""
    known = {name for names in others for name in names}
    for names in groups:
        if not known.isdisjoint(names):
            yield from (name for name in names if name not in known and name.lower() not in named)

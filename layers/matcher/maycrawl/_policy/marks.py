"""The marks by which a file tells its owner's own lines from those that follow from the policy.

This is format 1 of the block, which users keep in their files. docs/policy.md describes it.
"""

import hashlib
import re
from collections.abc import Iterable
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from .._base.errors import FixRefused
from .._base.octets import readable
from .._base.wording import quoted
from .._core.document import Document
from .._core.lines import Line
from .._core.managed import managed_lines, managed_parts

BEGIN_BLOCK = "# BEGIN maycrawl 1"
BEGIN_INSERT = "# BEGIN maycrawl insert"
SET_ASIDE = "# maycrawl set aside: "
STAMP = re.compile(r"# Written by maycrawl fix for the policy above \((?P<digest>[0-9a-f]{8})\)")

_MARKER = re.compile(r"[ \t]*+#++[ \t]*+(BEGIN|END)[ \t]++maycrawl\b(.*)", re.IGNORECASE)
_ASIDE = re.compile(r"[ \t]*+# maycrawl set aside: ?")
_DIGEST = re.compile("[0-9a-f]{8}")
_RECORD_LINE = re.compile(r"[ \t]*+#[ \t]*+(?:[\w-]++[ \t]*+=|\[\[)")
_MEND = "Restore the markers, or delete them with all the lines between them, and try again."


def digest(texts: Iterable[str]) -> str:
    """Blind to what editors and uploads change in passing: line ends, margins and blank lines."""
    return hashlib.sha256("\n".join(trimmed(texts)).encode("latin-1")).hexdigest()[:8]


def trimmed(texts: Iterable[str]) -> list[str]:
    return [text for one in texts if (text := one.strip(" \t"))]


def end_marker(texts: Iterable[str]) -> str:
    return f"# END maycrawl {digest(texts)}"


def stamp(record: Iterable[str]) -> str:
    """The block's last comment. Its digest shows whether the recorded policy was changed by hand."""
    made = f"# Written by maycrawl fix for the policy above ({digest(record)})."
    return f"{made} Put your own lines before this block."


class Region(NamedTuple):
    """The block, or a pair of markers inside one of the owner's groups."""

    begin: Line
    record: list[Line]
    """The policy. Only the block has one."""
    body: list[Line]
    end: Line

    @property
    def numbers(self) -> range:
        return range(self.begin.number, self.end.number + 1)

    @property
    def is_edited(self) -> bool:
        return not self.end.content.rstrip(" \t").lower().endswith(digest(one.content for one in self.body))


class Marked:
    """A file taken apart. Lines keep the numbers that they have in it. Damaged markers raise FixRefused."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.managed = managed_parts(document)
        self._mark, self._lines = self._without_managed()
        self.block: Region | None = None
        self.regions: list[Region] = []
        self._outside: list[Line] = []
        inside: list[Line] = []
        for line in self._lines:
            marker = _MARKER.match(line.content)
            (inside if inside or marker else self._outside).append(line)
            if marker and (marker[1].upper() == "BEGIN") != (len(inside) == 1):
                raise _unpaired(inside[0])
            if marker and len(inside) > 1:
                self._add(inside)
                inside = []
        if inside:
            raise _unpaired(inside[0])

    @cached_property
    def file(self) -> Document:
        """What the owner's server holds, which is all but a CDN's lines."""
        return self._joined(self._lines) if self.managed else self.document

    @cached_property
    def set_aside(self) -> list[Line]:
        return [line for line in self._outside if _ASIDE.match(line.content)]

    @cached_property
    def marked_numbers(self) -> set[int]:
        """Of the lines that maycrawl wrote or set aside."""
        return {line.number for line in self.set_aside}.union(*(one.numbers for one in self.regions))

    @cached_property
    def own_lines(self) -> list[Line]:
        """The block brings one blank line before it, and has a last line end only if the own lines do."""
        gap = self.block.begin.number - 1 if self.block else 0
        lines = [
            line._replace(content=line.content[aside.end() :])
            if (aside := _ASIDE.match(line.content))
            else line
            for line in self._outside
            if not (line.number == gap and line.is_blank)
        ]
        if lines and not self._lines[-1].end:
            lines[-1] = lines[-1]._replace(end="")
        return lines

    @cached_property
    def own(self) -> Document:
        return self._joined(self.own_lines) if self.marked_numbers else self.file

    @property
    def after_block(self) -> list[Line]:
        return [line for line in self._outside if self.block and line.number > self.block.end.number]

    def _joined(self, lines: list[Line]) -> Document:
        data = "".join(line.content + line.end for line in lines).encode("latin-1")
        return Document(self._mark + data, self.document.source)

    def _without_managed(self) -> tuple[bytes, list[Line]]:
        """Behind the CDN's lines, the owner's byte-order mark stands in the middle of the file."""
        if endless := next((part for part in self.managed if not part.has_end), None):
            raise FixRefused(
                f"Cloudflare's marker on line {endless.lines[-1]} has no END, so it is not known where your "
                "own lines start. Restore the END, or delete Cloudflare's lines."
            )
        added = managed_lines(self.managed)
        lines = [line for line in self.document.lines if line.number not in added]
        if not (lines and added) or self.document.mark:
            return self.document.mark, lines
        mark = Document(lines[0].content.encode("latin-1")).mark
        return mark, [lines[0]._replace(content=lines[0].content[len(mark) :]), *lines[1:]]

    def _add(self, lines: list[Line]) -> None:
        begin, *body, end = lines
        kind, ending = (_MARKER.sub(r"\2", line.content).strip(" \t").lower() for line in (begin, end))
        if kind != "1" and kind.isdigit():
            raise FixRefused(
                f"The block on line {begin.number} has format {kind[:20]}, which this maycrawl cannot read. "
                "Upgrade maycrawl."
            )
        for line, is_sound in ((begin, kind in ("1", "insert")), (end, _DIGEST.fullmatch(ending))):
            if not is_sound:
                raise FixRefused(
                    f"The marker on line {line.number} is damaged: {quoted(readable(line.content))}. {_MEND}"
                )
        if kind == "1" and self.block:
            raise FixRefused(
                f"The file has two maycrawl blocks, on lines {self.block.begin.number} and {begin.number}. "
                "Delete one of them, from its BEGIN to its END, and try again."
            )
        comments = takewhile(lambda line: not line.directive, body if kind == "1" else ())
        record = dict.fromkeys(line for line in comments if _RECORD_LINE.match(line.content))
        self.regions.append(Region(begin, list(record), [line for line in body if line not in record], end))
        if kind == "1":
            self.block = self.regions[-1]


def _unpaired(marker: Line) -> FixRefused:
    lacking = "BEGIN before it" if _MARKER.sub(r"\1", marker.content).upper() == "END" else "END of its own"
    return FixRefused(f"The maycrawl marker on line {marker.number} has no {lacking}. {_MEND}")

"""An edit as a unified diff.

difflib's matching is quadratic on a long file of similar lines. Edits here are local, so it is enough to
take the nearest line at which both files agree again.
"""

from bisect import bisect_left
from collections.abc import Iterator
from difflib import Match, SequenceMatcher


class _NearestMatcher(SequenceMatcher[bytes]):
    def __init__(self, old: list[bytes], new: list[bytes]) -> None:
        super().__init__(None, old, new, autojunk=False)
        self._old, self._new = old, new
        self._places: dict[bytes, list[int]] = {}
        for index, line in enumerate(new):
            self._places.setdefault(line, []).append(index)

    def get_matching_blocks(self) -> list[Match]:
        old, new, blocks = self._old, self._new, []
        i, j = self._nearest(0, 0)
        while i < len(old) and j < len(new):
            size = 1
            while i + size < len(old) and j + size < len(new) and old[i + size] == new[j + size]:
                size += 1
            blocks.append(Match(i, j, size))
            i, j = self._nearest(i + size, j + size)
        return [*blocks, Match(len(old), len(new), 0)]

    def _nearest(self, i: int, j: int) -> tuple[int, int]:
        best = len(self._old), len(self._new)
        for index in range(i, len(self._old)):
            if index + j >= sum(best):
                break
            places = self._places.get(self._old[index], [])
            if (next_place := bisect_left(places, j)) < len(places):
                best = min(best, (index, places[next_place]), key=sum)
        return best


def unified_diff(name: str, old: bytes, new: bytes) -> bytes:
    lines = _hunks(old.splitlines(keepends=True), new.splitlines(keepends=True))
    body = b"".join(
        line if line.endswith((b"\n", b"\r")) else line + b"\n\\ No newline at end of file\n"
        for line in lines
    )
    return body and f"--- {name}\n+++ {name}\n".encode() + body


def _hunks(old: list[bytes], new: list[bytes]) -> Iterator[bytes]:
    for hunk in _NearestMatcher(old, new).get_grouped_opcodes():
        yield f"@@ -{_span(hunk[0][1], hunk[-1][2])} +{_span(hunk[0][3], hunk[-1][4])} @@\n".encode()
        for tag, old_start, old_end, new_start, new_end in hunk:
            yield from ((b" " if tag == "equal" else b"-") + line for line in old[old_start:old_end])
            if tag != "equal":
                yield from (b"+" + line for line in new[new_start:new_end])


def _span(start: int, end: int) -> str:
    return f"{start + (end > start)},{end - start}"

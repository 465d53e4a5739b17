"""Whether a site serves the file that its owner has just published."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Literal

from ..._base.octets import excerpt
from ..._base.results import Doubt
from ..._base.values import Fetched
from ..._base.wording import counted
from ..._catalog.who import whom
from ..._core.document import Document
from ..._core.managed import managed_lines, managed_parts
from ..._core.outcomes import has_ignored_rules, is_absent, without_file
from ..._robots import Robots, as_robots, document_of
from ..diff.job import diff
from ..diff.result import Diff
from .result import LiveCheck

_LINES_LISTED = 40
_WAIT = "Check where the file went, and clear your site's or CDN's cache."
_Arrival = Literal["new", "old", "old with more", "cut", "other policy", "other"]
_OPENINGS: dict[_Arrival, str] = {
    "new": "Changed on the way.",
    "old": "Not yet: the site still serves the old file.",
    "old with more": "Not yet: the site still serves the old file, with lines added.",
    "cut": "Not yet: the site serves only the start of your file. Upload it again.",
    "other policy": "Not yet: the site serves a file with another policy, such as an earlier download.",
    "other": "Not yet: the site serves another file.",
}


def check_live(
    served: Robots | bytes | str, new: Robots | bytes | str, previous: Robots | bytes | str | None = None
) -> LiveCheck:
    """Say whether `served` is the `new` file: live, not yet, or changed on the way, and how.

    With the `previous` file, an old copy can be told from a new one that has lost lines.
    """
    served, new = as_robots(served), as_robots(new)
    new.require_readable()
    check = _compare(served, new, None if previous is None else as_robots(previous).data)
    return replace(check, doubts=(*check.doubts, *_copy_doubts(served.source)))


def _compare(served: Robots, new: Robots, old: bytes | None) -> LiveCheck:
    doubts = served.doubts
    if is_absent(served.source) and not _lines(new.data):
        return LiveCheck("live", "Live: the site has no robots.txt, which means the same as the empty file.")
    if is_absent(served.source):
        return LiveCheck("not-yet", f"Not yet: the site has no robots.txt. {_WAIT}", doubts=doubts)
    if served.source and has_ignored_rules(served.source):
        return LiveCheck("not-yet", f"Not yet: {without_file(served.source)}.", doubts=doubts)
    if served.state != "ok":
        return LiveCheck("unknown", "Not known: the site's robots.txt could not be read.", doubts=doubts)
    wanted, found = _lines(new.data), _lines(served.data)
    difference = diff(new, served)
    if wanted == found and not difference.changes:
        doubts = tuple(dict.fromkeys((*doubts, *new.doubts)))
        text = (
            "Not sure: the lines that were read match." if doubts else "Live: the site serves the new file."
        )
        return LiveCheck("unknown" if doubts else "live", text, doubts=doubts)
    if document_of(served).kind != "robots":
        return LiveCheck("not-yet", f"Not yet: what the site serves is no robots.txt. {_WAIT}", doubts=doubts)

    arrival = _arrival(served, new, old)
    if arrival == "old":
        return LiveCheck("not-yet", f"{_OPENINGS[arrival]} {_WAIT}", doubts=doubts)
    added, missing = _only_in(found, wanted), _only_in(wanted, found)
    sentences = [_OPENINGS[arrival], _how(len(added), len(missing))]
    if added and (managed := managed_parts(document_of(served))):
        sentences.append(f"Cloudflare adds its {managed[0].switch}, which its dashboard can turn off.")
    elif arrival in ("old with more", "other") and _directives(added):
        sentences.append("Unless a CDN adds those lines, uploading your file would remove them.")
    has_arrived = arrival == "new"
    sentences.append(difference.effect if has_arrived else _still(difference))
    return LiveCheck(
        "changed" if has_arrived else "not-yet",
        " ".join(sentences),
        _quoted(added) if served.text is not None else (),
        _quoted(missing),
        difference,
        (*doubts, *(one for one in difference.doubts if one.code == "work-budget")),
    )


def _arrival(served: Robots, new: Robots, old: bytes | None) -> _Arrival:
    """Which file the served one comes from, whatever happened to it on the way."""
    own, meant = _own_lines(served.data), _own_lines(new.data)
    was = None if old is None else _own_lines(old)
    if was is None or was == meant:
        shows_edit = not _only_in(_directives(meant), own)
    else:
        shows_edit = _shows_edit(own, was, meant)
    has_other_policy = served.policy not in (None, new.policy)
    if shows_edit and not has_other_policy:
        return "new"
    if own == was:
        return "old"
    if has_other_policy:
        return "other policy"
    if was is None or _only_in(_directives(was), own):
        return "other"
    return "cut" if b"\n".join(meant).startswith(b"\n".join(own)) else "old with more"


def _copy_doubts(source: Fetched | None) -> Iterator[Doubt]:
    if source and source.cached:
        yield Doubt(
            "cached-copy",
            f"This answer comes from a copy that was fetched at {source.fetched_at:%H:%M:%S} UTC, so it "
            "shows no later change. Check again in half a minute.",
        )


def _shows_edit(served: list[bytes], old: list[bytes], new: list[bytes]) -> bool:
    """Whether most of what the edit added is there, and most of what it removed is gone.

    Pairs of neighbours count too, since a CDN may add some of the same lines in another place.
    """
    if _directives(served) == _directives(new) != _directives(old):  # Some platforms drop comments.
        return True
    has, had, wanted = (Counter([*lines, *pairwise(lines)]) for lines in (served, old, new))
    added, removed = wanted - had, had - wanted
    done = (added & (has - had)) + (removed & (had - has))
    return 2 * done.total() > (added + removed).total()


def _still(difference: Diff) -> str:
    """What the missing edit would have changed, as the state that lasts."""
    sentences = []
    for allowed, words in (
        (False, "Where yours lets them in, it still keeps out"),
        (True, "Where yours keeps them out, it still lets in"),
    ):
        alike = (one for one in difference.summary if any(each.allowed == allowed for each in one.effects))
        if names := list(dict.fromkeys(name for one in alike for name in one.user_agents)):
            sentences.append(f"{words} {whom(names)}.")
    return " ".join(sentences) or difference.effect


def _lines(data: bytes) -> list[bytes]:
    """Without what editors and servers change in passing: the mark, line ends, margins and blank lines."""
    return [text for line in data.removeprefix(b"\xef\xbb\xbf").splitlines() if (text := line.strip())]


def _own_lines(data: bytes) -> list[bytes]:
    document = Document(data)
    added = managed_lines(managed_parts(document))
    return _lines(
        b"\n".join(one.content.encode("latin-1") for one in document.lines if one.number not in added)
    )


def _directives(lines: list[bytes]) -> list[bytes]:
    return [line for line in lines if not line.startswith(b"#")]


def _only_in(lines: list[bytes], others: list[bytes]) -> list[bytes]:
    """Matched from the end, since a CDN puts its lines first."""
    unmatched, extra = Counter(others), []
    for line in reversed(lines):
        unmatched[line] -= 1
        if unmatched[line] < 0:
            extra.append(line)
    return extra[::-1]


def _how(added: int, missing: int) -> str:
    parts = [f"has {counted(added, 'line')} that yours lacks"] if added else []
    parts += [f"lacks {missing:,} of your lines"] if missing else []
    return f"The served file {' and '.join(parts) or 'has your lines in another order'}."


def _quoted(lines: list[bytes]) -> tuple[str, ...]:
    return tuple(excerpt(line.decode("utf-8", "replace"), 200) for line in lines[:_LINES_LISTED])

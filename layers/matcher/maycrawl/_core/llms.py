"""An outline of llms.txt (llmstxt.org). The file controls no access, and is shown, not graded."""

import re
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING
from urllib.parse import urljoin

from .._base.octets import excerpt, is_web_page, whole_lines
from .._base.paths import ABSOLUTE_URL
from .._base.values import Fetched, State
from .._base.wording import counted

if TYPE_CHECKING:
    from markdown_it.token import Token

MAX_OUTLINE_BYTES = 100 * 1024
# Markdown's worst cases cost far more than its length suggests, so these bound the outline too.
_MAX_OUTLINE_LINES = 3000
_MAX_INLINE_LENGTH = 1000
_MAX_MARKUP_CHARACTERS = 12_000
_UNDERLINED_TITLE = re.compile(r"^={3,}+[ \t\r]*+$", re.MULTILINE)
_OPENING = re.compile(
    r" {0,3}(?P<heading>#{1,6})(?![^ \t])|[ \t]*+(?P<fence>`{3,}+(?!.*`)|~{3,}+)| {0,3}(?P<quote>>[> \t]*+)"
    r"|[ \t]*+(?P<item>[-+*]|[0-9]{1,9}[.)])[ \t]|"
)
_CLOSING_HASHES = re.compile(r"(?:^| )#++$")
_RULE_LINE = re.compile(r" {0,3}([-*_])(?:[ \t]*+\1){2,}+[ \t]*+")
_ERROR_TITLE = re.compile(r"(?:error|40[34]|page|file|not found|forbidden|\W)++", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Link:
    """One link in an llms.txt."""

    name: str
    url: str
    note: str | None
    href: str | None = None
    """`url` resolved against the address that the file came from. None unless it is http or https."""


@dataclass(frozen=True, slots=True)
class LinkSection:
    """A heading in an llms.txt, with the links under it."""

    title: str
    links: tuple[Link, ...]


@dataclass(frozen=True, slots=True)
class Llms:
    """An outline of a site's llms.txt, which guides language models and controls no access."""

    url: str
    status: int | None
    state: State
    truncated: bool = False
    text: str | None = None
    title: str | None = None
    summary: str | None = None
    sections: tuple[LinkSection, ...] = ()
    outline_truncated: bool = False
    final_url: str | None = None
    problem: str | None = None
    """Why there is no text, where the state alone does not say."""

    def __bool__(self) -> bool:
        """Whether the site has such a file."""
        return self.state == "ok"

    @property
    def description(self) -> str:
        """Its state, title and number of links, in a few words."""
        if self.problem or self.state != "ok":
            return self.state + (f" ({self.problem})" if self.problem else "")
        links = sum(len(section.links) for section in self.sections)
        return f"ok: {excerpt(self.title or 'no title')} ({counted(links, 'link')})"


def read_llms(source: Fetched) -> Llms:
    bare = Llms(source.url, source.status, source.state, final_url=source.final_url)
    if source.state != "ok":
        return replace(bare, problem=source.problem if source.state == "unreachable" else None)
    if is_web_page(source.body) and not _has_title(source.body):
        return replace(bare, state="missing", problem="its address gives a web page")
    if not source.quotable:
        return replace(
            bare, problem="it redirects to an address that is no llms.txt, so its text is withheld"
        )
    text = source.body.decode("utf-8-sig", "replace")
    head = (
        source.body if len(source.body) <= MAX_OUTLINE_BYTES else whole_lines(source.body[:MAX_OUTLINE_BYTES])
    )
    head = b"".join(head.splitlines(keepends=True)[:_MAX_OUTLINE_LINES])
    outline = _Outline(head.decode("utf-8-sig", "replace"), source.final_url)
    has_structure = (
        outline.title or outline.sections or outline.truncated or _UNDERLINED_TITLE.search(text[:4096])
    )
    if not has_structure or (_ERROR_TITLE.fullmatch(outline.title or "") and not outline.sections):
        problem = "what its address gives is no llms.txt, which starts with a # title"
        return replace(bare, state="missing", problem=problem)
    return replace(
        bare,
        truncated=source.truncated,
        text=text,
        title=outline.title,
        summary=" ".join(outline.summary) or None,
        sections=tuple(LinkSection(title, tuple(links)) for title, links in outline.sections),
        outline_truncated=outline.truncated or len(head) < len(source.body),
    )


def _has_title(body: bytes) -> bool:
    """Markdown may open with a comment or a logo in HTML. It is still no web page."""
    head = body[:4096].lower()
    return b"\n# " in head and b"<html" not in head and b"<!doctype" not in head


def _blocks(text: str) -> list[tuple[str, list[str]]]:
    """The headings, quoted paragraphs and list items, each with its lines.

    A line is looked at once. Markdown's own block parser goes over nested quotes again for every line.
    """
    blocks: list[tuple[str, list[str]]] = []
    fence = unfinished = ""
    for line in re.split(r"\r\n?|\n", text):
        opening = _OPENING.match(line)
        assert opening  # Every part may be empty.
        content = line[opening.end() :].strip()
        if fence or opening["fence"]:
            closes = fence and opening["fence"] and opening["fence"].startswith(fence) and not content
            fence, unfinished = "" if closes else fence or opening["fence"], ""
        elif opening["heading"]:
            blocks.append(
                (f"h{len(opening['heading'])}", [_CLOSING_HASHES.sub("", content[: _MAX_INLINE_LENGTH + 1])])
            )
            unfinished = ""
        elif not content or _RULE_LINE.fullmatch(line):
            unfinished = ""
        elif opening["item"] or (opening["quote"] and unfinished != "blockquote"):
            unfinished = "item" if opening["item"] else "blockquote"
            blocks.append((unfinished, [content]))
        elif unfinished:
            blocks[-1][1].append(content)
    return blocks


class _Outline:
    def __init__(self, text: str, base: str) -> None:
        from markdown_it import MarkdownIt

        self._base = base
        self.title: str | None = None
        self.summary: list[str] = []
        self.sections: list[tuple[str, list[Link]]] = []
        self.truncated = False
        self._inline = MarkdownIt("commonmark", {"maxNesting": 6, "html": False})
        self._markup_left = _MAX_MARKUP_CHARACTERS
        for kind, lines in _blocks(text):
            if self._markup_left >= 0:
                self._add(kind, "\n".join(lines))

    def _add(self, container: str, source: str) -> None:
        if container == "h1" and self.title is None:
            self.title = _plain(self._tokens(source))
        elif container == "h2":
            self.sections.append((_plain(self._tokens(source)), []))
        elif container == "blockquote" and not self.sections:
            self.summary.append(_plain(self._tokens(source)))
        elif container == "item" and self.sections:
            tokens = self._tokens(source)
            kinds = [token.type for token in tokens]
            if "link_open" in kinds:
                start, end = kinds.index("link_open"), kinds.index("link_close")
                note = _plain(tokens[end:]).lstrip(":- ")
                url = str(tokens[start].attrs["href"])
                link = Link(_plain(tokens[start:end]), url, note or None, _resolved(self._base, url))
                self.sections[-1][1].append(link)

    def _tokens(self, source: str) -> "list[Token]":
        kept = source[:_MAX_INLINE_LENGTH]
        self._markup_left -= sum(map(kept.count, "[]*_`<!\\&"))
        self.truncated |= len(kept) < len(source) or self._markup_left < 0
        return self._inline.parseInline(kept)[0].children or []


def _plain(tokens: "list[Token]") -> str:
    return "".join(" " if token.type.endswith("break") else token.content for token in tokens).strip()


def _resolved(base: str, url: str) -> str | None:
    try:
        address = urljoin(base, url)
    except ValueError:
        return None
    return address if ABSOLUTE_URL.match(address) else None

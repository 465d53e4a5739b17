"""A file's lines as they were written, which warnings point at and edits replace. All text is in octets."""

from typing import NamedTuple


class Line(NamedTuple):
    number: int
    content: str
    end: str
    """Empty on a last line that has none."""

    @property
    def indent(self) -> str:
        return self.content[: len(self.content) - len(self.content.lstrip(" \t"))]

    @property
    def directive(self) -> str:
        """What stands between the indentation and the comment."""
        return self.content.partition("#")[0].strip(" \t")

    @property
    def comment(self) -> str:
        """With the blanks before it."""
        return self.content[len(self.indent) + len(self.directive) :] if "#" in self.content else ""

    @property
    def key(self) -> str:
        return self.directive.partition(":")[0].rstrip(" \t")

    @property
    def value(self) -> str:
        return self.directive.partition(":")[2].lstrip(" \t")

    @property
    def is_blank(self) -> bool:
        return not self.content.strip(" \t")

    def rewritten(self, directives: tuple[str, ...], line_end: str) -> str:
        """The line with other directives, or none. Its indentation, comment and end stay."""
        if directives:
            return line_end.join(self.indent + text for text in directives) + self.comment + self.end
        return self.comment and self.indent + self.comment.lstrip(" \t") + self.end


def split_lines(data: bytes) -> list[Line]:
    lines = []
    for number, raw in enumerate(data.splitlines(keepends=True), 1):
        text = raw.decode("latin-1")
        content = text.rstrip("\r\n")
        lines.append(Line(number, content, text[len(content) :]))
    return lines

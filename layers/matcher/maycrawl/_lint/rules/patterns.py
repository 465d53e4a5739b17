"""Warnings about how a rule's path is written."""

from collections.abc import Iterator

from ..._base.octets import readable
from ..._base.paths import ABSOLUTE_URL, MAX_URL_LENGTH, split_url
from ..._base.wording import quoted
from ..characters import legible_lines
from ..registry import Finding, Scope, Subject, rule, screen

_RULE = r"(?:dis)?allow[ \t]*+:[ \t]*+"


@rule("empty-disallow", Scope.LINES, shown_once=True)
def empty_disallow(file: Subject) -> Iterator[Finding]:
    """A Disallow has no pattern."""
    for line in file.lines_like(screen(r"disallow[ \t]*+:[ \t]*+(?![^\n#])")):
        advice = 'Keep it to allow everything. To block everything, write "Disallow: /".'
        yield Finding(line.number, "info", "An empty Disallow blocks nothing.", advice)


@rule("path-without-slash", Scope.LINES)
def path_without_slash(file: Subject) -> Iterator[Finding]:
    """A pattern starts with neither / nor *."""
    for line in legible_lines(file, screen(rf"{_RULE}[^/*\n#]")):
        pattern = readable(line.value)
        is_url = ABSOLUTE_URL.match(pattern) and len(pattern) <= MAX_URL_LENGTH
        path = split_url(pattern)[1] if is_url else ("/*" if pattern[0] in ".?&" else "/") + pattern
        yield Finding(
            line.number,
            "error",
            f"{quoted(f'{line.key}: {pattern}')} matches nothing, because rules are compared with paths, "
            "which start with /.",
            f"You may have meant {quoted(f'{line.key}: {path}')}.",
        )


@rule("comment-cuts-rule", Scope.LINES)
def comment_cuts_rule(file: Subject) -> Iterator[Finding]:
    """A # follows a pattern with no space before it."""
    for line in legible_lines(file, screen(rf"{_RULE}[/*][^\n#]*+(?<![ \t])#")):
        read = readable(f"{line.key}: {line.value}")
        everything = not line.value.strip("/*")
        yield Finding(
            line.number,
            "error" if everything else "warning",
            f"# starts a comment, so {quoted(read + readable(line.comment))} is read as {quoted(read)}"
            + (", which covers the whole site." if everything else "."),
            "Crawlers never send a URL's # part, so remove such a rule. Put a space before a real comment.",
        )

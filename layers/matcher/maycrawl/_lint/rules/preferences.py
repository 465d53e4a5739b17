"""Warnings about usage preferences."""

from collections.abc import Iterator

from ..._base.octets import readable
from ..._base.paths import ABSOLUTE_URL
from ..._base.wording import quoted
from ..._core.signals import SIGNALS, read_statement
from ..characters import legible_lines
from ..registry import Finding, Scope, Subject, rule, screen


@rule("malformed-preference", Scope.LINES)
def malformed_preference(file: Subject) -> Iterator[Finding]:
    """A Content-Signal, Content-Usage or License line cannot be read, or stands outside a group."""
    sections = file.reading.sections
    for line in legible_lines(file, screen(rf"(?:{'|'.join(SIGNALS)})[ \t]*+:")):
        file.reasoner.spend(40 + len(line.content))
        text, key = quoted(readable(line.directive)), line.key.lower()
        if line.value and (not sections or line.number < sections[0].line):
            message = f"{text} comes before any valid User-agent line, so it applies to no crawler."
            yield Finding(
                line.number, "error", message, 'Put "User-agent: *" above it, or move it into a group.'
            )
        if fault := read_statement(key, readable(line.value)).fault:
            yield Finding(
                line.number, "error", f"In {text}, {fault}.", f"Write it as in {SIGNALS[key].example}."
            )
    for line in legible_lines(file, screen(rf"license[ \t]*+:[ \t]*+(?!{ABSOLUTE_URL.pattern})")):
        yield Finding(
            line.number,
            "error",
            f"{quoted(readable(line.directive))} states nothing, because a licence needs a full URL.",
            "Give the whole address, as in License: https://example.com/license.xml.",
        )

"""Warnings about Sitemap lines."""

from collections.abc import Iterator

from ..._base.octets import readable
from ..._base.paths import ABSOLUTE_URL
from ..._base.wording import quoted
from ..characters import legible_lines
from ..registry import Finding, Scope, Subject, rule, screen


@rule("relative-sitemap", Scope.LINES)
def relative_sitemap(file: Subject) -> Iterator[Finding]:
    """A Sitemap line gives no full URL."""
    for line in legible_lines(file, screen(rf"sitemap[ \t]*+:[ \t]*+(?!{ABSOLUTE_URL.pattern})")):
        yield Finding(
            line.number,
            "error" if line.value else "info",
            f"{quoted(readable(line.directive))} gives no full URL, so crawlers may not find the sitemap.",
            "Give the whole address, as in Sitemap: https://example.com/sitemap.xml.",
        )

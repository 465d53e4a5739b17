"""Warnings that an answer may not be to the question that the caller had in mind."""

from collections.abc import Iterator

from ..._base.addresses import Origin
from ..._base.paths import split_url
from ..._base.wording import quoted
from ..registry import Finding, Scope, Subject, rule


@rule("check-on-other-origin", Scope.QUESTION)
def other_origin(file: Subject) -> Iterator[Finding]:
    """A tested URL has another scheme, host or port than the file."""
    if not file.document.source:
        return
    origin = Origin.parse(file.document.source.url)
    for site in dict.fromkeys(split_url(url)[0] for url in file.question.urls if not origin.governs(url)):
        yield Finding(
            None,
            "warning",
            f"The tested URL is on {quoted(site)}, but this file only governs {origin}. "
            "The verdict is for the same path there.",
            "Check the robots.txt of the URL's own scheme, host and port.",
        )

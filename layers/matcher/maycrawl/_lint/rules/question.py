"""Warnings that an answer may not be to the question that the caller had in mind."""

from collections.abc import Iterator

from ..._base.octets import excerpt
from ..._base.paths import split_url
from ..._base.wording import listed, quoted
from ..._catalog import PURPOSES, crawlers_in
from ..registry import Finding, Scope, Subject, rule


@rule("check-on-other-origin", Scope.QUESTION)
def other_origin(file: Subject) -> Iterator[Finding]:
    """A tested URL has another scheme, host or port than the file."""
    document = file.document
    for site in dict.fromkeys(split_url(url)[0] for url in file.question.urls if not document.governs(url)):
        yield Finding(
            None,
            "warning",
            f"The tested URL is on {quoted(site)}, but this file only governs {document.origins[0]}. "
            "The verdict is for the same path there.",
            "Check the robots.txt of the URL's own scheme, host and port.",
        )


@rule("page-not-tested", Scope.QUESTION)
def page_not_tested(file: Subject) -> Iterator[Finding]:
    """The site was given by the address of a page, but the answer is not for that page."""
    if page := file.question.untested_page:
        parameter = file.question.path_parameter
        yield Finding(
            None,
            "warning",
            (
                f"url only names the site, so this answer is not for {quoted(page)}. The parameter "
                f"{parameter} tests a page."
            ),
            f"Add {parameter}={excerpt(page)} to the request.",
        )


@rule("crawler-unclear", Scope.QUESTION)
def crawler_unclear(file: Subject) -> Iterator[Finding]:
    """The user agent that was asked about names no crawler, or several."""
    for typed in file.question.user_agents:
        agent = file.document.identify(typed)
        named = list(dict.fromkeys(crawler.token for crawler in crawlers_in(typed)))
        if not agent.is_found:
            message = (
                f"No crawler's name was found in {quoted(typed)}, so the verdict is for an unnamed client."
            )
        elif agent.name.lower() in PURPOSES:
            message = f"{agent.name} is a purpose, but was looked up as one crawler's name."
        elif len(named) > 1:
            message = f"The user agent names {listed(named)}. The verdict is only for {agent.name}."
        else:
            continue
        yield Finding(None, "warning", message, "Ask about one crawler by its name, such as GPTBot.")

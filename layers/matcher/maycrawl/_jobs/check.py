"""What should be said beside a verdict."""

from collections.abc import Iterable

from .._base.errors import InvalidParameter
from .._base.values import RobotsWarning
from .._catalog import PURPOSES, by_token
from .._lint import capped, is_doubt
from .._lint.registry import Question
from .._lint.running import about_question
from .._robots import Robots, document_of, inspection_of


def question_warnings(robots: Robots, question: Question) -> tuple[RobotsWarning, ...]:
    return capped(about_question(document_of(robots), question))


def doubts(robots: Robots, question: Question) -> list[RobotsWarning]:
    """Only what casts doubt on the answer to this question. The rest is for `lint`."""
    inspection = inspection_of(robots)
    about_file = [
        one
        for one in inspection.warnings
        if one.severity == "error" or (is_doubt(one) and not robots.readable)
    ]
    return [*inspection.with_edits(capped(about_file)), *question_warnings(robots, question)]


def refuse_crawler_as_url(urls: Iterable[str]) -> None:
    """`check robots.txt GPTBot` would otherwise give Googlebot's verdict on /GPTBot."""
    for url in urls:
        if url.lower() in by_token() or (url.lower().startswith("ai-") and url.lower() in PURPOSES):
            raise InvalidParameter(f"{url} names crawlers. Write -a {url}, or /{url} for the path.")

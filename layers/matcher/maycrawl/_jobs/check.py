"""What should be said beside a verdict."""

from collections.abc import Sequence

from .._base.values import RobotsWarning
from .._lint import about_question, is_doubt
from .._lint.registry import Question
from .._robots import Robots, document_of


def question_warnings(robots: Robots, urls: Sequence[str]) -> list[RobotsWarning]:
    return about_question(document_of(robots), Question(tuple(urls)))


def doubts(robots: Robots, urls: Sequence[str]) -> list[RobotsWarning]:
    """Only what casts doubt on the verdicts for these URLs. The rest is for `lint`."""
    about_file = [
        one for one in robots.warnings if one.severity == "error" or (is_doubt(one) and not robots.readable)
    ]
    return about_file + question_warnings(robots, urls)

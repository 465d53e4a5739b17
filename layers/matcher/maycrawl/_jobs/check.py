"""What should be said beside a verdict."""

from .._base.values import RobotsWarning
from .._lint import about_question, capped, is_doubt
from .._lint.registry import Question
from .._robots import Robots, document_of


def question_warnings(robots: Robots, question: Question) -> tuple[RobotsWarning, ...]:
    return capped(about_question(document_of(robots), question))


def doubts(robots: Robots, question: Question) -> list[RobotsWarning]:
    """Only what casts doubt on the answer to this question. The rest is for `lint`."""
    about_file = [
        one for one in robots.warnings if one.severity == "error" or (is_doubt(one) and not robots.readable)
    ]
    return [*about_file, *question_warnings(robots, question)]

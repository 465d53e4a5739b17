"""What a site's owner expects of the file, and the crawlers for which it does not hold."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ..._base.errors import InvalidParameter
from ..._base.values import KEPT_OUT, LET_IN
from ..._catalog import select
from ..._core.agents import identify
from ..._policy.expectation import Expectation
from ..._proof.access import Surveyor
from ..._proof.reasoning import Reasoner
from ..._robots import Robots, document_of, inspection_of

_STANCES = {"let-in": LET_IN, "closed": KEPT_OUT}


@dataclass(frozen=True, slots=True)
class Miss:
    """A crawler that does not meet an expectation. `found` is `unknown` where there is no sure answer."""

    expectation: str
    user_agent: str
    found: str


Expectations = Iterable[Expectation | str] | Mapping[str, str] | Expectation | str


def read_expectations(given: Expectations) -> tuple[Expectation, ...]:
    if isinstance(given, Mapping):
        given = [f"{who}={what}" for who, what in given.items()]
    each = [given] if isinstance(given, Expectation | str) else given
    if not isinstance(each, Iterable):
        raise InvalidParameter(
            f"expect must be a str, several of them or a dict, not {type(given).__name__}."
        )
    return tuple(
        one for item in each for one in ([item] if isinstance(item, Expectation) else Expectation.parse(item))
    )


def misses_in_words(misses: Iterable[Miss]) -> dict[str, list[Miss]]:
    """One line for all that are alike."""
    grouped: dict[str, list[Miss]] = {}
    for miss in misses:
        grouped.setdefault(f"Expected {miss.expectation}, but found {miss.found}", []).append(miss)
    return {
        f"{start}: {', '.join(one.user_agent for one in alike)}": alike for start, alike in grouped.items()
    }


def missed_expectations(robots: Robots, path: str, expectations: tuple[Expectation, ...]) -> list[Miss]:
    """As in a fix, a name beats a purpose: `search=allowed` with `PetalBot=any` makes one exception."""
    document = document_of(robots)
    surveyor, known = Surveyor(document, Reasoner(document)), inspection_of(robots).access

    def found(name: str, wanted: str, path: str = path) -> str:
        if not document.is_readable or document.is_mistaken or document.template:
            return "unknown"
        if wanted == "allowed":
            return "allowed" if document.decision(identify(name), path).allowed else "blocked"
        access = known.get(name) or surveyor.access(identify(name))
        if wanted == "let-in" and access.stance == "mostly-open" and found(name, "allowed", "/") == "blocked":
            return "front-page-blocked"
        if wanted in _STANCES:
            return wanted if access.stance in _STANCES[wanted] else access.stance
        return access.level

    named = {one.target.lower() for one in expectations}
    return [
        Miss(str(one), name, actual)
        for one in expectations
        for name in select(one.target, document.names)
        if one.wanted != "any"
        and (name.lower() not in named or name.lower() == one.target.lower())
        and (actual := found(name, one.wanted)) != one.wanted
    ]

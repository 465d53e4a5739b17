"""What a site's owner expects of the file, and the crawlers for which it does not hold."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ..._base.arguments import one_text
from ..._base.errors import InvalidParameter
from ..._base.values import KEPT_OUT, LET_IN
from ..._base.wording import comma_list, quoted
from ..._catalog import select
from ..._core.agents import identify
from ..._proof.access import Surveyor
from ..._proof.reasoning import Reasoner
from ..._robots import Robots, document_of, inspection_of

_STANCES = {"let-in": LET_IN, "closed": KEPT_OUT}
_WANTED = ("let-in", "open", "allowed", "blocked", "closed", "any")


@dataclass(frozen=True, slots=True)
class Miss:
    """A crawler that does not meet an expectation. `found` is `unknown` where there is no sure answer."""

    expectation: str
    user_agent: str
    found: str


@dataclass(frozen=True, slots=True)
class Expectation:
    """What must hold for a crawler or a purpose, such as `Expectation("search", "let-in")`.

    `let-in`, `open`, `closed` and `blocked` speak of the whole site, and `allowed` of the audited path. `any`
    makes an exception for one name.
    """

    target: str
    wanted: str

    def __post_init__(self) -> None:
        if self.wanted not in _WANTED or not one_text(self.target, "An expectation's target"):
            raise _refusal(str(self))
        select(self.target, {self.target.lower()})  # Whether it is a mistake depends on the file's own names.

    def __str__(self) -> str:
        return f"{self.target}={self.wanted}"

    @classmethod
    def parse(cls, text: str) -> list["Expectation"]:
        """From `WHO=WHAT`, where WHO may be several names with commas."""
        targets, _, wanted = (part.strip() for part in one_text(text, "An expectation").partition("="))
        if wanted.lower() not in _WANTED or not comma_list(targets):
            raise _refusal(text)
        return [cls(target, wanted.lower()) for target in comma_list(targets)]


Expectations = Iterable[Expectation | str] | Mapping[str, str] | Expectation | str


def _refusal(text: str) -> InvalidParameter:
    return InvalidParameter(
        f"{quoted(text)} is no expectation. Write WHO=WHAT, with one of: {', '.join(_WANTED)}."
    )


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


def missed_expectations(robots: Robots, path: str, expectations: tuple[Expectation, ...]) -> list[Miss]:
    """As in a fix, a name beats a purpose: `search=allowed` with `PetalBot=any` makes one exception."""
    document = document_of(robots)
    surveyor, known = Surveyor(document, Reasoner(document)), inspection_of(robots).access

    def found(name: str, wanted: str, path: str = path) -> str:
        if not document.is_readable or document.is_mistaken:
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

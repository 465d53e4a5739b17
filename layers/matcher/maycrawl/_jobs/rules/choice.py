"""From the purposes and names that a caller gives to the crawlers that a server can refuse."""

from collections.abc import Container, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from ..._base.errors import InvalidParameter
from ..._base.wording import comma_list
from ..._catalog import (
    PREFERENCE_PREFIX,
    PURPOSES,
    TESTING_TOOLS,
    TOKEN,
    OtherName,
    all_other_names,
    by_token,
    covered_by,
    is_known,
    other_names,
    purpose_of,
    unconfirmed,
)
from ..._core.dialects import RFC9309
from ..._core.document import Document
from ..._core.headers import BROWSER_TOKENS
from ..._core.matcher import RuleSet
from ..._robots import Robots, document_of

MAX_WORDS = 200
_MOST_UNKNOWN, _LONGEST_NAME = 100, 40
"""Of a file's own names. With the catalog's, they fit in one line of each server."""

_OTHER_BROWSERS = (
    "amigavoyager blackberry brave dalvik dillo dolphin elinks epiphany konqueror links lynx midori netscape "
    "netsurf nokia samsung samsungbrowser seamonkey ucweb vivaldi w3m"
)
_BROWSERS = BROWSER_TOKENS.union(_OTHER_BROWSERS.split())


class Choice(NamedTuple):
    senders: tuple[str, ...]
    control_tokens: tuple[str, ...]
    passed_over: int = 0
    """How many of the file's own names are past the limit."""

    @classmethod
    def of_file(cls, robots: Robots, spare: Iterable[str] | str, include_unconfirmed: bool) -> "Choice":
        """Those that the recorded policy blocks, and those that the file restricts by name.

        A search or preview crawler counts only where the policy blocks it.
        """
        document, policy = document_of(robots), robots.policy
        spared = {word.lower() for word in (*comma_list(spare), *(policy.spared if policy else ()))}
        words = policy.blocked if policy else ()
        with_reported = include_unconfirmed and (not policy or policy.include_unconfirmed)
        names = [name for word in words for name in covered_by(word, document.names, with_reported)]
        if not include_unconfirmed:
            spared |= {
                name.lower() for purpose in PURPOSES for name in unconfirmed(purpose) if name not in words
            }
        own = [
            name for name in _named(document) if not _brings_visitors(name) and purpose_of(name) not in spared
        ]
        whole = _whole_names(document)
        unknown = [name for name in own if not is_known(name) and name.lower() in whole]
        names += [*filter(is_known, own), *unknown[:_MOST_UNKNOWN]]
        choice = cls._of((name for name in names if not _why_shared(name)), spared)
        return choice._replace(passed_over=len(unknown[_MOST_UNKNOWN:]))

    @classmethod
    def read(
        cls,
        who: Iterable[str] | str,
        spare: Iterable[str] | str,
        include_unconfirmed: bool,
        named: Container[str],
    ) -> "Choice":
        """`named` are the file's own names, which are never taken for mistakes."""
        words, spared = comma_list(who), {word.lower() for word in comma_list(spare)}
        if not words:
            raise InvalidParameter("Name the crawlers to refuse, such as ai-training or GPTBot.")
        if len(words) > MAX_WORDS:
            raise InvalidParameter(f"{len(words):,} names were given; the limit is {MAX_WORDS}.")
        names = [name for word in words for name in covered_by(word, named, include_unconfirmed)]
        if why := next(filter(None, map(_why_shared, names)), None):
            raise InvalidParameter(why)
        return cls._of(names, spared)

    def passing(self, robots: Robots, only_shut_out: bool) -> list[str]:
        """Those that the file restricts by name, and that were not chosen.

        A search or preview crawler, or any with `only_shut_out`, counts only if `/` is closed to it.
        """
        chosen = {name.lower() for name in self.senders}
        return [
            name
            for name in _named(document_of(robots))
            if not (name.lower() in chosen or _is_control_token(name) or _why_shared(name))
            and not ((only_shut_out or _brings_visitors(name)) and robots.allowed("/", name))
        ]

    @classmethod
    def _of(cls, names: Iterable[str], spared: set[str]) -> "Choice":
        chosen = {name.lower(): name for name in names if name.lower() not in spared}.values()
        tokens = tuple(filter(_is_control_token, chosen))
        return cls(tuple(name for name in chosen if name not in tokens), tokens)


def _named(document: Document) -> Iterator[str]:
    """The crawlers to which the file closes something by name."""
    closes = cache(_closes)  # Thousands of names can share one group.
    for token, addressee in document.reading(RFC9309).addressees.items():
        name = by_token()[token].token if token in by_token() else addressee.spelling
        is_a_crawler = (
            TOKEN.fullmatch(name) and len(name) <= _LONGEST_NAME and not token.startswith(PREFERENCE_PREFIX)
        )
        if is_a_crawler and any(map(closes, addressee.policy)):
            yield name


def _whole_names(document: Document) -> set[str]:
    """The first word of `Microsoft URL Control` is not among them, since other clients send that too."""
    agents = (agent for section in document.reading(RFC9309).sections for agent in section.agents)
    return {agent.name.lower() for agent in agents if agent.is_whole}


def _brings_visitors(name: str) -> bool:
    """An unknown name goes by the crawler whose name it starts with, as Googlebot-Mobile does."""
    token, other = name.lower(), other_names().get(name.lower())
    kin = (one for one in by_token() if token.startswith(one))
    purpose = purpose_of(name) or purpose_of((other and other.successor) or next(kin, ""))
    return name in TESTING_TOOLS.values() or purpose in ("search", "preview")


def _closes(rule_set: RuleSet) -> bool:
    return not all(clause.allows for clause in rule_set.clauses)


def _why_shared(name: str) -> str | None:
    if name.lower() in _BROWSERS:
        return f"Browsers send {name} too, so no rule may refuse it."
    other = _ambiguous().get(name.lower())
    return f"No rule may refuse {name}. {other.note}" if other else None


@cache
def _ambiguous() -> dict[str, OtherName]:
    return {other.name.lower(): other for other in all_other_names() if other.status == "ambiguous"}


def _is_control_token(name: str) -> bool:
    crawler = by_token().get(name.lower())
    return crawler is not None and crawler.kind == "control-token"

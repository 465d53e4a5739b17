"""From a policy's purposes and names to one wish for each crawler."""

from collections.abc import Iterable
from enum import IntEnum
from functools import cache, partial

from .._base.budget import Budget
from .._catalog import (
    PURPOSES,
    TESTING_TOOLS,
    TRAINING_PREFERENCE,
    USES_OF,
    by_token,
    covered_by,
    crawlers,
    purpose_of,
)
from .._core.document import Document
from .._core.signals import CONTENT_SIGNAL
from .._proof.changes import everyone
from .scope import WHOLE_SITE, Scope
from .site_policy import PolicySection, SitePolicy, scope_of
from .words import EVERYONE, read_signals

_STEPS_PER_SCOPE = 2000


class _Rank(IntEnum):
    """How closely a word speaks of a crawler. The closer word holds, and that of `block` in a tie."""

    EVERYONE = 1
    PURPOSE = 2
    KIN = 3
    """The word names its family, or the crawler that it is the testing tool of."""
    NAME = 4


class Request:
    """Crawlers go by their names in lower case."""

    def __init__(self, policy: SitePolicy, own: Document, budget: Budget) -> None:
        self.policy, self._budget = policy, budget
        self._names_in = cache(partial(_names_in, own, policy))
        self.spellings = {TRAINING_PREFERENCE: TRAINING_PREFERENCE}
        self.signals = read_signals(policy.signal)
        self.blocked: dict[str, tuple[Scope, ...]] = {}
        self.swept: set[str] = set()
        """Those that only `*` blocks."""
        self._blocked_by: dict[PolicySection, list[str]] = {}
        self._allowing = self._ranked(policy.allow)
        for crawler, tool in TESTING_TOOLS.items():
            if crawler.lower() in self._allowing:
                self.spellings[tool.lower()] = tool
                self._allowing[tool.lower()] = max(self._allowing.get(tool.lower(), 0), _Rank.KIN)
        self._read_sections()
        self.allowed = [token for token in self._allowing if not self.is_shut_out(token)]
        self.objection = self._objection()
        """Where the usage group is to object to training."""

    def is_shut_out(self, token: str) -> bool:
        return self.blocked.get(token) == (WHOLE_SITE,)

    def overruled(self, section: PolicySection) -> list[str]:
        """Its exceptions that other sections close again to each crawler that it blocks."""
        cases = {self.blocked[token] for token in self._blocked_by[section]}
        others = [[one for one in scopes if one != scope_of(section)] for scopes in cases]
        self._budget.spend(_STEPS_PER_SCOPE * len(section.except_paths) * sum(map(len, others)))
        return [
            path
            for path in section.except_paths
            if others and all(any(one.closes(path) for one in theirs) for theirs in others)
        ]

    def signals_for(self, token: str) -> dict[str, str]:
        """A crawler that `allow` names is not refused the very use that it comes for."""
        spared = self._uses(token) if self._allowing.get(token) == _Rank.NAME else ()
        return {
            key: value
            for key, value in self.signals.items()
            if value == "yes" or CONTENT_SIGNAL.uses[key] not in spared
        }

    def granted(self, token: str) -> frozenset[str]:
        """The uses that no own line may refuse to this crawler for the whole site."""
        refused = (key for key, value in self.signals_for(token).items() if value == "no")
        return frozenset(self._uses(token)) - {CONTENT_SIGNAL.uses[key] for key in refused}

    def _uses(self, token: str) -> tuple[str, ...]:
        if token not in self._allowing or self.is_shut_out(token):
            return ()
        is_tool = self.spellings[token] in TESTING_TOOLS.values()
        return USES_OF.get("search" if is_tool else purpose_of(token) or "", ())

    def _read_sections(self) -> None:
        scopes: dict[str, list[Scope]] = {}
        closest: dict[str, int] = {}
        for section in self.policy.all_sections:
            ranks = self._ranked(section.block)
            self._blocked_by[section] = [one for one in ranks if ranks[one] >= self._allowing.get(one, 0)]
            for token in self._blocked_by[section]:
                scopes.setdefault(token, []).append(scope_of(section))
                closest[token] = max(ranks[token], closest.get(token, 0))
        self.blocked = {token: _fewest(theirs) for token, theirs in scopes.items()}
        self.swept = {token for token, rank in closest.items() if rank == _Rank.EVERYONE} - {EVERYONE}

    def _objection(self) -> tuple[Scope, ...]:
        """That group can make an exception only with an Allow, which is a consent to training."""
        scopes = [scope_of(one) for one in self.policy.all_sections if "ai-training" in one.block]
        has_consent = self.signals.get("ai-train") == "yes"
        return _fewest([scope if has_consent else scope._replace(exceptions=()) for scope in scopes])

    def _ranked(self, words: Iterable[str]) -> dict[str, int]:
        ranks: dict[str, int] = {}
        for word in words:
            rank = _Rank.EVERYONE if word == EVERYONE else _Rank.PURPOSE if word in PURPOSES else _Rank.NAME
            names = self._names_in(word)
            self._budget.spend(50 + 100 * len(names))
            for name in names:
                self.spellings.setdefault(name.lower(), name)
                ranks[name.lower()] = max(rank, ranks.get(name.lower(), 0))
            for name in _family_of(word):
                self.spellings[name.lower()] = name
                ranks[name.lower()] = max(_Rank.KIN, ranks.get(name.lower(), 0))
        return ranks


def _names_in(own: Document, policy: SitePolicy, word: str) -> tuple[str, ...]:
    """Everyone includes those to whom another word gives a group, since they no longer read that of `*`."""
    if word == EVERYONE:
        words = {one for section in policy.all_sections for one in section.block} - {EVERYONE}
        return (*everyone(own, own), *(name for one in sorted(words) for name in _names_in(own, policy, one)))
    return covered_by(word, own.names, policy.include_unconfirmed)


def _family_of(word: str) -> list[str]:
    """A control token such as Yandex sends no requests, so whoever names it means those that follow it."""
    crawler = by_token().get(word.lower())
    is_family = crawler and crawler.kind == "control-token"
    return [one.token for one in crawlers() if word in one.fallback_tokens] if is_family else []


def _fewest(scopes: list[Scope]) -> tuple[Scope, ...]:
    return (WHOLE_SITE,) if WHOLE_SITE in scopes else tuple(dict.fromkeys(scopes))

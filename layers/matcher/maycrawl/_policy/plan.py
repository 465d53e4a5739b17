"""Deciding which names get a group in the block, with which lines, and which leave their own groups."""

from collections.abc import Iterable
from functools import cache, partial
from typing import NamedTuple

from .._base.errors import FixRefused
from .._base.wording import listed
from .._catalog import TRAINING_PREFERENCE, by_token, purpose_of
from .._core.agents import Agent, identify, in_each_dialect
from .._core.dialects import Dialect
from .._core.document import Document
from .._core.matcher import allows
from .._core.parser import Addressee
from .._proof.access import ExampleFinder
from .._proof.comparison import Comparer
from .._proof.reasoning import EVERY_PATH, STEPS_PER_GROUP, Reasoner
from .model import Model
from .request import Request
from .rule_lines import Lines, policy_of, written_in, written_to
from .scope import WHOLE_SITE, Closing, Scope
from .signals import without_refusals
from .words import EVERYONE

SHUT_OUT = ("Disallow: /",)


class Group(NamedTuple):
    rules: Lines
    settings: Lines = ()
    """The delay and the preferences that a name takes along."""


class Plan:
    """Crawlers go by their names in lower case."""

    def __init__(self, own: Document, request: Request, reasoner: Reasoner) -> None:
        self.request = request
        self.model = Model(own, request, reasoner)
        self.groups: dict[str, Group] = {}
        self.leaving: set[str] = set()
        """Those that no longer read the own groups that name them, if there are any."""
        self.opened: dict[str, Lines] = {}
        """The rules of those that are let further in, before any section is closed to them."""
        self.pinned: list[str] = []
        """Those that keep their old rules under their own names, since the group that they read changes."""
        self.freed: list[str] = []
        """Those that are allowed, and that a signal would have refused the use that they come for."""
        self.shut_out_anyway: list[str] = []
        """Those that own groups block by name, whatever the policy says."""

        self._own, self._reasoner = own, reasoner
        self._finder, self._comparer = ExampleFinder(reasoner), Comparer(reasoner)
        self._closed: dict[tuple[Addressee, Lines | None, tuple[Scope, ...], Dialect], Lines | None] = {}
        self._settings = cache(partial(_setting_lines, own, reasoner))
        self._copy = cache(partial(_copied_rules, own, reasoner))
        self._has_objection = bool(request.objection) or self._own_objection_stays()

        for token in dict.fromkeys((*request.blocked, *request.allowed)):
            reasoner.spend(STEPS_PER_GROUP)
            if request.is_shut_out(token):
                self._shut_out(token)
            else:
                self._decide(token)
        self._decide_objection()
        self._pin_those_that_fall_back()
        self._drop_needless_groups()

    def spellings_of(self, tokens: Iterable[str]) -> list[str]:
        return list(map(self.spelling, tokens))

    def spelling(self, token: str) -> str:
        return self.request.spellings.get(token) or by_token()[token].token

    @property
    def unmet(self) -> tuple[str, ...]:
        """The names that were to be allowed, and are not."""
        return tuple(map(self.spelling, (*self.model.unmet, *self.model.tangled)))

    def _has_own_group(self, token: str) -> bool:
        return token in self._own.reading(identify(token).dialect).names

    def _shut_out(self, token: str) -> None:
        """A name is repeated even where its own group blocks it, so that the owner can delete that group."""
        agent = identify(token)
        policy = self._own.policy(agent)
        if not self._has_own_group(token) or self._finder.find(policy, agent.dialect, allowed=True):
            self._give(token, SHUT_OUT)
        elif token not in self.request.swept:
            self.groups[token] = Group(SHUT_OUT)
            self.shut_out_anyway.append(token)

    def _decide(self, token: str) -> None:
        agent, scopes = identify(token), self.request.blocked.get(token, ())
        rules = self.model.opened_to(agent) if token in self.model.admitted else None
        if rules is not None:
            self.opened[token] = rules
        if scopes:
            rules = self._with_closed(agent, rules, scopes)
        if self._is_refused(token):
            self.freed.append(token)
        # Its rules may be right as they are, while a signal or the usage group would keep it out.
        is_unnamed = self._is_named_against_objection(token) and not self._has_own_group(token)
        if rules is None and (is_unnamed or token in self.freed):
            rules = self._old_rules(token)
        if rules is not None:
            self._give(token, rules)

    def _is_refused(self, token: str) -> bool:
        request, addressee = self.request, self._own.addressee(identify(token))
        is_spared = request.signals_for(token) != request.signals
        return is_spared or self._settings(addressee, request.granted(token)) != self._settings(addressee)

    def _is_named_against_objection(self, token: str) -> bool:
        """Operators take the usage group as a block of their training crawler, unless a group names that."""
        request = self.request
        is_spared = token in request.allowed or any(one.exceptions for one in request.blocked.get(token, ()))
        may_train = purpose_of(token) in ("ai-training", None) and token != EVERYONE
        return self._has_objection and is_spared and may_train

    def _own_objection_stays(self) -> bool:
        return TRAINING_PREFERENCE in self._own.names and not self._lifts_objection()

    def _lifts_objection(self) -> bool:
        objection = self._own.policy(identify(TRAINING_PREFERENCE))
        return "ai-training" in self.request.policy.allow and not allows(
            self._reasoner.winner(objection, self._reasoner.general_path(EVERY_PATH))
        )

    def _decide_objection(self) -> None:
        token, scopes = TRAINING_PREFERENCE, self.request.objection
        if scopes == (WHOLE_SITE,):
            self._shut_out(token)
            return
        if self._lifts_objection():
            self.opened[token] = ()
            self.leaving.add(token)
        if scopes and (rules := self._with_closed(identify(token), self.opened.get(token), scopes)):
            self._give(token, rules)

    def _with_closed(self, agent: Agent, opened: Lines | None, scopes: tuple[Scope, ...]) -> Lines | None:
        """None stands for the rules that the crawler has from the own lines."""
        key = addressee, _, _, dialect = self._own.addressee(agent), opened, scopes, agent.dialect
        if key not in self._closed:
            policy = addressee.policy if opened is None else policy_of(opened, dialect)
            closing, self._closed[key] = Closing(policy, scopes, dialect, self._reasoner), opened
            if any(closing.wrong_regions(policy)):
                self._closed[key] = closing.lines(
                    written_to(addressee) if opened is None else written_in(opened)
                )
                if self._closed[key] is None:
                    raise FixRefused(
                        "No rules were found that close just these paths to "
                        f"{listed([self.spelling(agent.name)])}, since the file's own wildcards cross them. "
                        "Nothing was changed."
                    )
        return self._closed[key]

    def _give(self, token: str, rules: Lines) -> None:
        """A crawler that is shut out has no use for the settings that it merely fell back on."""
        settings: Lines = ()
        if self._has_own_group(token) or not self.request.is_shut_out(token):
            settings = self._settings(self._own.addressee(identify(token)), self.request.granted(token))
        self._reasoner.spend(len(rules) + len(settings))
        self.groups[token] = Group(rules, settings)
        self.leaving.add(token)

    def _readers(self, token: str) -> list[Agent]:
        """A crawler of which nothing is asked must keep its access in the other dialects too."""
        is_asked = token in self.request.blocked or token in self.request.allowed
        return [identify(token)] if is_asked else in_each_dialect(token)

    def _old_rules(self, token: str) -> Lines:
        return self._copy(tuple(map(self._own.addressee, self._readers(token))))

    def _pin_those_that_fall_back(self) -> None:
        for token in dict.fromkeys((*by_token(), *self.request.blocked, *self.request.allowed)):
            if token not in self.groups and any(map(self._loses_its_group, self._readers(token))):
                self._give(token, self._old_rules(token))
                self.pinned.append(token)

    def _loses_its_group(self, agent: Agent) -> bool:
        named = self._own.reading(agent.dialect).names
        return (
            next((one for one, _ in agent.candidates if one in named or one in self.leaving), "")
            in self.leaving
        )

    def _drop_needless_groups(self) -> None:
        for token in list(self.groups):
            if self._follows_everyone(token) or self._follows_own_group(token):
                del self.groups[token]

    def _fallbacks(self, token: str) -> list[str]:
        """The names that it would look for, and find, if it had no group."""
        agent = identify(token)
        named = self._own.reading(agent.dialect).names
        others = (one for one, basis in agent.candidates if basis != "named")
        return [one for one in others if one in self.groups or (one in named and one not in self.leaving)]

    def _follows_everyone(self, token: str) -> bool:
        if token not in self.request.swept or self._fallbacks(token)[:1] != [EVERYONE]:
            return False
        group = self.groups[token]
        is_shut_out = group == Group(SHUT_OUT) and self.request.is_shut_out(EVERYONE)
        return (is_shut_out or group == self.groups.get(EVERYONE)) and not self._is_named_against_objection(
            token
        )

    def _follows_own_group(self, token: str) -> bool:
        """A crawler that is let in may get just the right lines by losing the group that kept it out."""
        request, agent = self.request, identify(token)
        if token not in self.opened or token in request.blocked or not self._has_own_group(token):
            return False
        if self._is_named_against_objection(token) or request.signals_for(token) != request.signals:
            return False
        if any(other in self.leaving or other in self.groups for other, _ in agent.candidates[1:]):
            return False
        fallback = self._own.addressee(agent._replace(candidates=agent.candidates[1:]))
        group, settings = self.groups[token], self._settings(fallback)
        return (
            set(group.settings) <= set(settings)
            and settings == self._settings(fallback, request.granted(token))
            and self._comparer.same(fallback.policy, policy_of(group.rules, agent.dialect), agent.dialect)
        )


def _setting_lines(
    own: Document, reasoner: Reasoner, addressee: Addressee, granted: frozenset[str] = frozenset()
) -> Lines:
    settings = [setting for section in addressee.sections for setting in section.settings]
    reasoner.spend(30 * (len(settings) + len(addressee.sections)))
    lines = (without_refusals(own.line(one.line), granted) for one in settings if one.key != "crawl-delay")
    delay = [] if addressee.delay is None else [f"Crawl-delay: {addressee.delay}"]
    return tuple(dict.fromkeys([*delay, *filter(None, lines)]))


def _copied_rules(own: Document, reasoner: Reasoner, addressees: tuple[Addressee, ...]) -> Lines:
    """The lines are copied as they stand, so that each dialect reads them as it did."""
    numbers = {rule.line for one in addressees for section in one.sections for rule in section.rules}
    reasoner.spend(10 * len(numbers))
    return tuple(own.line(number).directive for number in sorted(numbers))

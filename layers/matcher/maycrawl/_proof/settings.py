"""What differs between two files apart from access: sitemaps, delays, preferences and other settings."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from .._base.budget import Undecided
from .._base.octets import excerpt, readable
from .._base.values import MAX_USER_AGENT_LENGTH
from .._base.wording import listed
from .._catalog import PREFERENCE_PREFIX, TRAINING_PREFERENCE
from .._core.agents import Agent, identify
from .._core.dialects import RFC9309
from .._core.dialects.dialect import strict_line
from .._core.document import Document
from .._core.parser import Addressee, Audience
from .._core.section import Directive, find_lines
from .._core.signals import SIGNALS, read_statement
from .reasoning import Reasoner

Kind = Literal["sitemap", "crawl-delay", "preference", "setting"]

_SITE_SETTING = strict_line("host|clean-param|noindex")
_MEANINGS = {
    "Host": "the preferred host, once read by Yandex",
    "Clean-param": "query parameters for Yandex to disregard",
    "Noindex": "which Google no longer reads",
    "Request-rate": "a limit that few crawlers read",
    "Visit-time": "hours that few crawlers keep to",
    "License": "the terms of use",
}


@dataclass(frozen=True, slots=True)
class SettingChange:
    """A change of a sitemap, a delay, a preference or another setting.

    `before` is None for something added, and `after` for something removed.
    """

    kind: Kind
    user_agents: tuple[str, ...]
    before: str | None
    after: str | None

    @property
    def text(self) -> str:
        """The change in a sentence."""
        audience = f" for {listed(self.user_agents, 8)}" if self.user_agents else ""
        if self.kind == "crawl-delay":
            was, now = (f"{seconds} s" if seconds else "none" for seconds in (self.before, self.after))
            return f"The crawl delay{audience} goes from {was} to {now}."
        stated, verb = excerpt(self.before or self.after or "", 300), "removed" if self.before else "added"
        if self.kind == "sitemap":
            return f"The sitemap {stated} is {verb}."
        if self.user_agents == (TRAINING_PREFERENCE,):
            stand = "objection" if stated.startswith("Disallow") else "consent"
            return f'The {stand} to AI training "{stated}" is {verb}, in the {TRAINING_PREFERENCE} group.'
        meaning = _MEANINGS.get(stated.partition(":")[0])
        return f'The {self.kind} "{stated}"{f" ({meaning})" if meaning else ""} is {verb}{audience}.'


_Stated = frozenset[tuple[Kind, str]]


class Settings(NamedTuple):
    """What is addressed to one crawler, apart from rules."""

    delay: float | None
    stated: _Stated

    def includes(self, other: "Settings") -> bool:
        return other.delay in (None, self.delay) and other.stated <= self.stated


class SettingsReader:
    """Equal statements become one object, so that many names with many lines are compared once."""

    def __init__(self, reasoner: Reasoner) -> None:
        self._reasoner = reasoner
        self._own: dict[tuple[Audience, bool], _Stated] = {}
        self._merged: dict[tuple[_Stated, ...], _Stated] = {}
        self._distinct: dict[_Stated, _Stated] = {}

    def of(self, document: Document, agent: Agent) -> Settings:
        addressee = document.addressee(agent)
        is_usage = agent.name.lower().startswith(PREFERENCE_PREFIX)
        self._reasoner.spend(30 + 5 * len(addressee.audiences))
        if not is_usage and not document.reading(agent.dialect).has_settings:
            return Settings(None, self._as_one(frozenset()))
        return Settings(None if is_usage else addressee.delay, self._stated(addressee, is_usage))

    def _stated(self, addressee: Addressee, is_usage: bool) -> _Stated:
        parts = tuple(self._of_audience(audience, is_usage) for audience in addressee.audiences)
        if parts not in self._merged:
            self._reasoner.spend(sum(map(len, parts)))
            self._merged[parts] = self._as_one(frozenset().union(*parts))
        return self._merged[parts]

    def _as_one(self, stated: _Stated) -> _Stated:
        return self._distinct.setdefault(stated, stated)

    def _of_audience(self, audience: Audience, is_usage: bool) -> _Stated:
        if (audience, is_usage) not in self._own:
            stated: set[tuple[Kind, str]] = set()
            for section in audience.sections:
                self._reasoner.spend(50 + 70 * len(section.settings))
                if is_usage:  # Its rules are its statements.
                    self._reasoner.spend(20 * len(section.written_rules))
                    stated.update(("preference", str(rule)) for rule in section.rules if rule.pattern)
                else:
                    stated.update(one for setting in section.settings for one in _spelt(setting))
            self._own[audience, is_usage] = self._as_one(frozenset(stated))
        return self._own[audience, is_usage]


def _spelt(setting: Directive) -> Iterator[tuple[Kind, str]]:
    """Each statement of a line, in one spelling."""
    if signal := SIGNALS.get(setting.key):
        statement = read_statement(setting.key, setting.value)
        scope = f"{signal.name}: {readable(statement.path)}".rstrip()
        for own_key, use in signal.uses.items():
            if use in statement.values:
                yield "preference", f"{scope} {own_key}={statement.values[use]}"
    elif setting.key != "crawl-delay" and setting.value:
        yield (
            "preference" if setting.key == "license" else "setting",
            f"{setting.key.capitalize()}: {readable(setting.value)}",
        )


def setting_changes(
    old: Document, new: Document, reasoner: Reasoner
) -> tuple[tuple[SettingChange, ...], bool]:
    """The changes, for the names in either file, and whether they are all."""
    changes = list(site_changes(old, new))
    readings = old.reading(RFC9309), new.reading(RFC9309)
    has_settings = any(reading.has_settings for reading in readings)
    agents = (
        identify(addressee.spelling)
        for token, addressee in (readings[0].addressees | readings[1].addressees).items()
        if len(token) <= MAX_USER_AGENT_LENGTH and (has_settings or token.startswith(PREFERENCE_PREFIX))
    )
    try:
        changes += crawler_changes(old, new, agents, reasoner)
    except Undecided:
        return tuple(changes), False
    return tuple(changes), True


def site_changes(old: Document, new: Document) -> Iterator[SettingChange]:
    """Of the lines that belong to no group."""
    was, now = _site_wide(old), _site_wide(new)
    yield from (SettingChange(kind, (), text, None) for kind, text in was if (kind, text) not in now)
    yield from (SettingChange(kind, (), None, text) for kind, text in now if (kind, text) not in was)


def _site_wide(document: Document) -> dict[tuple[Kind, str], None]:
    reading = document.reading(RFC9309)
    found: list[tuple[Kind, str]] = [("sitemap", url) for url in reading.sitemaps]
    lines = reading.licenses + (find_lines(_SITE_SETTING, reading.octets) if document.is_quotable else [])
    return dict.fromkeys(found + [one for line in lines for one in _spelt(line)])


def crawler_changes(
    old: Document, new: Document, agents: Iterable[Agent], reasoner: Reasoner
) -> list[SettingChange]:
    reader = SettingsReader(reasoner)
    found: dict[tuple[Kind, str | None, str | None], list[str]] = {}
    restated: dict[tuple[_Stated, _Stated], list[str]] = {}
    for agent in agents:
        reasoner.spend(60)
        was, now = reader.of(old, agent), reader.of(new, agent)
        if was.delay != now.delay:
            before, after = (None if one.delay is None else str(one.delay) for one in (was, now))
            found.setdefault(("crawl-delay", before, after), []).append(agent.name)
        if was.stated is not now.stated:  # != would read every statement, for every name.
            restated.setdefault((was.stated, now.stated), []).append(agent.name)
    for (lost, gained), names in restated.items():
        reasoner.spend(len(lost) + len(gained) + (50 + 2 * len(names)) * len(lost ^ gained))
        for kind, text in sorted(lost - gained):
            found.setdefault((kind, text, None), []).extend(names)
        for kind, text in sorted(gained - lost):
            found.setdefault((kind, None, text), []).extend(names)
    return [
        SettingChange(kind, tuple(dict.fromkeys(names)), *sides) for (kind, *sides), names in found.items()
    ]

"""The changes between two files that are not about access: sitemaps, delays and usage preferences."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from .._base.octets import readable
from .._catalog import PREFERENCE_PREFIX, by_token
from .._core.agents import identify
from .._core.dialects import RFC9309
from .._core.document import Document
from .._core.signals import SIGNALS, read_statement


@dataclass(frozen=True, slots=True)
class SettingChange:
    """`before` is None for something added, and `after` for something removed."""

    kind: Literal["sitemap", "crawl-delay", "preference"]
    user_agents: tuple[str, ...]
    before: str | None
    after: str | None


def setting_changes(old: Document, new: Document) -> Iterator[SettingChange]:
    was, now = set(old.reading(RFC9309).sitemaps), set(new.reading(RFC9309).sitemaps)
    yield from (
        SettingChange("sitemap", (), url, None) for url in old.reading(RFC9309).sitemaps if url not in now
    )
    yield from (
        SettingChange("sitemap", (), None, url) for url in new.reading(RFC9309).sitemaps if url not in was
    )
    if any(document.reading(RFC9309).has_settings for document in (old, new)):
        yield from _delay_changes(old, new)
    before, after = _preferences(old), _preferences(new)
    for (text, key), names in before.items():
        if (text, key) not in after:
            yield SettingChange("preference", names, text, None)
    for (text, key), names in after.items():
        if (text, key) not in before:
            yield SettingChange("preference", names, None, text)


def _delay_changes(old: Document, new: Document) -> Iterator[SettingChange]:
    readings = old.reading(RFC9309), new.reading(RFC9309)
    changed: dict[tuple[str | None, str | None], list[str]] = {}
    for token, addressee in (readings[0].addressees | readings[1].addressees).items():
        if token.startswith(PREFERENCE_PREFIX):
            continue
        was, now = (
            document.crawl_delay(identify(token))
            if token in by_token()
            else reading.named(token if token in reading.addressees else "*").delay
            for document, reading in zip((old, new), readings, strict=True)
        )
        if was != now:
            key = None if was is None else str(was), None if now is None else str(now)
            changed.setdefault(key, []).append(addressee.spelling)
    for (before, after), names in changed.items():
        yield SettingChange("crawl-delay", tuple(names), before, after)


def _preferences(document: Document) -> dict[tuple[str, frozenset[str]], tuple[str, ...]]:
    """Each statement in one spelling, with the names that it is addressed to."""
    reading = document.reading(RFC9309)
    nobody: frozenset[str] = frozenset()
    found: dict[tuple[str, frozenset[str]], tuple[str, ...]] = {
        (f"License: {readable(line.value)}", nobody): () for line in reading.licenses
    }
    has_uses = any(token.startswith(PREFERENCE_PREFIX) for token in reading.addressees)
    for audience in reading.audiences if has_uses or reading.has_settings else ():
        names = audience.sections[0].names
        tokens = frozenset(map(str.lower, names))
        uses = tuple(sorted(token for token in tokens if token.startswith(PREFERENCE_PREFIX)))
        for section in audience.sections:
            if uses:
                addressed = frozenset(uses)
                found |= {(str(rule), addressed): uses for rule in section.rules if rule.pattern}
            for key, value, _ in section.settings:
                if key in SIGNALS:
                    signal, statement = SIGNALS[key], read_statement(key, value)
                    scope = f"{signal.name}: {readable(statement.path)}".rstrip()
                    for own_key, use in signal.uses.items():
                        if use in statement.values:
                            found[f"{scope} {own_key}={statement.values[use]}", tokens] = names
    return found

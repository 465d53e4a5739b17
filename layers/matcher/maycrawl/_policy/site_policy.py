"""A site's policy, stated once: who is blocked and allowed, where, and with which signals and sitemaps.

Lists are kept in one order and one spelling, so that policies which say the same are equal.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from .._base.errors import InvalidParameter, invalid_field
from .._catalog import PURPOSES, TESTING_TOOLS, purpose_of
from .._core.matcher import covers_everything
from .scope import WHOLE_SITE, Scope
from .words import EVERYONE, read_names, read_patterns, read_signals, read_sitemaps

MAX_SECTIONS = 100


@dataclass(frozen=True, order=True)
class PolicySection:
    """A part of a site and those who are blocked from it, as `[[policy.section]]` states it."""

    paths: tuple[str, ...] = ()
    """Empty for the whole site."""
    block: tuple[str, ...] = ()
    except_paths: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        paths = read_patterns(self.paths, "paths")
        object.__setattr__(self, "paths", () if any(map(covers_everything, paths)) else paths)
        object.__setattr__(self, "block", read_names(self.block))
        object.__setattr__(self, "except_paths", read_patterns(self.except_paths, "except"))
        if not self.block:
            key = "except" if self.except_paths else "paths"
            raise invalid_field(key, "This says where a block holds, but nobody is to be blocked there.")
        if self.except_paths:
            scope_of(self).refuse_if_empty()


def scope_of(section: PolicySection) -> Scope:
    return Scope(section.paths or ("/",), section.except_paths)


@dataclass(frozen=True)
class SitePolicy:
    """What a robots.txt should say, as `[policy]` states it. One that contradicts itself is refused.

    In `block`, `*` is everyone who is not in `allow`. Each list is put in a fixed order.
    """

    block: tuple[str, ...] = ()
    allow: tuple[str, ...] = ()
    signal: tuple[str, ...] = ()
    paths: tuple[str, ...] = ()
    except_paths: tuple[str, ...] = ()
    sitemap: tuple[str, ...] = ()
    include_unconfirmed: bool = True
    sections: tuple[PolicySection, ...] = ()

    def __post_init__(self) -> None:
        block = read_names(self.block)
        paths, spared = read_patterns(self.paths, "paths"), read_patterns(self.except_paths, "except")
        if block or spared or not all(map(covers_everything, paths)):
            paths = PolicySection(paths, block, spared).paths
        for name, value in {
            "block": block,
            "allow": read_names(self.allow),
            "signal": tuple(map("=".join, read_signals(self.signal).items())),
            "paths": paths if block else (),
            "except_paths": spared,
            "sitemap": read_sitemaps(self.sitemap),
            "sections": _read_sections(self.sections),
        }.items():
            object.__setattr__(self, name, value)
        if not (self.block or self.allow or self.signal or self.sitemap or self.sections):
            raise InvalidParameter("The policy is empty. Give it block, allow, signal or sitemap.")
        self._refuse_contradictions()

    @cached_property
    def all_sections(self) -> tuple[PolicySection, ...]:
        """`sections`, after one for `block`, `paths` and `except_paths`."""
        first = [PolicySection(self.paths, self.block, self.except_paths)] if self.block else []
        return (*first, *self.sections)

    @property
    def blocked(self) -> tuple[str, ...]:
        """The purposes and names that are blocked somewhere, with `*` as each purpose not in `allow`."""
        words = {word for section in self.all_sections for word in section.block}
        if EVERYONE in words:
            words = words - {EVERYONE} | (PURPOSES.keys() - set(self.allow))
        return tuple(sorted(words))

    @property
    def spared(self) -> tuple[str, ...]:
        """The words of `allow`, and their crawlers' testing tools, that no section blocks."""
        blocked = set(map(str.lower, self.blocked))
        tools = (tool for name, tool in TESTING_TOOLS.items() if {name, purpose_of(name)} & set(self.allow))
        return tuple(word for word in (*self.allow, *tools) if word.lower() not in blocked)

    def _refuse_contradictions(self) -> None:
        if EVERYONE in self.allow:
            raise invalid_field("allow", "* can only be blocked. Name a purpose or a crawler to let in.")
        allowed = set(map(str.lower, self.allow))
        for section in (one for one in self.all_sections if scope_of(one) == WHOLE_SITE):
            for word in section.block:
                if word.lower() in allowed:
                    raise invalid_field("allow", f"{word} cannot be both blocked and allowed.")
            for purpose, use, use_words in (
                ("ai-training", "ai-train", "AI training"),
                ("search", "search", "search"),
            ):
                if purpose in section.block and f"{use}=yes" in self.signal:
                    raise invalid_field(
                        "signal", f"It says yes to {use_words}, but those crawlers are blocked."
                    )
        if "search" in self.allow and "search=no" in self.signal:
            raise invalid_field("signal", "It says no to search, but those crawlers are to be let in.")


def _read_sections(given: object) -> tuple[PolicySection, ...]:
    sections: list[Any] = list(given) if isinstance(given, Iterable) else [given]
    if not all(isinstance(one, PolicySection) for one in sections):
        raise InvalidParameter("sections must be several PolicySection objects.")
    if len(sections) > MAX_SECTIONS:
        raise InvalidParameter(f"A policy takes up to {MAX_SECTIONS} sections. One can have several paths.")
    return tuple(sorted(set(sections)))


def require_policy(given: object) -> None:
    if not isinstance(given, SitePolicy | None):
        raise InvalidParameter(
            f"policy must be a SitePolicy, as in Config.policy, not {type(given).__name__}."
        )

"""All the changes of access in one direction, in a sentence for each extent."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import islice

from ..._base.octets import excerpt
from ..._base.wording import listed
from ..._catalog import major_first
from ..._catalog.who import whom
from ..._core.agents import identify
from ..._core.dialects import RFC9309
from ..._core.document import Document
from ..._core.matcher import RuleSet
from ..._proof.access import Surveyor
from ..._proof.changes import everyone
from ..._proof.reasoning import EVERY_PATH, Reasoner, shapes

Examples = dict[tuple[bool, bool], dict[str, str]]
"""By what paths become and whether the whole site does: each such crawler, and a path that changes."""
_PARTS_TOLD = 3
_GENERAL_RULES_TRIED, _CRAWLERS_TRIED = 20, 100


class Gists:
    def __init__(self, old: Document, new: Document, surveyor: Surveyor, examples: Examples) -> None:
        self._old, self._new, self._surveyor, self._examples = old, new, surveyor, examples
        self._reasoner, self._match = Reasoner(old, new), cache(RuleSet.match)

    def of(self, allowed: bool, everywhere: bool) -> str:
        examples = self._examples[allowed, everywhere]
        sentences = (
            [self._of_whole_site(allowed, list(examples))]
            if everywhere
            else [*self._of_parts(allowed, examples)]
        )
        if allowed and (paths := self._closed_in_general(list(examples))):
            sentences.append(f"That includes {listed(paths, 3, 60)}, which the * group closes.")
        return " ".join(sentences)

    def _of_whole_site(self, allowed: bool, names: list[str]) -> str:
        level = "open" if allowed else "blocked"
        them = self._whom(names, lambda name: self._surveyor.access(identify(name)).level == level)
        return f"This {'opens the whole site to' if allowed else 'blocks the whole site for'} {them}."

    def _of_parts(self, allowed: bool, examples: dict[str, str]) -> Iterator[str]:
        """Each example holds for all the crawlers that its sentence names."""
        verb, ordinary = "opens" if allowed else "closes", self._reasoner.general_path(EVERY_PATH)
        left = dict(examples)

        def taken(names: list[str], path: str) -> str:
            for name in names:
                del left[name]
            return self._whom(names, partial(self._is_now, allowed, path))

        if most := [
            name for name in left if all(self._becomes(allowed, one, name) for one in ("/", ordinary))
        ]:
            yield f"This {verb} most of the site to {taken(most, ordinary)}."
        for _ in range(_PARTS_TOLD):
            if not left:
                return
            path = left.get("*") or left[major_first(left)[0]]
            them = taken(
                [name for name in left if left[name] == path or self._becomes(allowed, path, name)], path
            )
            yield f"This {verb} part of the site, such as {excerpt(path, 60)}, to {them}."
        if left:
            yield f"This {verb} other parts to {whom(list(left))}."

    def _closed_in_general(self, names: list[str]) -> list[str]:
        """What a site that is open on the whole closes to unnamed crawlers, and now opens to these."""
        if not self._is_now(True, self._reasoner.general_path(EVERY_PATH), "*"):
            return []
        clauses = (
            one for rules in self._new.policy(identify("*")) for one in rules.clauses if not one.allows
        )
        patterns = []
        for clause in sorted(islice(clauses, _GENERAL_RULES_TRIED), key=lambda one: one.rule.line):
            for path in map(self._reasoner.general_path, shapes(clause, RFC9309)):
                if self._is_now(False, path, "*") and any(
                    self._becomes(True, path, name) for name in names[:_CRAWLERS_TRIED]
                ):
                    patterns.append(clause.rule.pattern)
        return list(dict.fromkeys(patterns))

    def _is_now(self, allowed: bool, path: str, name: str) -> bool:
        return self._new.allows(identify(name), path, self._match)[0] == allowed

    def _becomes(self, allowed: bool, path: str, name: str) -> bool:
        was = self._old.allows(identify(name), path, self._match)[0]
        return was != allowed and self._is_now(allowed, path, name)

    def _whom(self, names: list[str], is_so: Callable[[str], bool]) -> str:
        """A crawler for which it was so already is no exception."""
        if "*" not in names:
            return whom(names)
        told = set(names)
        spared = [name for name in everyone(self._old, self._new) if not (name in told or is_so(name))]
        whole = (
            "Googlebot and every other crawler"
            if len(spared) > 3 and "Googlebot" in told
            else "every crawler"
        )
        return f"{whole} except {listed(major_first(spared), 3)}" if spared else whole

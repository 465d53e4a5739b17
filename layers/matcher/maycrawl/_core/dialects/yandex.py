"""Yandex, as far as its own tester and docs confirm it. In all else it is read like the standard."""

from dataclasses import replace

from ..._base.values import Rule
from ..matcher import Clause
from .dialect import longest_wins
from .standard import RFC9309, canonical


def _clauses(rule: Rule, pattern: str) -> list[Clause]:
    """An empty Disallow is `Allow: /`. Stars and a final `$` add nothing to a rule's length."""
    if not pattern:
        return [longest_wins(rule, "/", 1, allows=True)] if rule.type == "disallow" else []
    spelt, length = canonical(pattern)
    return [longest_wins(rule, spelt, length - spelt.count("*") - spelt.endswith("$"), rule.type == "allow")]


YANDEX = replace(
    RFC9309, name="yandex", reader="Yandex", is_general=False, needs_whole_name=True, clauses=_clauses
)

"""How simple online testers read a file. It serves only to explain why they disagree."""

from dataclasses import replace

from ..._base.values import Rule
from ..matcher import Clause
from .dialect import UNSENDABLE, as_literal, escaped
from .standard import RFC9309


def _clauses(rule: Rule, pattern: str) -> list[Clause]:
    """Every Allow goes before every Disallow, each as a plain prefix less its first star."""
    allows = rule.type == "allow"
    prefix = as_literal(UNSENDABLE.sub(escaped, pattern.replace("*", "", 1)))
    return [Clause(int(allows), -rule.line, prefix, allows, rule)] if pattern else []


ALLOW_FIRST = replace(
    RFC9309,
    name="allow-first",
    reader="a simple tester",
    is_real=False,
    merges_groups=False,
    follows_catalog=False,
    clauses=_clauses,
    decodes_escapes=False,
    exempts_robots_txt=False,
)

"""RFC 9309, read strictly."""

import re

from ..._base.values import Rule
from ..._catalog import TOKEN
from ..matcher import Clause
from .dialect import (
    LITERAL_DOLLAR,
    UNSENDABLE,
    Dialect,
    Syntax,
    decode_specials,
    decode_unreserved,
    escaped,
    longest_wins,
    strict_line,
)

_HAS_ANOTHER_SPELLING = re.compile(r"[^!-#&-~]")


def canonical(pattern: str) -> tuple[str, int]:
    """The pattern to match, and its length (2.2.2). Only a final `$` anchors (2.2.3)."""
    if _HAS_ANOTHER_SPELLING.search(pattern):
        spelt = UNSENDABLE.sub(escaped, decode_unreserved(pattern))
        return decode_specials(spelt[:-1].replace("$", LITERAL_DOLLAR) + spelt[-1]), len(spelt)
    return pattern, len(pattern)


def _clauses(rule: Rule, pattern: str) -> list[Clause]:
    return [longest_wins(rule, *canonical(pattern), rule.type == "allow")] if pattern else []


RFC9309 = Dialect(
    name="rfc9309",
    reader="the standard",
    is_real=True,
    is_general=True,
    syntax=Syntax(
        visible=str,
        blanks=" \t",
        agent_line=strict_line("user-agent"),
        rule_line=strict_line("disallow|allow"),
        sitemap_line=strict_line("sitemap"),
        token=re.compile(rf"\*(?![^ \t\n#])|{TOKEN.pattern}"),
    ),
    needs_whole_name=False,
    merges_groups=True,
    cuts_asked_name=True,
    follows_catalog=True,
    clauses=_clauses,
    decodes_escapes=True,
    hides_specials=True,
    exempts_robots_txt=True,
)

"""Google's open-source parser, quirks included."""

import re

from ..._base.values import Rule
from ..matcher import Clause
from .dialect import ESCAPE, Dialect, Syntax, escaped, longest_wins

_LINE_BYTES = 16_663
_INDEX_PAGE = re.compile(r"((?>.*/))index\.htm.*")
_RESPELT = re.compile(rf"{ESCAPE.pattern}|[\x80-\xff]")


def _lenient_line(keys: str) -> re.Pattern[str]:
    """The key need only start right, and two words need no colon."""
    to_colon = r"[^:\n#]*+:"
    to_last_word = r"[^ \t\n#]*+[ \t]++(?=[\v\f]*+[^\s#][^ \t\n#]*+[ \t\v\f]*+(?:[#\n]|\Z))"
    return re.compile(
        rf"\n[ \t\v\f]*+({keys})(?:{to_colon}|{to_last_word})[ \t\v\f]*+([^\n#]*)", re.IGNORECASE | re.ASCII
    )


def _visible(octets: str) -> str:
    """A line ends at its limit, and at a NUL."""
    if len(octets) > _LINE_BYTES:
        octets = "\n".join([line[:_LINE_BYTES] for line in octets.split("\n")])
    return re.sub(r"\0[^\n]*", "", octets)


def _respelt(found: re.Match[str]) -> str:
    return found[0].upper() if found[0].isascii() else escaped(found)


def _clauses(rule: Rule, pattern: str) -> list[Clause]:
    spelt = _RESPELT.sub(_respelt, pattern) if "%" in pattern or not pattern.isascii() else pattern
    allows = rule.type == "allow"
    clauses = [longest_wins(rule, spelt, len(spelt), allows)] if spelt else []
    # The folder's rule is always the shorter, so it only counts where the rule itself does not match.
    if allows and "index.htm" in spelt and (index_page := _INDEX_PAGE.fullmatch(spelt)):
        clauses.append(longest_wins(rule, index_page[1] + "$", len(index_page[1]) + 1, allows))
    return clauses


GOOGLE = Dialect(
    name="google",
    reader="Google's parser",
    is_real=True,
    is_general=True,
    syntax=Syntax(
        visible=_visible,
        blanks=" \t\v\f",
        agent_line=_lenient_line(r"user-?agent|user agent(?=[^:\n#]*+:)"),
        rule_line=_lenient_line("diss?all?ow|diasllow|disallaw|allow"),
        sitemap_line=_lenient_line("site-?map"),
        token=re.compile(r"\*(?![^ \t\v\f\n#])|[A-Za-z_-]+"),
    ),
    needs_whole_name=False,
    merges_groups=True,
    cuts_asked_name=False,
    follows_catalog=True,
    clauses=_clauses,
    decodes_escapes=False,
    hides_specials=False,
    exempts_robots_txt=False,
)

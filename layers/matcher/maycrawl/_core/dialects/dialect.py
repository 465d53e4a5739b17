"""A dialect is data: which lines count, how names are cut, and how paths and rules are compared.

Nothing asks which dialect it has. Line patterns run over octets (see `_base.octets`).
"""

import re
import string
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache

from ..._base.values import Rule
from ..matcher import Clause

# Stand-ins for a `*` and a `$` that mean only themselves. Real control characters are percent-encoded.
LITERAL_STAR, LITERAL_DOLLAR = "\x01", "\x02"
ESCAPE = re.compile(r"%[0-9A-Fa-f]{2}")
UNSENDABLE = re.compile(r"[^!-~]")

_UNRESERVED = frozenset(string.ascii_letters + string.digits + "-._~")

WrittenRules = Iterable[tuple[Rule, str]]
"""Each rule with its pattern in octets."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Syntax:
    """Which lines count. Dialects with one syntax share a file's groups and rules."""

    visible: Callable[[str], str]
    """What it sees of a file's octets. Lines keep their numbers."""
    blanks: str
    agent_line: re.Pattern[str]
    rule_line: re.Pattern[str]
    sitemap_line: re.Pattern[str]
    token: re.Pattern[str]
    """Matches the name at the start of a User-agent line's value."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Dialect:
    """One way of reading a robots.txt, such as the standard's or Google's."""

    name: str
    reader: str
    """Who reads so, for use in a sentence."""
    is_real: bool
    """Some crawler reads so. Only such dialects count in claims about all paths."""
    is_general: bool
    """Its answer is worth telling about any crawler, and not only about its own."""

    syntax: Syntax
    needs_whole_name: bool
    """A User-agent line with more than a name and a version on it names nobody."""
    merges_groups: bool
    """Otherwise a name has only its first group."""
    cuts_asked_name: bool
    follows_catalog: bool
    """A crawler falls back on other groups, or skips `*`, as its operator documents."""

    clauses: Callable[[Rule, str], list[Clause]]
    """From a rule and its pattern in octets."""
    decodes_escapes: bool
    """`%7E` is `~`, and `%2A` and `%24` are a literal `*` and `$`."""
    hides_specials: bool
    """In a path, `*` and `$` are given their stand-ins."""
    exempts_robots_txt: bool

    def compile(self, rules: WrittenRules) -> list[Clause]:
        return [clause for rule, pattern in rules for clause in self.clauses(rule, pattern)]

    def normalise(self, path: str) -> str:
        """From an encoded path to the form that clauses are matched against."""
        if self.decodes_escapes and "%" in path:
            path = _decoded(path)
        return path.replace("*", LITERAL_STAR).replace("$", LITERAL_DOLLAR) if self.hides_specials else path


@lru_cache(maxsize=4)
def _decoded(path: str) -> str:
    """One path is asked about for each crawler in turn, and may hold a thousand escapes."""
    return decode_specials(decode_unreserved(path))


def strict_line(keys: str) -> re.Pattern[str]:
    """Captures a line's key and its value, less any comment."""
    return re.compile(rf"\n[ \t]*+({keys})[ \t]*+:[ \t]*+([^\n#]*)", re.IGNORECASE | re.ASCII)


def longest_wins(rule: Rule, pattern: str, length: int, allows: bool) -> Clause:
    """Allow wins a tie."""
    return Clause(2 * length + allows, -rule.line, pattern, allows, rule)


def escaped(octet: re.Match[str]) -> str:
    return f"%{ord(octet[0]):02X}"


def as_literal(text: str) -> str:
    return text.replace("*", LITERAL_STAR).replace("$", LITERAL_DOLLAR)


def decode_specials(text: str) -> str:
    return text.replace("%2A", LITERAL_STAR).replace("%24", LITERAL_DOLLAR)


def decode_unreserved(text: str) -> str:
    return ESCAPE.sub(_unreserved, text) if "%" in text else text


def _unreserved(escape: re.Match[str]) -> str:
    character = chr(int(escape[0][1:], 16))
    return character if character in _UNRESERVED else escape[0].upper()

"""Regular expressions that match a request's raw target as a cohort's clauses match its path.

A file's text is never quoted, since each server expands something inside quotes. Every character outside
`A-Za-z0-9/_=-` is written as `\\xHH`. Where a server cannot be exact, the request passes.
"""

import re
import string
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from typing import NamedTuple

from ..._base.errors import InvalidParameter
from ..._core.dialects.dialect import LITERAL_DOLLAR, LITERAL_STAR
from ..._core.matcher import literal_parts
from .plan import Cohort

_INERT = frozenset(string.ascii_letters + string.digits + "/_=-")
_TWICE_SPELT = {character: character for character in string.ascii_letters + string.digits + "-._~"} | {
    LITERAL_STAR: "*",
    LITERAL_DOLLAR: "$",
}
"""What a dialect that decodes escapes takes either as itself or as its escape."""
_UNIT = re.compile(r"%[0-9A-F]{2}|.")
_HALF_AN_ESCAPE = re.compile(r"%[0-9A-Fa-f]?(?:\*|$)")

_UNENCODED = r"\S*?[^\x20-\x22\x24-\x7E]"
"""A byte outside ASCII, or a fragment."""
_RESPELT_ESCAPE = r"\S*?%(?:2[4ADE]|3[0-9]|[46][1-9A-F]|[57][0-9A]|5F|7E|[a-f]|[0-9A-F][a-f])"
_PACKED_LENGTH = 3000


class Engine(NamedTuple):
    """How one server matches."""

    server: str
    backtracks: bool
    """PCRE does, unless a group is atomic. RE2 never does, and has no such groups."""
    longest: int
    """The most characters in one expression."""
    end: str = "$"


class Step(NamedTuple):
    expression: str
    """To be matched from the start of the target."""
    refuses: bool


def steps(cohort: Cohort, engine: Engine) -> Iterator[Step]:
    """The first that matches decides. If none does, the request passes."""
    own_file = _literal("/robots.txt", decodes_escapes=True)
    branches = [(rf"{own_file}(?:\x3F|{engine.end})", False)]
    if not cohort.is_shut_out:
        branches += [(expression, False) for expression in _inexact(cohort)]
    for clause in cohort.clauses:
        expression = _pattern(clause.pattern, cohort.dialect.decodes_escapes, engine)
        if len(expression) > engine.longest:
            raise InvalidParameter(
                f"The rule on line {clause.rule.line} becomes {len(expression):,} characters long, and "
                f"{engine.server} takes {engine.longest:,}. Shorten it."
            )
        branches.append((expression, not clause.allows))
    for refuses, run in groupby(branches, key=lambda branch: branch[1]):
        for packed in _packed(expression for expression, _ in run):
            yield Step(f"(?:{packed})", refuses)


def _inexact(cohort: Cohort) -> Iterator[str]:
    """The targets on which a pattern could match half of an escape, or miss a byte that has none."""
    yield _UNENCODED
    if not cohort.dialect.decodes_escapes:
        return
    patterns = [clause.pattern for clause in cohort.clauses]
    if any(map(_HALF_AN_ESCAPE.search, patterns)):
        yield _RESPELT_ESCAPE
    starts = {part[:8] for pattern in patterns for part in literal_parts(pattern)[1:] if part}
    for start in sorted(starts):
        if start[0] in string.hexdigits:
            yield rf"\S*?%[0-9A-Fa-f]?(?i:{_literal(start, True)})"


def _pattern(pattern: str, decodes_escapes: bool, engine: Engine) -> str:
    """Taking each part at its first occurrence is always right, so a star never has to give anything back."""
    first, *others = (_literal(part, decodes_escapes) for part in literal_parts(pattern))
    if not others:
        return first + engine.end
    *middle, last = others
    star = r"(?>\S*?{})" if engine.backtracks else r"\S*?{}"
    return first + "".join(map(star.format, middle)) + (rf"\S*?{last}{engine.end}" if last else "") or "/"


def _literal(text: str, decodes_escapes: bool) -> str:
    return "".join(map(_spellings, _UNIT.findall(text)) if decodes_escapes else map(_inert, text))


@cache
def _spellings(unit: str) -> str:
    if character := _TWICE_SPELT.get(unit):
        return f"(?:{_inert(character)}|{_spellings(f'%{ord(character):02X}')})"
    if len(unit) == 1:
        return _inert(unit)
    return "%" + "".join(digit if digit.isdigit() else f"[{digit}{digit.lower()}]" for digit in unit[1:])


def _inert(character: str) -> str:
    return character if character in _INERT else rf"\x{ord(character):02X}"


def _packed(expressions: Iterable[str]) -> Iterator[str]:
    """As alternatives, in as few lines as every server takes."""
    line = ""
    for expression in expressions:
        if line and len(line) + len(expression) > _PACKED_LENGTH:
            yield line
            line = ""
        line += f"|{expression}" if line else expression
    yield line

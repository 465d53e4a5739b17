"""`_widget`: the parsed and ordered rules that the browser matches. No public interface.

    sets:     [[strength, line, 1 if it allows, pattern to match, the rule as written if it differs], ...]
    readings: by dialect, its `traits`, `audiences` as [index into sets, [[first line, last line], ...]]
              and `names` as [spelling, [index into audiences, ...]]
    families: [[pattern, token, dialect], ...], which a saved audit may lack

The reader is functions/api/web/shared/matcher.js.
"""

from ..._base.size_limit import Json, SizeLimit
from ..._catalog.families import FAMILIES
from ..._core.dialects import DIALECTS, REAL_DIALECTS, RFC9309
from ..._core.document import Document
from ..._core.matcher import Clause
from ..._core.parser import Audience, Reading

VERSION = 1
"""Sites keep audits for the widget's `src`, so a later widget must go on reading this one."""
TRAITS = (
    "is_general cuts_asked_name follows_catalog decodes_escapes hides_specials exempts_robots_txt".split()
)
_LEAST_BYTES_A_RULE = 12


def widget_json(document: Document, limit: SizeLimit) -> Json | None:
    """A dialect that is not real only explains other testers, so it is the first to go."""
    rule_count = sum(len(section.written_rules) for section in document.reading(RFC9309).sections)
    sets: dict[tuple[Clause, ...], int] = {}
    readings: Json = {}
    rows: list[list[list[object]]] = []
    for dialect in DIALECTS.values() if rule_count * _LEAST_BYTES_A_RULE <= limit.left else ():
        reading = _reading(document.reading(dialect), sets)
        added = [list(map(_clause, clauses)) for clauses in list(sets)[len(rows) :]]
        if not limit.takes([dialect.name, reading, added]):
            break
        readings[dialect.name] = reading
        rows += added
    if any(dialect.name not in readings for dialect in REAL_DIALECTS):
        limit.omit("_widget")
        return None
    return {"version": VERSION, "sets": rows, "readings": readings, "families": FAMILIES}


def _reading(reading: Reading, sets: dict[tuple[Clause, ...], int]) -> Json:
    numbers = {audience: number for number, audience in enumerate(reading.audiences)}

    def compact(audience: Audience) -> list[object]:
        spans = [[section.line, section.last_line] for section in audience.sections]
        return [sets.setdefault(tuple(sorted(audience.clauses, reverse=True)), len(sets)), spans]

    names = [[one.spelling, [numbers[its] for its in one.audiences]] for one in reading.addressees.values()]
    traits = {trait: getattr(reading.dialect, trait) for trait in TRAITS}
    return {"traits": traits, "audiences": list(map(compact, reading.audiences)), "names": names}


def _clause(clause: Clause) -> list[object]:
    rule = clause.rule
    row: list[object] = [clause.strength, rule.line, int(clause.allows), clause.pattern]
    is_as_written = clause.pattern == rule.pattern and clause.allows == (rule.type == "allow")
    return row if is_as_written else [*row, [rule.type, rule.pattern]]

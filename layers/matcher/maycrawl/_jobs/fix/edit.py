"""Writing a plan into a file, line by line. Comments, order, line ends and all other bytes stay."""

from ..._catalog import TRAINING_PREFERENCE
from ..._core.agents import identify
from ..._core.dialects import REAL_DIALECTS, RFC9309
from ..._core.document import Document
from ..._core.matcher import covers_everything
from ..._core.section import AgentLine, Section
from .plan import Body, Plan, Special

_BLOCK = "Disallow: /"
_NO_RULE = "Disallow:"


class _Lines:
    """A file's lines by their first numbers, which edits do not shift."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._texts = ["", *(line.content + line.end for line in document.lines)]

    def replace(self, number: int, texts: tuple[str, ...] = ()) -> None:
        self._texts[number] = self._document.line(number).rewritten(texts, self._document.line_end)

    def add_after(self, number: int, texts: tuple[str, ...]) -> None:
        line = self._document.line(number)
        self._texts[number] = self._document.line_end.join((line.content, *texts)) + line.end

    def close_gap(self, first: int, last: int) -> None:
        """Where a whole group went, one of the blank lines around it goes too."""
        texts, before, after = self._texts, first - 1, last + 1
        if any(texts[first:after]) or (after < len(texts) and texts[after].strip(" \t\r\n")):
            return
        if before and texts[before] and not texts[before].strip(" \t\r\n"):
            texts[before] = ""
        elif not any(texts[max(before, 1) : first]) and after < len(texts):
            texts[after] = ""

    def __bytes__(self) -> bytes:
        return self._document.mark + "".join(self._texts).encode("latin-1")


def rewrite_groups(old: Document, plan: Plan) -> tuple[Document, set[str]]:
    """Edit the groups that exist. Also gives the names that then need no new one."""
    lines = _Lines(old)
    placed: set[str] = set()
    done: set[int] = set()
    for token, name in plan.spellings.items():
        for section in old.reading(identify(name).dialect).named(token).sections:
            if section.line not in done:
                done.add(section.line)
                placed |= _rewrite(section, plan, lines)
    return Document(bytes(lines)), placed


def _token(agent: AgentLine) -> str:
    found = RFC9309.syntax.token.match(agent.value)
    return found[0].lower() if found else ""


def _rewrite(section: Section, plan: Plan, lines: _Lines) -> set[str]:
    bodies = [(agent, plan.bodies.get(_token(agent))) for agent in section.agents]
    openings = [rule for rule in section.rules if rule.type == "allow" and rule.pattern]
    closes = any(rule.type == "disallow" and covers_everything(rule.pattern) for rule in section.rules)
    # The group stays as it is for the names outside the plan. Without any, it serves the first name's body.
    shared = any(body is None for _, body in bodies)
    kept = None if shared else next((body for _, body in bodies if body is not Special.NO_GROUP), None)
    if shared and closes and not openings:
        kept = Special.BLOCK
    for agent, body in bodies:
        if body is not None and body != kept:
            lines.replace(agent.line)
    if not shared:
        if kept is None:
            _remove(section, lines)
        elif isinstance(kept, tuple):
            _replace_rules(section, [rule.line for rule in section.rules], kept or (_NO_RULE,), lines)
        elif closes:
            _replace_rules(section, [rule.line for rule in openings], (), lines)
        else:
            spare = openings or [rule for rule in section.rules if not rule.pattern][:1]
            _replace_rules(section, [rule.line for rule in spare], (_BLOCK,), lines)
    return {_token(agent) for agent, body in bodies if body is not None and body == kept}


def _remove(section: Section, lines: _Lines) -> None:
    numbers = [line.line for line in section.rules] + [line.line for line in section.settings]
    for number in numbers:
        lines.replace(number)
    lines.close_gap(section.line, max(numbers, default=section.agents[-1].line))


def _replace_rules(section: Section, numbers: list[int], texts: tuple[str, ...], lines: _Lines) -> None:
    for number in numbers[1:]:
        lines.replace(number)
    if numbers:
        lines.replace(numbers[0], texts)
    else:
        lines.add_after(section.rules[-1].line if section.rules else section.agents[-1].line, texts)


def append_groups(document: Document, plan: Plan, placed: set[str]) -> bytes:
    """Names that are to have the same lines share a group. The preference, being no crawler, has its own."""
    groups: dict[tuple[Body, tuple[str, ...], bool], list[str]] = {}
    for token, body in plan.bodies.items():
        if token not in placed and body is not Special.NO_GROUP:
            key = body, plan.settings.get(token, ()), token == TRAINING_PREFERENCE
            groups.setdefault(key, []).append(plan.spellings[token])
    if not groups:
        return document.data
    texts: list[str] = []
    last_groups = [
        section for dialect in REAL_DIALECTS for section in document.reading(dialect).sections[-1:]
    ]
    if any(not section.rules for section in last_groups):
        texts.append(_NO_RULE)  # Or the new names would join that group.
    *earlier, last = document.octets.rsplit("\n", 2)
    needs_gap = bool(texts or last.strip(" \t") or earlier[-1].strip(" \t"))
    for (body, settings, _), names in groups.items():
        rules = (body or (_NO_RULE,)) if isinstance(body, tuple) else (_BLOCK,)
        texts += [""] * needs_gap + [f"User-agent: {name}" for name in names] + [*rules, *settings]
        needs_gap = True
    end = document.line_end.encode()
    return document.data + end * bool(last) + b"".join(text.encode("latin-1") + end for text in texts)

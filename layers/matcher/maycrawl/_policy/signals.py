"""Setting Content-Signal in every group that lets a crawler in, and taking refusals out of such a line."""

import re
from collections.abc import Collection, Iterable

from .._base.budget import Undecided
from .._base.values import MAX_USER_AGENT_LENGTH
from .._catalog import PREFERENCE_PREFIX
from .._core.agents import identify
from .._core.dialects import RFC9309
from .._core.document import Document
from .._core.lines import Line
from .._core.matcher import covers_everything
from .._core.section import Directive, Section
from .._core.signals import CONTENT_SIGNAL, SIGNALS, read_statement
from .._proof.access import Surveyor
from .._proof.changes import everyone
from .._proof.reasoning import Reasoner
from .._proof.settings import SettingsReader
from .draft import NO_RULES, Draft
from .request import Request

_KEY = CONTENT_SIGNAL.name.lower()


def without_refusals(line: Line, uses: Collection[str]) -> str:
    """Its directive, less any no to these uses of the whole site. Empty if nothing else is stated."""
    if not (uses and (signal := SIGNALS.get(line.key.lower()))):
        return line.directive
    path, values, _ = read_statement(line.key.lower(), line.value)
    refused = {key for key, use in signal.uses.items() if use in uses and values.get(use) == signal.no}
    if not refused or (path and not covers_everything(path)):
        return line.directive
    kept = [member for key, member in _members(line.value.removeprefix(path)) if key not in refused]
    return " ".join(filter(None, (f"{line.key}:", path, ", ".join(kept)))) if kept else ""


def is_refusal(statement: str, uses: Collection[str]) -> bool:
    """Of one statement, as `Settings` spells it."""
    return not without_refusals(Line(0, statement, ""), uses)


def signal_lines(section: Section, for_a_path: bool) -> list[Directive]:
    lines = (one for one in section.settings if one.key == _KEY)
    return [one for one in lines if bool(read_statement(_KEY, one.value).path) == for_a_path]


def _members(value: str) -> list[tuple[str, str]]:
    members = filter(None, (member.strip(" \t") for member in value.split(",")))
    return [(re.split("[= \t]", member.lower())[0], member) for member in members]


def _line(members: Iterable[str]) -> str:
    return f"{CONTENT_SIGNAL.name}: {', '.join(members)}"


class Signaller:
    def __init__(self, draft: Draft, request: Request, reasoner: Reasoner) -> None:
        self._draft, self._old, self._request, self._reasoner = draft, draft.document, request, reasoner
        self._surveyor = Surveyor(self._old, reasoner)
        self._taken: set[int] = set()
        self._added: dict[int, list[str]] = {}

    def candidates(self) -> Iterable[Draft]:
        reading = self._old.reading(RFC9309)
        for section in reading.sections:
            self._reasoner.spend(50 + 70 * len(section.settings))
            if name := next(filter(self._is_let_in, section.names), None):
                self._set(section, self._request.signals_for(name.lower()))
        general = ["User-agent: *", _line(map("=".join, self._request.signals.items())), "Allow: /"]
        groups, draft = (
            [] if "*" in reading.names else [general],
            self._draft.edited(self._taken, self._added),
        )
        return (draft.with_groups(groups, no_rule) for no_rule in NO_RULES)

    def fault(self, new: Document) -> str | None:
        reader = SettingsReader(self._reasoner)
        for agent in map(identify, everyone(self._old, new)):
            was, now = reader.of(self._old, agent), reader.of(new, agent)
            self._reasoner.spend(len(was.stated))
            signals = self._request.signals_for(agent.name.lower())
            outdated = tuple(_line([f"{key}="]) for key in signals)
            kept = {one for one in was.stated if not one[1].startswith(outdated)}
            wanted = {("preference", _line(["=".join(pair)])) for pair in signals.items()}
            if was.delay != now.delay or not kept <= now.stated:
                return f"{agent.name} would lose a setting"
            if new.addressee(agent).spelling and self._is_let_in(agent.name) and now.stated != kept | wanted:
                return f"{agent.name} would not get the signal"
        return None

    def _is_let_in(self, name: str) -> bool:
        if name.lower().startswith(PREFERENCE_PREFIX) or len(name) > MAX_USER_AGENT_LENGTH:
            return False
        level = self._surveyor.access(identify(name)).level
        if level == "unknown":
            raise Undecided
        return level != "blocked"

    def _set(self, section: Section, signals: dict[str, str]) -> None:
        lines, last_name = signal_lines(section, for_a_path=False), self._old.line(section.agents[-1].line)
        missing = {key: f"{key}={value}" for key, value in signals.items()}
        stated = dict(missing)
        if missing and not lines:
            self._added[last_name.number] = [last_name.indent + _line(missing.values())]
        for one in lines:
            members = _members(one.value)
            missing = {key: text for key, text in missing.items() if key not in dict(members)}
            wanted = [stated.get(key, member) for key, member in members]
            wanted += missing.values() if one is lines[-1] else ()
            if wanted != [member for _, member in members]:
                self._taken.add(one.line)
                self._added[one.line] = [self._old.line(one.line).indent + _line(wanted)]

"""What a file says about how content may be used. None of it changes a crawl verdict."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from .._base.octets import excerpt, readable
from .._base.paths import ABSOLUTE_URL
from .._base.values import Rule
from .._base.wording import listed
from .._catalog import TRAINING_PREFERENCE
from .agents import identify
from .dialects import RFC9309
from .document import Document
from .matcher import RuleSet, allows, covers_everything, decide, fits, literal_parts
from .parser import Audience
from .signals import CONTENT_USAGE, SIGNALS, Signal, Statement, read_statement

_USES = {"ai-training": "AI training", "ai-input": "use as AI input", "search": "search"}


@dataclass(frozen=True, slots=True)
class Preference:
    """One statement in a file about a use of the site's content, such as AI training."""

    signal: str
    standing: str
    use: str
    value: str
    permitted: bool | None
    """None where the value is not a yes or a no."""
    user_agents: tuple[str, ...]
    """The groups' names. Empty where the signal speaks to everyone."""
    line: int
    scope: str | None = None
    """The pattern of the paths that it covers. None for the whole site."""

    @property
    def text(self) -> str:
        """The statement in a few words."""
        scope = f" at {excerpt(self.scope)}" if self.scope else ""
        audience = f" for {listed(self.user_agents)}" if self.user_agents else ""
        return f"{self.use}={excerpt(self.value)}{scope}{audience}"


@dataclass(frozen=True, slots=True)
class Conflict:
    """Two lines that say the opposite about one use."""

    use: str
    lines: tuple[int, int]
    message: str


@dataclass(frozen=True, slots=True)
class Preferences:
    """All that a file says about how content may be used. None of it changes a verdict."""

    statements: tuple[Preference, ...]
    """Those in force for the tested path."""
    conflicts: tuple[Conflict, ...]
    depend_on_path: bool
    elsewhere: tuple[Preference, ...] = ()
    """The file's other statements, which hold for other paths."""


class _SignalLine(NamedTuple):
    number: int
    signal: Signal
    statement: Statement

    def preference(self, use: str, names: tuple[str, ...]) -> Preference:
        signal, value = self.signal, self.statement.values[use]
        permitted = {signal.yes: True, signal.no: False}.get(value)
        scope = _scope(readable(self.statement.path))
        return Preference(signal.name, signal.standing, use, value, permitted, names, self.number, scope)


def preferences(document: Document, path: str) -> Preferences:
    """The preferences in force for one encoded path, and the rest."""
    reading, normalised, match = document.reading(RFC9309), RFC9309.normalise(path), cache(RuleSet.match)

    @cache
    def may_crawl(name: str) -> bool:
        return allows(decide(reading.named(name).policy, normalised, match))

    deciding = document.decision(identify(TRAINING_PREFERENCE), path).rule
    training = [_training(deciding)] if deciding else []
    statements, conflicts = list(training), list[Conflict]()
    usage_rules = [rule for one in reading.named(TRAINING_PREFERENCE).sections for rule in one.rules]
    stated = [_training(rule) for rule in usage_rules if rule.pattern.startswith(("/", "*"))]
    for audience in reading.audiences if reading.has_settings else ():
        if lines := _signal_lines(audience):
            names = audience.sections[0].names
            own = list(_in_force(lines, names, normalised, may_crawl))
            statements += own
            conflicts += _conflicts(training + own)
            stated += [line.preference(use, names) for line in lines for use in line.statement.values]
    statements += [
        Preference("License", "RSL, an industry specification", "license", readable(url), None, (), line)
        for _, url, line in reading.licenses
        if ABSOLUTE_URL.match(url)
    ]
    depend_on_path = any(one.scope or one.signal == CONTENT_USAGE.name for one in stated)
    told = {_gist(one) for one in statements}
    elsewhere = [one for one in stated if _gist(one) not in told] if depend_on_path else []
    return Preferences(_by_line(statements), tuple(conflicts), depend_on_path, _by_line(elsewhere))


def _gist(one: Preference) -> tuple[int, str]:
    return one.line, one.use


def _by_line(found: list[Preference]) -> tuple[Preference, ...]:
    return tuple(sorted(found, key=lambda one: one.line))


def _scope(pattern: str) -> str | None:
    return pattern if pattern and not covers_everything(pattern) else None


def _training(rule: Rule) -> Preference:
    standing, permitted = "individual Internet-Draft, not a standard", rule.type == "allow"
    scope = _scope(rule.pattern)
    return Preference(
        TRAINING_PREFERENCE, standing, "ai-training", rule.type, permitted, (), rule.line, scope
    )


def _signal_lines(audience: Audience) -> list[_SignalLine]:
    return [
        _SignalLine(line, SIGNALS[key], read_statement(key, value))
        for section in audience.sections
        for key, value, line in section.settings
        if key in SIGNALS
    ]


def _match_length(pattern: str, path: str) -> int:
    """As for a rule. Zero without a pattern, and -1 where it does not match."""
    for clause in RFC9309.clauses(Rule("disallow", pattern, 0), pattern):
        return clause.strength if fits(literal_parts(clause.pattern), path) else -1
    return 0


def _in_force(
    lines: list[_SignalLine], names: tuple[str, ...], path: str, may_crawl: Callable[[str], bool]
) -> Iterator[Preference]:
    for signal in SIGNALS.values():
        scored = [(_match_length(line.statement.path, path), line) for line in lines if line.signal is signal]
        longest = max([0, *(length for length, _ in scored)])
        stated: dict[tuple[str, str], _SignalLine] = {}
        for length, line in scored:
            for pair in line.statement.values.items() if length == longest else ():
                stated.setdefault(pair, line)
        addressed = names
        if stated and signal is CONTENT_USAGE:
            # A URL that may not be crawled has no preference, and `n` wins a tie.
            addressed = tuple(filter(may_crawl, names))
            stated = {
                pair: line for pair, line in stated.items() if pair[1] == "n" or (pair[0], "n") not in stated
            }
        if addressed:
            yield from (line.preference(use, addressed) for (use, _), line in stated.items())


def _conflicts(statements: list[Preference]) -> Iterator[Conflict]:
    for use, label in _USES.items():
        yes = next((one for one in statements if one.use == use and one.permitted is True), None)
        no = next((one for one in statements if one.use == use and one.permitted is False), None)
        if yes and no:
            message = (
                f"{yes.signal} on line {yes.line} permits {label}, but {no.signal} on line {no.line} objects."
            )
            yield Conflict(use, (min(yes.line, no.line), max(yes.line, no.line)), message)

"""What a file says about how content may be used. None of it changes a crawl verdict."""

from collections.abc import Iterator
from dataclasses import dataclass

from .._base.octets import readable
from .._base.values import Rule
from .._catalog import TRAINING_PREFERENCE
from .agents import identify
from .dialects import RFC9309
from .document import Document
from .matcher import allows, decide, fits, literal_parts
from .parser import Audience
from .signals import CONTENT_USAGE, SIGNALS, Statement, read_statement

_USES = {"ai-training": "AI training", "ai-input": "use as AI input", "search": "search"}


@dataclass(frozen=True, slots=True)
class Preference:
    signal: str
    standing: str
    use: str
    value: str
    permitted: bool | None
    """None where the value is not a yes or a no."""
    user_agents: tuple[str, ...]
    """The groups' names. Empty where the signal speaks to everyone."""
    line: int


@dataclass(frozen=True, slots=True)
class Conflict:
    use: str
    lines: tuple[int, int]
    message: str


@dataclass(frozen=True, slots=True)
class Preferences:
    statements: tuple[Preference, ...]
    conflicts: tuple[Conflict, ...]
    depend_on_path: bool


def preferences(document: Document, path: str) -> Preferences:
    """The preferences in force for one encoded path."""
    reading = document.reading(RFC9309)
    training = list(_training_group(document, path))
    statements = list(training)
    conflicts: list[Conflict] = []
    depend_on_path = any(
        clause.pattern.rstrip("*") not in ("", "/")
        for rule_set in reading.named(TRAINING_PREFERENCE).policy
        for clause in rule_set.clauses
    )
    for audience in reading.audiences if reading.has_settings else ():
        lines = [
            (line, key, read_statement(key, value))
            for section in audience.sections
            for key, value, line in section.settings
            if key in SIGNALS
        ]
        if lines:
            depend_on_path |= any(statement.path or key == "content-usage" for _, key, statement in lines)
            own = list(_in_force(document, audience, lines, path))
            statements += own
            conflicts += _conflicts(training + own)
    statements += [
        Preference("License", "RSL, an industry specification", "license", readable(url), None, (), line)
        for _, url, line in reading.licenses
        if url.lower().startswith(("https://", "http://"))
    ]
    return Preferences(tuple(sorted(statements, key=lambda one: one.line)), tuple(conflicts), depend_on_path)


def _training_group(document: Document, path: str) -> Iterator[Preference]:
    if rule := document.decision(identify(TRAINING_PREFERENCE), path).rule:
        standing = "individual Internet-Draft, not a standard"
        yield Preference(
            TRAINING_PREFERENCE, standing, "ai-training", rule.type, rule.type == "allow", (), rule.line
        )


def _match_length(pattern: str, path: str) -> int:
    """As for a rule. Zero without a pattern, and -1 where it does not match."""
    for clause in RFC9309.compile([(Rule("disallow", pattern, 0), pattern)]):
        return clause.strength if fits(literal_parts(clause.pattern), path) else -1
    return 0


def _in_force(
    document: Document, audience: Audience, lines: list[tuple[int, str, Statement]], path: str
) -> Iterator[Preference]:
    reading, normalised = document.reading(RFC9309), RFC9309.normalise(path)
    scored = [
        (_match_length(statement.path, normalised), line, key, statement) for line, key, statement in lines
    ]
    for key, signal in SIGNALS.items():
        matching = [entry for entry in scored if entry[2] == key and entry[0] >= 0]
        longest = max((length for length, *_ in matching), default=0)
        names = audience.sections[0].names
        stated: dict[tuple[str, str], int] = {}
        for length, line, _, statement in matching:
            for use, value in statement.values.items() if length == longest else ():
                stated.setdefault((use, value), line)
        if stated and signal is CONTENT_USAGE:
            # A URL that may not be crawled has no preference, and `n` wins a tie.
            names = tuple(name for name in names if allows(decide(reading.named(name).policy, normalised)))
            stated = {
                pair: line for pair, line in stated.items() if pair[1] == "n" or (pair[0], "n") not in stated
            }
        for (use, value), line in stated.items() if names else ():
            permitted = {signal.yes: True, signal.no: False}.get(value)
            yield Preference(signal.name, signal.standing, use, value, permitted, names, line)


def _conflicts(statements: list[Preference]) -> Iterator[Conflict]:
    for use, label in _USES.items():
        yes = next((one for one in statements if one.use == use and one.permitted is True), None)
        no = next((one for one in statements if one.use == use and one.permitted is False), None)
        if yes and no:
            message = (
                f"{yes.signal} on line {yes.line} permits {label}, but {no.signal} on line {no.line} objects."
            )
            yield Conflict(use, (min(yes.line, no.line), max(yes.line, no.line)), message)

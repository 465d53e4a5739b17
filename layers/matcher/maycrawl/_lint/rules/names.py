"""Warnings about the names on User-agent lines. An unknown name is not a fault."""

import re
from collections.abc import Iterator
from functools import partial

from ..._base.octets import readable
from ..._base.spelling import squash
from ..._base.values import Severity
from ..._base.wording import listed, quoted
from ..._catalog import PREFERENCE_PREFIX, TRAINING_PREFERENCE, by_token, crawlers_in, other_names
from ..._catalog.products import PRODUCTS
from ..._core.agents import identify
from ..._core.meaning import unglued
from ..._core.names import catalog_speller, names_listed
from ..._core.section import AgentLine
from ..characters import has_markup, hidden_character
from ..proposals import Proposal, insertion, rewrite
from ..registry import Finding, Scope, Subject, rule

_VERSION = re.compile(r"[/ ]v?[0-9][0-9A-Za-z.]*")
_STEPS_PER_NAME = 120


def _other_values(file: Subject) -> Iterator[AgentLine]:
    """The first line with each value that is not simply a known name."""
    seen = {"*", TRAINING_PREFERENCE, *by_token()}
    for section in file.reading.sections:
        for agent in section.agents:
            if agent.value.lower() not in seen:
                seen.add(agent.value.lower())
                yield agent


def _reads_a_named_group(file: Subject, token: str) -> bool:
    return file.reading.select(identify(token, file.reading.dialect.name))[0] in ("named", "fallback")


@rule("malformed-user-agent", Scope.GROUPS)
def malformed_user_agent(file: Subject) -> Iterator[Finding]:
    """A User-agent value is a whole header or several names, or holds a space or a *."""
    for agent in _other_values(file):
        # A version after the name does no harm.
        if not agent.name or (
            agent.value != agent.name and not _VERSION.fullmatch(agent.value, len(agent.name))
        ):
            file.reasoner.spend(_STEPS_PER_NAME + len(agent.value))
            line = file.document.line(agent.line)
            if not (hidden_character(line) or has_markup(line) or squash(agent.value) in PRODUCTS):
                yield _malformed(agent, file)


def _malformed(agent: AgentLine, file: Subject) -> Finding:
    value, name = readable(agent.value), agent.name
    rest = value[len(name) :]
    mentioned = [crawler.token for crawler in crawlers_in(value)]
    if spaced := catalog_speller().same_letters(value):
        mentioned = [spaced]
    missed = [token for token in dict.fromkeys(mentioned) if not _reads_a_named_group(file, token)]
    effect = f"names only {quoted(name)}" if name else "names no crawler"
    severity: Severity = "info"
    fix = "Use the crawler's one-word token from its operator's documentation."
    if missed:
        severity = "error"
        effect += f", so the group does not apply to {listed(missed)}"
        fix = f"Give each crawler a line of its own, as in User-agent: {missed[0]}."
    elif re.search(r"allow\s*:", rest, re.IGNORECASE):
        severity = "error"
        effect += ", and the rule on the same line is lost"
        fix = "Put each directive on a line of its own."
    elif rest.lstrip().startswith(","):
        severity = "error"
        fix = "Give each crawler a User-agent line of its own."
    elif "*" in value:
        severity = "info" if name.lower() in by_token() else "warning"
        effect += "; a * inside a name is no wildcard"
    elif not name or name.lower() == "mozilla":
        severity = "warning"
    elif name.lower() not in by_token():
        effect += ", which a crawler with the longer name may not recognise"
    shown = quoted(value) if value else "An empty User-agent line"
    proposals = partial(_apart, file, agent, mentioned) if severity == "error" else None
    return Finding(agent.line, severity, f"{shown} {effect}.", fix, proposals, "" if proposals else fix)


def _apart(file: Subject, agent: AgentLine, mentioned: list[str]) -> Iterator[Proposal]:
    line = file.document.line(agent.line)
    if len(directives := unglued(line.directive)) == 1:
        names = names_listed(agent.value) or mentioned
        directives = [f"{line.key}: {name}" for name in dict.fromkeys(names)]
    if directives:
        yield from rewrite(line, *directives)


def _renamed(file: Subject, agent: AgentLine, *names: str) -> Iterator[Proposal]:
    line = file.document.line(agent.line)
    return rewrite(line, *(f"{line.key}: {name}" for name in names))


@rule("product-name", Scope.GROUPS)
def product_name(file: Subject) -> Iterator[Finding]:
    """A company's or a product's name stands in place of its crawler's."""
    for agent in _other_values(file):
        file.reasoner.spend(_STEPS_PER_NAME // 4)
        if not (real := PRODUCTS.get(squash(agent.value))):
            continue
        missed = [name for name in real if name == "*" or not _reads_a_named_group(file, name)]
        opening = f"No crawler reads the name {quoted(readable(agent.value))}."
        if real == ("*",):
            message = f"{opening} The name for all crawlers is *."
        else:
            message = f"{opening} The real {'names are' if len(real) > 1 else 'name is'} {listed(real)}."
        if len(missed) < len(real):  # The owner knows the real names, and has chosen among them.
            yield Finding(agent.line, "info", message, "The line does no harm, and can stay.")
        else:
            advice = "Name the crawlers that the group is meant for."
            yield Finding(agent.line, "error", message, advice, partial(_renamed, file, agent, *real))


@rule("retired-crawler", Scope.GROUPS, never_error=True)
def retired_crawler(file: Subject) -> Iterator[Finding]:
    """A name is retired, or its operator does not document it."""
    harmless: dict[str, Finding] = {}
    for agent in _other_values(file):
        other = other_names().get(agent.name.lower())
        if not other or other.status not in ("retired", "undocumented"):
            continue
        file.reasoner.spend(_STEPS_PER_NAME)
        message = f"{agent.name} is not a name that {other.operator} documents."
        if other.status == "retired":
            message = f"{agent.name} is a retired name. {other.note}"
        successor = by_token().get((other.successor or "").lower())
        if not successor or _reads_a_named_group(file, successor.token):
            harmless.setdefault(
                agent.name, Finding(agent.line, "info", message, "Such a line does no harm, and can stay.")
            )
            continue
        severity: Severity = "info"
        is_meant_to_block = file.surveyor.access(identify(agent.name)).level == "blocked"
        if is_meant_to_block and file.access[successor.token].level in ("open", "partial"):
            severity, message = "warning", f"{message} This group does not block {successor.token}."
        line = f"User-agent: {successor.token}"
        addition = partial(insertion, agent.line + 1, line) if severity == "warning" else None
        advice = f"If the group is meant for {successor.token} too, add that name."
        yield Finding(agent.line, severity, message, advice, addition)
    # Copied block lists hold half a dozen old names that do no harm. Those share one note.
    if len(harmless) > 2:
        message = f"{listed(list(harmless), 8)} are retired, or not documented by their operators."
        yield next(iter(harmless.values()))._replace(message=message)
    else:
        yield from harmless.values()


@rule("misspelt-crawler", Scope.GROUPS)
def misspelt_crawler(file: Subject) -> Iterator[Finding]:
    """A name is one slip away from a known crawler's."""
    for agent in _other_values(file):
        file.reasoner.spend(_STEPS_PER_NAME // 2 + len(agent.name))
        name, other = agent.name, other_names().get(agent.name.lower())
        is_known = name.lower() in by_token() or squash(agent.value) in PRODUCTS
        if is_known or (other and other.status != "mistyped"):
            continue
        meant = other.successor if other else catalog_speller().suggest(name)
        if not meant or meant.lower() == name.lower():
            continue
        is_sure = other or catalog_speller().same_letters(name) or name.startswith(PREFERENCE_PREFIX)
        severity: Severity
        if meant.lower() in file.reading.names:
            severity, effect = "info", "which the file also names"
        else:
            severity, effect = "error" if is_sure else "warning", "to which this group does not apply"
        message = f"{quoted(name)} looks like a misspelling of {meant}, {effect}."
        advice = f"The {'reported' if meant.lower() in other_names() else 'documented'} name is {meant}."
        edits = None if severity == "info" else partial(_renamed, file, agent, meant)
        yield Finding(agent.line, severity, message, advice, edits)

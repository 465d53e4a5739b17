"""Warnings about where groups begin and end."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from ..._base.octets import readable
from ..._base.values import MAX_USER_AGENT_LENGTH, Severity
from ..._base.wording import listed, quoted, subject
from ..._catalog import by_token
from ..._core.agents import identify
from ..._core.dialects import GOOGLE
from ..._core.matcher import covers_everything
from ..._core.section import Section
from ..proposals import Proposal, insertion
from ..registry import Finding, Scope, Subject, rule, screen

_KEY = re.compile(r"[ \t]*([A-Za-z-]{1,30})[ \t]*:")


_KINDS = {"user-agent": "a", "allow": "r", "disallow": "r", "crawl-delay": "r"}
"""A letter for each line, so that a regular expression can tell a file's layout."""
_SWAPPED = re.compile(r"[ #?]*+(r[r #]*+a++(?:[ #]*+r[r #]*+a++)*+)(?![ #]*+r)")
_STRAY_ABOVE = re.compile(r"[ #?]*+(r++a++)")


def _swapped(file: Subject) -> Iterator[Proposal]:
    """Rules that stand right above names were most likely meant for those names."""
    lines = file.document.lines
    kinds = "".join(
        _KINDS.get(line.key.lower(), "?") if line.directive else " #"[not line.is_blank] for line in lines
    )
    found = _SWAPPED.match(kinds) or _STRAY_ABOVE.match(kinds)
    if found and not (found.re is _STRAY_ABOVE and _would_be_idle(file)):
        start, end = found.span(1)
        ordered = [line.content for line in lines[start:end]]
        for run in re.finditer(r"(r[r #]*+)(a++)", found[1]):
            rules = [text for text in ordered[slice(*run.span(1))] if text.strip(" \t")]
            names = ordered[slice(*run.span(2))]
            ordered[slice(*run.span())] = [*names, *rules, *[""] * (len(run[1]) - len(rules))]
        yield Proposal(start + 1, end, tuple(ordered))


def _would_be_idle(file: Subject) -> bool:
    """The first group closes everything, so a narrower Disallow above it was meant for someone else."""
    first = file.reading.sections[0] if file.reading.sections else None
    if not first or not any(one.type == "disallow" and covers_everything(one.pattern) for one in first.rules):
        return False
    above = file.document.lines[: first.line - 1]
    return any(line.key.lower() == "disallow" and not covers_everything(line.value) for line in above)


def _opening_group(file: Subject) -> Iterator[Proposal]:
    """Not below anything like a User-agent line, which shows that the rules were meant for someone."""
    yield from _swapped(file)
    for line in file.document.lines:
        if re.search("user|agent", line.key, re.IGNORECASE):
            return
        if line.key.lower() in ("allow", "disallow", "crawl-delay", "content-signal", "content-usage"):
            yield from insertion(line.number, "User-agent: *")
            return


def _closing_rule(before: int, must_be_safe: bool) -> Iterator[Proposal]:
    for no_rule in ("Disallow:", "Allow:"):  # Yandex reads the first as `Allow: /`.
        yield Proposal(before, before - 1, (no_rule,), must_be_safe, is_opening=True)


def _parting_rules(file: Subject, before: int, names: list[str]) -> Iterator[Proposal]:
    """The parted crawlers do not read the `*` group, so what it closes is repeated for them."""
    general = [one for section in file.reading.named("*").sections for one in section.rules if one.pattern]
    if general and "*" not in names and file.surveyor.access(identify("*")).level != "blocked":
        lines = tuple(file.document.line(one.line).directive for one in general)
        yield Proposal(before, before - 1, lines, is_opening=True)
    yield from _closing_rule(before, False)


@rule("rule-before-user-agent", Scope.GROUPS)
def rule_before_user_agent(file: Subject) -> Iterator[Finding]:
    """A rule comes before the first User-agent line."""
    ours, googles = file.reading.sections, file.document.reading(GOOGLE).sections
    for line in file.lines_like(screen(r"(?:dis)?allow[ \t]*+:[ \t]*+[^\n#]")):
        if ours and line.number > ours[0].line:
            return
        is_googles = googles and googles[0].line < line.number
        effect = "only Google reads it" if is_googles else "it applies to no crawler"
        written = quoted(f"{line.key.capitalize()}: {readable(line.value)}")
        message = f"{written} comes before any valid User-agent line, so {effect}."
        advice = "Move it into the group of the crawlers that it is meant for."
        yield Finding(
            line.number, "error", message, advice, partial(_opening_group, file), "before any group"
        )


@rule("empty-group", Scope.GROUPS, never_error=True)
def empty_group(file: Subject) -> Iterator[Finding]:
    """The last group has no rule.

    Any other would run on into the next.
    """
    if not file.reading.sections or file.reading.sections[-1].rules:
        return
    *earlier, last = file.reading.sections
    with_rules = {name.lower() for other in earlier for name in other.names}
    freed = [name for name in last.names if name != "*" and name.lower() not in with_rules]
    audience = f" for {listed(freed)}" if freed else ""
    may_mean_a_block = bool(freed) and not last.settings
    end = max([last.agents[-1].line, *(setting.line for setting in last.settings)])
    yield Finding(
        last.line,
        "warning" if may_mean_a_block else "info",
        f"The last group has no Allow or Disallow line, so it blocks nothing{audience}. "
        "A group added after it would join it.",
        'End it with a rule: "Disallow: /" blocks everything, and an empty "Disallow:" nothing.',
        partial(_closing_rule, end + 1, True) if last.settings else None,
    )


@rule("groups-joined", Scope.GROUPS)
def groups_joined(file: Subject) -> Iterator[Finding]:
    """A line that is no rule stands between two User-agent lines, and does not part them."""
    for section in file.reading.sections:
        has_gap = section.agents[-1].line - section.line >= len(section.agents)
        if has_gap and len(section.names) > 1 and section.rules:
            file.reasoner.spend(100 + 10 * section.head.count("\n"))
            yield from _joined(section, file)


def _joined(section: Section, file: Subject) -> Iterator[Finding]:
    blocks = any(one.type == "disallow" and one.pattern for one in section.rules)
    for index, (above, below) in reversed(list(enumerate(pairwise(section.agents), 1))):
        between = file.document.lines[above.line : below.line - 1]
        keys = {line.number: key[1] for line in between if (key := _KEY.match(line.content))}
        # Blank lines inside a long list of names are common and harmless, but not right after `*`.
        if not keys and not (above.name == "*" and any(line.is_blank for line in between)):
            continue
        names = [agent.name for agent in section.agents[:index] if agent.name]
        if not names:
            return
        names.sort(key=lambda name: (name != "*", name.lower() not in by_token()))
        line = max(keys) if keys else above.line + 1
        cause = f"line {line} ({keys.get(line, 'no rule')}) does not end the group"
        severity: Severity = "warning" if blocks else "info"
        effect = f"{subject(names, 'shares', 'share')} the rules from line {section.rules[0].line} on"
        if blocks and file.surveyor.access(identify(names[0][:MAX_USER_AGENT_LENGTH])).level == "blocked":
            severity = "error"
            if names[0] == "*" and file.access["Googlebot"].level == "blocked":
                names = list(dict.fromkeys(["Googlebot", *names]))
            effect = f"{subject(names, 'is', 'are')} blocked from the whole site"
        advice = (
            f'Only a rule ends a group. Add one, even an empty "Disallow:", before line {below.line} '
            "and after each earlier run of names."
        )
        edits = partial(_parting_rules, file, line + bool(keys), names) if severity == "error" else None
        yield Finding(line, severity, f"{effect}, because {cause}.", advice, edits)
        return

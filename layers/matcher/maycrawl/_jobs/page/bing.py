"""Bing's rules on AI use, which change on two announced days. Sources: docs/inspect.md."""

from collections.abc import Iterator, Sequence
from datetime import date

from ..._base.values import RobotsWarning
from ..._base.wording import quoted
from .result import Signal
from .signals import AI_RULES, warning

_NEW_RULES_START, _OLD_RULES_END = date(2027, 2, 1), date(2027, 3, 1)
_NEW_LIMITS = {
    ("ai-grounding", "disallow"): "no AI answers",
    ("ai-grounding", "disallowextended"): "AI answers only in Microsoft's own products",
    ("ai-training", "disallow"): "no training",
}
"""For each rule, the stricter value comes first."""
_AIMS = {"ai-training": "refuse training", "ai-grounding": "stay out of AI answers"}
_OLD_LIMITS = {"nocache": "only URL, title and snippet", "noarchive": "no chat answers or training"}
"""With both, the first and weaker one counts."""


def ai_limits(rules: Sequence[Signal], today: date) -> list[str]:
    """`rules` are those that are addressed to bingbot. A rule that is not yet read is given with its day."""
    old = _old_rule(rules)
    limits = [_OLD_LIMITS[old.name]] if old and today < _OLD_RULES_END else []
    if new := " and ".join(_new_limits(rules).values()):
        is_in_force = today >= _NEW_RULES_START
        limits.append(new if is_in_force else f"from {_NEW_RULES_START}, {new}")
        if not is_in_force and not old:
            limits.insert(0, "no limit yet")
    return limits


def bing_warnings(rules: Sequence[Signal], today: date) -> Iterator[RobotsWarning]:
    for one in rules:
        if one.name in AI_RULES and not _is_for_bing(one):
            message = f"Bing documents {one.name} only in a tag that names bingbot, and not in {one.where}."
            yield warning("ineffective-tag", message, f"Write {_tag(f'{one.name}:{one.value}')}.")
        elif one.name in AI_RULES and (one.name, one.value) not in _NEW_LIMITS and one.value != "allow":
            message = f"{quoted(f'{one.name}:{one.value}')} in {one.where} states nothing."
            yield warning("malformed-signal", message, f"Write {one.name}:disallow.")
    stated = {one.name for one in rules if _is_for_bing(one)}
    if (old := _old_rule(rules)) and (lacking := [name for name in AI_RULES if name not in stated]):
        verb = "stopped" if today >= _OLD_RULES_END else "stops"
        message = f"{old.name} in {old.where} {verb} limiting Bing's AI use on {_OLD_RULES_END}."
        fix = " ".join(f"To {_AIMS[name]}, add {_tag(f'{name}:disallow')}." for name in lacking)
        yield RobotsWarning("rule-retired", "info", None, message, fix)


def _old_rule(rules: Sequence[Signal]) -> Signal | None:
    return next((one for name in _OLD_LIMITS for one in rules if one.name == name), None)


def _new_limits(rules: Sequence[Signal]) -> dict[str, str]:
    stated = {(one.name, one.value) for one in rules if _is_for_bing(one)}
    limits: dict[str, str] = {}
    for (name, value), limit in _NEW_LIMITS.items():
        if (name, value) in stated:
            limits.setdefault(name, limit)
    return limits


def _is_for_bing(rule: Signal) -> bool:
    return rule.source == "header" or rule.user_agent == "bingbot"


def _tag(content: str) -> str:
    return f'<meta name="bingbot" content="{content}">'

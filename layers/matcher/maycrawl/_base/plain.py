"""The library's values as the dicts and lists of a JSON document."""

from dataclasses import fields, is_dataclass
from datetime import date, datetime
from typing import Any

from .size_limit import Json, SizeLimit
from .values import Rule


def flat(value: Any) -> Json:
    """A dataclass's fields as they are, without those that its repr hides."""
    return {field.name: getattr(value, field.name) for field in fields(value) if field.repr}


def plain(value: Any) -> Any:
    """With each dataclass as a dict and each time as text, at any depth."""
    match value:
        case None | str() | int() | float():
            return value
        case Rule():
            return value._asdict()
        case dict():
            return {name: plain(one) for name, one in value.items()}
        case datetime():
            return f"{value:%Y-%m-%dT%H:%M:%SZ}"
        case date():
            return value.isoformat()
    return plain(flat(value)) if is_dataclass(value) else list(map(plain, value))


def rule_json(rule: Rule | None, field: str, limit: SizeLimit) -> Json | None:
    return rule and {"type": rule.type, "pattern": limit.quote(field, rule.pattern), "line": rule.line}

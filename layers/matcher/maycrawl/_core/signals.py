"""The syntax of Content-Signal and Content-Usage lines."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from .._base.octets import excerpt


@dataclass(frozen=True)
class Signal:
    name: str
    standing: str
    uses: dict[str, str]
    """From the signal's own keys to the uses that all signals share."""
    yes: str
    no: str
    example: str


CONTENT_SIGNAL = Signal(
    name="Content-Signal",
    standing="Cloudflare's policy, not a standard",
    uses={"ai-train": "ai-training", "ai-input": "ai-input", "search": "search", "use": "reuse"},
    yes="yes",
    no="no",
    example="Content-Signal: search=yes, ai-train=no",
)
CONTENT_USAGE = Signal(
    name="Content-Usage",
    standing="IETF working-group draft, not yet a standard",
    uses={"train-ai": "ai-training", "ai-use": "ai-input", "search": "search"},
    yes="y",
    no="n",
    example="Content-Usage: search=y, train-ai=n",
)
SIGNALS = {signal.name.lower(): signal for signal in (CONTENT_SIGNAL, CONTENT_USAGE)}

_REUSE_LEVELS = ("immediate", "reference", "full")
_PATH = re.compile(r"(/[^ \t]*)[ \t]*")
# One member of an RFC 9651 dictionary, and the comma after it.
_KEY = r"[a-z*][a-z0-9_.*-]*+"
_VALUE = r'"(?:[^"\\]|\\.)*"|\([^)]*+\)|[^\s,;"()]++'
_STRICT_MEMBER = re.compile(
    rf"({_KEY})(?:=({_VALUE}))?(?:; *{_KEY}(?:=(?:{_VALUE}))?)*[ \t]*(?:,[ \t]*(?!$)|$)"
)


class Statement(NamedTuple):
    path: str
    """Empty for the whole site."""
    values: dict[str, str]
    """By use."""
    fault: str | None


def read_statement(key: str, value: str) -> Statement:
    signal = SIGNALS[key]
    path = _PATH.match(value)
    text = value[path.end() :] if path else value
    members = _strict_members(text) if signal is CONTENT_USAGE else _loose_members(text)
    values = {}
    fault = None if members or (path and not text) else "nothing can be read as key=value"
    for name, stated in members.items():
        if name not in signal.uses:
            # Unknown keys are to be skipped, but the other signal's keys are a mix-up.
            if any(name in other.uses for other in SIGNALS.values()) or signal is CONTENT_SIGNAL:
                fault = f"{excerpt(name, 40)} is no key of {signal.name} and states nothing"
            continue
        choices = _REUSE_LEVELS if name == "use" else (signal.yes, signal.no)
        if stated in choices:
            values[signal.uses[name]] = stated
        else:
            fault = f"{name} states nothing, because it takes only {' or '.join(choices)}"
    return Statement(path[1] if path else "", values, fault)


def _loose_members(text: str) -> dict[str, str]:
    pairs = (member.lower().partition("=") for member in text.split(","))
    return {name.strip(" \t"): value.strip(" \t") for name, _, value in pairs if name.strip(" \t")}


def _strict_members(text: str) -> dict[str, str]:
    """Nothing at all, if any part does not parse."""
    members = {}
    position = 0
    while position < len(text):
        member = _STRICT_MEMBER.match(text, position)
        if member is None:
            return {}
        members[member[1]] = member[2] or ""
        position = member.end()
    return members

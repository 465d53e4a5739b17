"""From a line of an access log to a request. Each line is told by its own shape."""

import json
import re
from datetime import UTC, datetime
from typing import Any, NamedTuple
from urllib.parse import unquote


class Request(NamedTuple):
    """Fields stay as they were logged, since most lines are no crawler's and need no more work."""

    agent: str | None
    """None where the format has no such field."""
    address: str
    host: str
    time: Any
    target: str
    """A path, a URL, or a whole request line."""
    status: Any
    size: Any


_QUOTED = r'"((?:[^"\\]++|\\.)*+)"'
_COMBINED = re.compile(
    rf"(?:(?=[^ A-Za-z]*+[A-Za-z])([^ ]++) (?=[0-9A-Fa-f.:]+ [^ ]+ [^ ]+ \[))?([^ ,]++)[^\[]*+"
    rf"\[([0-9]{{2}}/\w{{3}}/[0-9]{{4}}:[0-9:]{{8}} [+-][0-9]{{4}})\] {_QUOTED} ([0-9]{{3}}) ([0-9]++|-)"
    rf"(?: {_QUOTED} {_QUOTED}|\s*$)"
)
"""Apache may put the virtual host first."""
_ALB = re.compile(
    rf"(?:https?|h2|grpcs|wss?) (\S++) \S++ (\S+):[0-9]+ \S++ \S++ \S++ \S++ (\S++) \S++ \S++ (\S++) "
    rf"{_QUOTED} {_QUOTED}"
)
_ESCAPE = re.compile(r"\\(?:x([0-9A-Fa-f]{2})|(.))")
_MONTHS = {
    name: f"{number:02}"
    for number, name in enumerate(
        ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"], 1
    )
}
_JSON_KEYS = {
    "agent": (
        "ClientRequestUserAgent",
        "http_user_agent",
        "user_agent",
        "agent",
        "useragent",
        "userAgent",
        "ua",
    ),
    "address": ("ClientIP", "client_ip", "remote_ip", "remote_addr", "ip"),
    "host": ("ClientRequestHost", "host", "http_host", "server_name"),
    "time": (
        "EdgeStartTimestamp",
        "ts",
        "time_iso8601",
        "time_local",
        "time",
        "timestamp",
        "@timestamp",
        "msec",
    ),
    "target": ("ClientRequestURI", "request_uri", "request", "uri", "ClientRequestPath", "path", "url"),
    "status": ("EdgeResponseStatus", "status", "response"),
    "size": ("EdgeResponseBytes", "size", "body_bytes_sent", "bytes_sent", "bytes"),
}


class LineReader:
    """For one file. Only W3C needs the state: its #Fields line names the columns that follow."""

    def __init__(self) -> None:
        self._fields: list[str] = []

    def read_directive(self, line: str) -> None:
        if line.lower().startswith("#fields:"):
            self._fields = line.lower().split()[1:]

    def read(self, line: str) -> Request | None:
        if line.startswith("{"):
            return _json(line)
        if found := _COMBINED.match(line):
            host, address, time, target, status, size, _, agent = found.groups()
            return Request(
                agent and _unescaped(agent), address, host or "", time, _unescaped(target), status, size
            )
        if found := _ALB.match(line):
            time, address, status, size, target, agent = found.groups()
            return Request(_unescaped(agent), address, "", time, _unescaped(target), status, size)
        return self._w3c(line) if self._fields else None

    def _w3c(self, line: str) -> Request | None:
        is_cloudfront = "\t" in line
        values = line.rstrip("\r\n").split("\t") if is_cloudfront else line.split()
        row = {name: value for name, value in zip(self._fields, values, strict=False) if value != "-"}
        if len(values) < len(self._fields) or "cs-uri-stem" not in row:
            return None
        target = "?".join(filter(None, (row["cs-uri-stem"], row.get("cs-uri-query"))))
        agent = row.get("cs(user-agent)", "")
        # CloudFront encodes a value once more, and its older logs encode the user agent twice.
        agent = unquote(unquote(agent)) if is_cloudfront else agent.replace("+", " ")
        return Request(
            agent if "cs(user-agent)" in self._fields else None,
            row.get("c-ip", ""),
            row.get("x-host-header") or row.get("cs-host", ""),
            f"{row.get('date')}T{row.get('time')}",
            unquote(target, errors="surrogateescape") if is_cloudfront else target,
            row.get("sc-status"),
            row.get("sc-bytes"),
        )


def _unescaped(text: str) -> str:
    if "\\" not in text:
        return text
    return _ESCAPE.sub(_escaped_character, text)


def _escaped_character(found: re.Match[str]) -> str:
    """A byte over 127 is given as it would be in a URL."""
    if not found[1]:
        return found[2]
    return chr(byte) if (byte := int(found[1], 16)) < 128 else f"%{byte:02X}"


def _json(line: str) -> Request | None:
    try:
        # Without escape=json, nginx writes \x22, which is no JSON.
        row = json.loads(_ESCAPE.sub(lambda found: rf"\u00{found[1]}" if found[1] else found[0], line))
    except (ValueError, RecursionError):
        return None
    if isinstance(inner := row.get("request"), dict):  # Caddy
        headers = inner.get("headers")
        agents = headers.get("User-Agent", [""]) if isinstance(headers, dict) else None
        row |= inner | {"request": None, "agent": agents[0] if isinstance(agents, list) and agents else None}
    found = {
        field: next((row[key] for key in keys if row.get(key) is not None), None)
        for field, keys in _JSON_KEYS.items()
    }
    if not isinstance(found["target"], str):
        return None
    agent = None if found["agent"] is None else str(found["agent"])
    return Request(
        agent,
        str(found["address"] or ""),
        str(found["host"] or ""),
        found["time"],
        found["target"],
        found["status"],
        found["size"],
    )


def time_of(logged: Any) -> datetime | None:
    """In UTC. A number may count seconds, or their thousandths down to nanoseconds."""
    text = str(logged)
    try:
        if text[2:3] == "/":
            text = f"{text[7:11]}-{_MONTHS[text[3:6]]}-{text[:2]}T{text[12:].replace(' ', '')}"
        elif text[4:5] != "-":
            number = float(text)
            return datetime.fromtimestamp(
                next(number / unit for unit in (1, 1e3, 1e6, 1e9) if number / unit < 1e11), UTC
            )
        time = datetime.fromisoformat(text)
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (KeyError, ValueError, OverflowError, OSError, StopIteration):
        return None


def number_of(logged: Any) -> int:
    text = str(logged)
    return int(text) if text.isdecimal() and len(text) < 19 else 0


def url_of(target: str) -> str | None:
    """None for a request that names no path, such as `OPTIONS *`."""
    if not target.startswith(("/", "http://", "https://")):
        target = target.partition(" ")[2].rsplit(" HTTP/", 1)[0]
    return target if target.startswith(("/", "http://", "https://")) else None

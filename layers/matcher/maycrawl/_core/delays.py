"""The delay that a polite crawler keeps: the file's Crawl-delay, also where only a person could read it."""

import re
from bisect import bisect_left
from functools import cached_property
from typing import NamedTuple

from .._base.results import Doubt
from .agents import Agent
from .dialects import RFC9309
from .document import Document
from .parser import Addressee
from .section import numbered

_DELAY_LINE = re.compile(r"\n[ \t]*+crawl[ _-]?+delay\b[ \t:=]*+([^\s#][^\n#]*)", re.IGNORECASE | re.ASCII)
_AMOUNT = re.compile(r"([0-9]{1,9}(?:\.[0-9]+|,[0-9]{1,2})?) ?([a-z]*)[.;]?")
_SECONDS_IN = {
    **dict.fromkeys(("", "s", "sec", "secs", "second", "seconds"), 1),
    **dict.fromkeys(("min", "mins", "minute", "minutes"), 60),
    "ms": 0.001,
}


class Delay(NamedTuple):
    seconds: float | None
    doubts: tuple[Doubt, ...] = ()


class Delays:
    def __init__(self, document: Document) -> None:
        self._document, self._reading = document, document.reading(RFC9309)
        self._loose: dict[Addressee, Delay] = {}

    def of(self, agent: Agent) -> Delay:
        seconds = self._document.crawl_delay(agent)
        if seconds is not None or not self._written:
            return Delay(seconds)
        addressee = self._document.addressee(agent)
        if addressee not in self._loose:
            self._loose[addressee] = self._read_loosely(addressee)
        return self._loose[addressee]

    @cached_property
    def _written(self) -> list[tuple[int, str]]:
        return [(line, found[1]) for line, found in numbered(_DELAY_LINE, self._reading.octets)]

    def _read_loosely(self, addressee: Addressee) -> Delay:
        for section in addressee.sections:
            after = bisect_left(self._written, (section.line,))
            for line, value in self._written[after : after + 1]:
                if line <= section.last_line:
                    return _amount(value, line)
        line, sections = self._written[0][0], self._reading.sections
        is_above = not sections or line < sections[0].line
        return _unclear(line, "stands before any User-agent line") if is_above else Delay(None)


def _amount(value: str, line: int) -> Delay:
    found = _AMOUNT.fullmatch(value.rstrip(" \t").lower())
    if found and found[2] in _SECONDS_IN:
        return Delay(float(found[1].replace(",", ".")) * _SECONDS_IN[found[2]])
    return _unclear(line, "gives no number of seconds")


def _unclear(line: int, fault: str) -> Delay:
    message = f"The Crawl-delay on line {line} of robots.txt {fault}, so it sets no delay."
    return Delay(None, (Doubt("delay-unclear", message),))

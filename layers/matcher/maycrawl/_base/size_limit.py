"""Keeping a JSON document within a size, where it has one."""

import json
import math
from collections.abc import Iterable
from typing import Any, TypeVar

MAX_QUOTE_LENGTH = 1000
"""For a pattern or a path in a part of the reply that is never left out."""

Json = dict[str, Any]
T = TypeVar("T")

_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False)
_FOR_OMITTED = 400


def encode(document: object) -> bytes:
    return _ENCODER.encode(document).encode("utf-8", "replace")


class SizeLimit:
    """Hands out what is left of a reply to the fields that can grow, in the order that they ask."""

    def __init__(self, max_bytes: int | None = None) -> None:
        self._is_limited = max_bytes is not None
        self.left = math.inf if max_bytes is None else max_bytes - _FOR_OMITTED
        self.omitted: list[str] = []

    def omit(self, field: str) -> None:
        if field not in self.omitted:
            self.omitted.append(field)

    def reserve(self, fixed_part: Json) -> None:
        self.left -= len(encode(fixed_part))

    def takes(self, value: object) -> bool:
        size = len(encode(value)) + 1 if self._is_limited else 0
        if size > self.left:
            return False
        self.left -= size
        return True

    def can_quote(self, text: str) -> bool:
        return len(text) <= MAX_QUOTE_LENGTH or not self._is_limited

    def quote(self, field: str, text: str) -> str:
        if self.can_quote(text):
            return text
        self.omit(field)
        return text[: MAX_QUOTE_LENGTH - 1] + "…"

    def whole(self, field: str, value: T) -> T | None:
        if value is None or self.takes(value):
            return value
        self.omit(field)
        return None

    def first(self, field: str, items: Iterable[Any], inner: str | None = None) -> list[Any]:
        """As many items as fit. Of the one that does not, the first of its `inner` list may."""
        kept = []
        for item in items:
            if not self.takes(item):
                self.omit(field)
                if inner and self.takes(item | {inner: []}):
                    kept.append(item | {inner: self.first(field, item[inner])})
                break
            kept.append(item)
        return kept

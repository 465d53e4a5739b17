"""The addresses that an operator publishes for its crawlers."""

import contextlib
import ipaddress
import re
from bisect import bisect_right

from ..._base.errors import InvalidParameter
from ..._base.wording import unknown
from ..._catalog import by_token, crawlers
from ..._catalog.products import PRODUCTS

_ADDRESS = re.compile(
    r"(?<![\w.:/-])(?:[0-9]{1,3}(?:\.[0-9]{1,3}){3}|[0-9A-Fa-f]{4}:[0-9A-Fa-f:]{1,34})(?:\\?/[0-9]{1,3})?(?![\w.:])"
)


class Ranges:
    """Operators use JSON of several shapes, HTML and plain lists, so every address in the text counts."""

    def __init__(self) -> None:
        self._spans: dict[str, list[tuple[int, int]]] = {}

    def add(self, who: str, data: bytes, name: str) -> None:
        """`who` is an operator, or one crawler."""
        spans = []
        for text in _ADDRESS.findall(data.decode("latin-1")):
            with contextlib.suppress(ValueError):
                network = ipaddress.ip_network(text.replace("\\", ""), strict=False)
                spans.append((_number(network[0]), _number(network[-1])))
        if not spans:
            raise InvalidParameter(f"{name} holds no IP address or range.")
        for token in tokens_of(who):
            self._spans[token] = _merged(self._spans.get(token, []) + spans)

    def covers(self, token: str) -> bool:
        return token in self._spans

    def holds(self, token: str, address: str) -> bool:
        try:
            number = _number(ipaddress.ip_address(address.strip("[]")))
        except ValueError:
            return False
        spans = self._spans[token]
        index = bisect_right(spans, number, key=lambda span: span[0])
        return index > 0 and number <= spans[index - 1][1]


def tokens_of(who: str) -> list[str]:
    word = who.strip().lower()
    operators = {crawler.operator.lower() for crawler in crawlers()}
    if word not in operators and word in by_token():
        return [by_token()[word].token]
    if word not in operators and (product := by_token().get(PRODUCTS.get(word, ("",))[0].lower())):
        word = product.operator.lower()
    if word not in operators:
        raise InvalidParameter(unknown("operator or crawler", who, sorted(operators)))
    return [crawler.token for crawler in crawlers() if crawler.operator.lower() == word]


def _number(address: ipaddress.IPv4Address | ipaddress.IPv6Address) -> int:
    """IPv4 takes its mapped place among IPv6."""
    return int(address) + (0xFFFF << 32) * (address.version == 4)


def _merged(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    merged: list[tuple[int, int]] = []
    for first, last in sorted(spans):
        if merged and first <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(merged[-1][1], last)
        else:
            merged.append((first, last))
    return merged

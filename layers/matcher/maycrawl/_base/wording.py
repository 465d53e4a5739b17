"""Putting names and a file's own text into sentences."""

from collections.abc import Sequence

from .octets import excerpt
from .values import Rule


def quoted(text: str | Rule) -> str:
    return f'"{excerpt(str(text))}"'


def listed(names: Sequence[str], limit: int = 4) -> str:
    """`A`, `A and B`, or `A, B, C, D and 5 more`."""
    shown = ["every unnamed crawler" if name == "*" else excerpt(name, 40) for name in names[:limit]]
    if len(names) > limit:
        shown.append(f"{len(names) - limit:,} more")
    return " and ".join(filter(None, (", ".join(shown[:-1]), shown[-1])))


def subject(names: Sequence[str], singular: str, plural: str) -> str:
    """The opening of a sentence about these crawlers, up to its verb."""
    return f"{listed(names)} {singular if len(names) == 1 else plural}".replace(
        "every", "Every", names[0] == "*"
    )

"""Server rules as JSON."""

from ..._base.errors import InvalidParameter
from ..._base.plain import plain
from ..._base.size_limit import Json, SizeLimit
from .result import ServerRules


def rules_json(rules: ServerRules, max_bytes: int | None = None) -> Json:
    """Rules that do not fit are refused, because a part of them would answer wrongly."""
    document: Json = plain(rules)
    if not SizeLimit(max_bytes).takes(document):
        raise InvalidParameter(
            f"The rules have {len(rules.text):,} characters, which is too many for a reply. "
            "Choose fewer crawlers, or use the command line."
        )
    return document

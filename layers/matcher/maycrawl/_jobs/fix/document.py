"""A fix as JSON."""

from ..._base.plain import plain
from ..._base.size_limit import Json, SizeLimit
from ..._policy.table import table_of
from ..diff.document import changes_json
from .result import Fix


def fix_json(fix: Fix, max_bytes: int | None = None) -> Json:
    limit = SizeLimit(max_bytes)
    document: Json = {
        "text": None,
        "notes": fix.notes,
        "background": fix.background,
        "unmet": fix.unmet,
        "changed": fix.data != fix.original,
        "policy": fix.policy and table_of(fix.policy),
        "doubts": plain(fix.doubts),
    }
    limit.reserve(document)
    document["text"] = limit.whole("text", fix.text)
    document["repairs"] = limit.first("repairs", map(plain, fix.repairs))
    return document | changes_json(fix, limit)

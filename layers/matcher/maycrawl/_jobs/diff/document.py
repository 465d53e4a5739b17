"""A diff as JSON."""

import math

from ..._base.plain import flat, plain, rule_json
from ..._base.size_limit import Json, SizeLimit
from ..._proof.changes import Outcome
from .result import Changes, Diff


def diff_json(diff: Diff, max_bytes: int | None = None) -> Json:
    limit = SizeLimit(max_bytes)
    document: Json = {"equivalent": diff.equivalent, "notes": diff.notes, "doubts": plain(diff.doubts)}
    if diff.pages is not None:
        document["pages"] = plain(diff.pages)
    limit.reserve(document)
    return document | changes_json(diff, limit)


def changes_json(result: Changes, limit: SizeLimit) -> Json:
    """The summary is what people read, but it may take only its share."""

    def side(found: Outcome) -> Json:
        return {"allowed": found.allowed, "rule": rule_json(found.rule, "changes", limit)}

    share = SizeLimit(None if limit.left == math.inf else int(limit.left) // 4)
    summary = share.first("summary", map(plain, result.summary), "effects")
    document = {"complete": result.complete, "effect": result.effect, "summary": summary}
    limit.reserve(document | {"changes": [], "other_changes": []})
    limit.omitted += share.omitted
    changes = (flat(one) | {"before": side(one.before), "after": side(one.after)} for one in result.changes)
    others = (flat(one) | {"text": one.text} for one in result.other_changes)
    return document | {
        "changes": limit.first("changes", changes),
        "other_changes": limit.first("other_changes", others),
        "omitted": limit.omitted,
    }

"""A permission as JSON."""

from ..._base.plain import plain
from ..._base.size_limit import Json, SizeLimit
from .result import Permission


def permission_json(one: Permission, limit: SizeLimit) -> Json:
    """Without `use`, which was the caller's own word."""
    return dict(zip(Permission._fields, one[:-1], strict=False)) | {
        "line": one.rule and one.rule.line,
        "rule": one.rule and limit.quote("checks", str(one.rule)),
        "statements": [statement._asdict() for statement in one.statements],
        "licences": [licence._asdict() for licence in one.licences],
        "fetched_at": plain(one.fetched_at),
        "retry_at": plain(one.retry_at),
        "doubts": plain(one.doubts),
    }

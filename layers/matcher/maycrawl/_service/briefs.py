"""Replies cut down to what a model needs, with a site's own text in quotation marks."""

from collections.abc import Callable
from typing import Any

from .._base.octets import excerpt
from .._base.size_limit import Json
from .._base.wording import printable
from .._catalog import PURPOSES, by_token

_MOST_ROWS, _MOST_ENTRIES, _LONGEST_QUOTE = 50, 10, 200
_CHECK_FIELDS = ("user_agent", "allowed", "state", "line", "uses")


def _quoted(text: str | None) -> str | None:
    """Short and on one line, with no mark inside that could end the quotation."""
    return text and f"«{excerpt(printable(text), _LONGEST_QUOTE).replace('«', '<').replace('»', '>')}»"


def _first(name: str, items: list[Any], write: Callable[[Any], Any], most: int = _MOST_ENTRIES) -> Json:
    return {name: list(map(write, items[:most]))} | (
        {f"more_{name}": len(items) - most} if len(items) > most else {}
    )


def _doubts(document: Json) -> Json:
    return _first(
        "doubts", document["doubts"], lambda one: {"code": one["code"], "message": _quoted(one["message"])}
    )


def _warnings(warnings: list[Json]) -> Json:
    def warning(one: Json) -> Json:
        return {name: one[name] for name in ("code", "severity", "line")} | {
            "message": _quoted(one["message"])
        }

    return _first("warnings", [one for one in warnings if one["severity"] != "info"], warning, 5)


def _effects(document: Json) -> Json:
    def affected(one: Json) -> Json:
        return {"who": list(map(_quoted, one["who"]))} | _first(
            "effects", one["effects"], lambda it: _quoted(it["text"]), 3
        )

    others = _first("other_changes", document["other_changes"], lambda one: _quoted(one["text"]))
    return _first("summary", document["summary"], affected) | others | _doubts(document)


def _policy(document: Json) -> Json:
    """A site wrote it, so each of its texts is quoted."""

    def quoted(value: Any) -> Any:
        match value:
            case dict():
                return {key: quoted(one) for key, one in value.items()}
            case list():
                rest = len(value) - _MOST_ENTRIES
                return [*map(quoted, value[:_MOST_ENTRIES]), *([f"and {rest} more"] if rest > 0 else [])]
            case str():
                return value if value in PURPOSES or value.lower() in by_token() else _quoted(value)
        return value

    return {"policy": quoted(document["policy"])}


def check(document: Json) -> Json:
    def row(one: Json) -> Json:
        return (
            {"url": excerpt(one["url"], _LONGEST_QUOTE), "rule": _quoted(one["rule"])}
            | {name: one[name] for name in _CHECK_FIELDS}
            | {name: one[name] for name in ("crawl_delay", "retry_at") if one.get(name)}
        )

    # Where not all rows fit, each no and each refusal comes first.
    rows = document["checks"]
    if len(rows) > _MOST_ROWS:
        rows = sorted(rows, key=lambda one: (one["allowed"], "refused" not in one["uses"].values()))
    totals = {name: document[name] for name in ("allowed", "checked", "refused", "omitted")}
    totals["blocked"] = sum(tally["blocked"] * len(tally["user_agents"]) for tally in document["summary"])
    if times := [one["fetched_at"] for one in rows if one.get("fetched_at")]:
        totals["fetched_at"] = min(times)
    if document["other_origin"]:
        totals |= _first("other_origin", document["other_origin"], excerpt)
    if document["warnings"]:
        totals |= _warnings(document["warnings"])
    # A row's doubt about a signal bears on its uses, which a model is told to respect.
    doubts = (*document["doubts"], *(doubt for one in rows for doubt in one.get("doubts", ())))
    distinct = list({one["message"]: one for one in doubts}.values())
    totals["checks"] = list(map(row, rows[:_MOST_ROWS]))
    crawlers = sum(len(tally["user_agents"]) for tally in document["summary"])
    if more := max(len(rows), document["checked"] * crawlers) - len(totals["checks"]):
        totals["more_checks"] = more
    return totals | _doubts({"doubts": distinct})


def audit(document: Json) -> Json:
    summary = {
        purpose: {
            "headline": _quoted(one["headline"]),
            "counts": one["counts"],
            "blocked_on_path": one["blocked_on_path"],
        }
        for purpose, one in document["summary"].items()
    }
    return (
        {"path": document["path"], "summary": summary}
        | {name: document["robots"][name] for name in ("state", "fetched_at")}
        | _policy(document)
        | _first("missed", document["missed"], dict)
        | _warnings(document["robots"]["warnings"])
        | _doubts(document)
    )


def diff(document: Json) -> Json:
    return {name: document[name] for name in ("equivalent", "complete")} | _effects(document)


def fix(document: Json) -> Json:
    """`text` and `policy` are the caller's own, and come back in the next call. So they are given whole."""
    risks = [one["risk"] for one in document["repairs"] if one["risk"]]
    told = _first("risks", risks, _quoted) | _first("notes", list(document["notes"]), _quoted)
    return {name: document[name] for name in ("text", "changed", "policy")} | told | _effects(document)

"""A step for datatrove's pipelines. Only this module needs datatrove, which you install yourself."""

import os
import re
from collections.abc import Iterable
from typing import Any

from datatrove.pipeline.filters.base_filter import BaseFilter

from .._base.plain import plain
from .._core.uses import use_named
from .._jobs.client.job import Client
from .._jobs.client.result import Permission
from .._jobs.page.well_known import NOT_READ, UNCLEAR

_SURE_STATES = ("ok", "missing")
_BLINDING_DOUBTS = (
    "file-not-served",
    "file-truncated",
    "no-rule-read",
    "not-a-robots-txt",
    "signal-not-read",
    UNCLEAR,
)
_LINE = re.compile(r"line ([0-9]+) of robots\.txt")


class OptOutFilter(BaseFilter):  # type: ignore[misc]
    """Drops the documents whose sites block `user_agent` or refuse `use`, going by a folder of copies.

    It never connects to a site, so fill `folder` first with a `maycrawl.Client`. The URL is each document's
    `metadata[url_key]`. A document is dropped as `refused`, or as `unreadable` where its site's rules are not
    known. `keep_unreadable` keeps those, and counts them as `kept_unreadable`. For `ai-train`, `heed` is
    `ai-training` unless you give it. Each document gets the evidence as `metadata["maycrawl"]`.
    """

    name = "maycrawl opt-outs"

    def __init__(
        self,
        user_agent: str,
        folder: str | os.PathLike[str],
        use: str = "ai-train",
        heed: Iterable[str] | str | None = None,
        *,
        keep_unreadable: bool = False,
        url_key: str = "url",
        exclusion_writer: Any = None,
    ) -> None:
        super().__init__(exclusion_writer)
        self._use, self._keep_unreadable, self._url_key = use_named(use), keep_unreadable, url_key
        is_training = self._use == "ai-train"
        if heed is None:
            heed = "ai-training" if is_training else ()
        self._client = Client(user_agent, heed, folder, offline=True, tdmrep=is_training)

    def filter(self, doc: Any) -> bool | tuple[bool, str]:
        found = self._client.may(doc.metadata.get(self._url_key, ""))
        verdict, reason, line = _judged(found, self._use)
        # Each key keeps its type, since a Parquet writer takes its schema from the first documents.
        doc.metadata["maycrawl"] = {
            "verdict": verdict,
            "reason": reason,
            "line": line,
            "digest": found.digest or "",
            "fetched_at": plain(found.fetched_at) or "",
            "doubts": " ".join(dict.fromkeys(doubt.code for doubt in found.doubts)),
        }
        if verdict == "refused" or (verdict == "unreadable" and not self._keep_unreadable):
            return False, verdict
        if verdict == "unreadable":
            self.stat_update("kept_unreadable")
        elif any(doubt.code == NOT_READ for doubt in found.doubts):
            self.stat_update("kept_without_tdmrep")
        return True


def _judged(found: Permission, use: str) -> tuple[str, str, int]:
    """The verdict, its reason, and the line of robots.txt that it rests on, or 0."""
    if found.rule and not found.allowed:
        return "refused", f"robots.txt blocks {found.user_agent}: {found.rule}", found.rule.line
    stated = sorted((one for one in found.statements if one.use == use), key=lambda one: one.permitted)
    if found.uses[use]:
        for doubt in found.doubts:
            if doubt.code in _BLINDING_DOUBTS or found.state not in _SURE_STATES:
                return "unreadable", doubt.message, 0
    if not stated:
        return "unstated", f"The site's files say nothing of {use}.", found.rule.line if found.rule else 0
    line = _LINE.search(stated[0].where)
    return (
        str(found.uses[use]),
        f"{use} is {found.uses[use]} by {stated[0].where}",
        int(line[1]) if line else 0,
    )

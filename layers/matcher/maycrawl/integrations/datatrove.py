"""A step for datatrove's pipelines. Only this module needs datatrove, which you install yourself."""

import os
from collections.abc import Iterable
from typing import Any

from datatrove.pipeline.filters.base_filter import BaseFilter

from .._core.uses import use_named
from .._jobs.client.job import Client

_SURE_STATES = ("ok", "missing")
_BLINDING_DOUBTS = ("file-not-served", "file-truncated", "no-rule-read", "signal-not-read")


class OptOutFilter(BaseFilter):  # type: ignore[misc]
    """Drops the documents whose sites block `user_agent` or refuse `use`, going by a folder of copies.

    It never connects, so fill `folder` first with a `maycrawl.Client`. The URL is each document's
    `metadata[url_key]`. A document is dropped as `refused`, or as `unreadable` where its site's rules are not
    known. `keep_unreadable` keeps those, and counts them as `kept_unreadable`.
    """

    name = "maycrawl opt-outs"

    def __init__(
        self,
        user_agent: str,
        folder: str | os.PathLike[str],
        use: str = "ai-train",
        heed: Iterable[str] | str = (),
        *,
        keep_unreadable: bool = False,
        url_key: str = "url",
        exclusion_writer: Any = None,
    ) -> None:
        super().__init__(exclusion_writer)
        self._client = Client(user_agent, heed, folder, offline=True)
        self._use, self._keep_unreadable, self._url_key = use_named(use), keep_unreadable, url_key

    def filter(self, doc: Any) -> bool | tuple[bool, str]:
        found = self._client.may(doc.metadata.get(self._url_key, ""))
        if (found.state == "ok" and not found.allowed) or found.uses[self._use] == "refused":
            return False, "refused"
        if found.state in _SURE_STATES and not any(one.code in _BLINDING_DOUBTS for one in found.doubts):
            return True
        if self._keep_unreadable:
            self.stat_update("kept_unreadable")
        return self._keep_unreadable or (False, "unreadable")

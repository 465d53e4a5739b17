"""Linting many sources at once."""

from collections.abc import Iterable

from ..._base.arguments import texts
from ..._base.batches import Batch, Failure, batch_of
from ..._io.batch import each
from ..._io.sources import load
from .job import Lint, LintSettings, Words


def lint_sources(
    sources: Iterable[str] | str,
    *,
    ignore: Words = (),
    fail_on: Words = (),
    min_severity: str = "info",
    allow_private: bool = False,
) -> Batch[Lint | Failure]:
    """Lint several files or sites, given as for `load`. One that fails stops no other."""
    settings = LintSettings.read(ignore, fail_on, min_severity)
    return batch_of(
        each(list(texts(sources, "sources")), lambda one: settings.run(load(one, allow_private), one))
    )

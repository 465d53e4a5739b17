"""Linting many sources at once."""

from ..._base.arguments import Words
from ..._base.batches import Batch, Failure, batch_of
from ..._base.listed import Intake
from ..._io.batch import each
from ..._io.sources import load
from .job import LintSettings
from .result import Lint


def lint_sources(
    sources: Words,
    *,
    ignore: Words = (),
    fail_on: Words = (),
    min_severity: str = "info",
    allow_private: bool = False,
) -> Batch[Lint | Failure]:
    """Lint several files or sites, given as for `load`. One that fails stops no other."""
    settings, given = LintSettings.read(ignore, fail_on, min_severity), Intake(sources, "sources")
    return batch_of(each(list(given), lambda one: settings.run(load(one, allow_private), one)), given)

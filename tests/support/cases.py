"""Cases that only `--exhaustive` runs, as CI does."""

import pytest


def exhaustive(*cases):
    """A tuple has a value for each of the test's parameters."""
    rows = (case if isinstance(case, tuple) else (case,) for case in cases)
    return [pytest.param(*row, marks=pytest.mark.exhaustive) for row in rows]

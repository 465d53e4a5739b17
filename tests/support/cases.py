"""Cases that only `--exhaustive` runs, as CI does."""

import pytest


def exhaustive(*cases):
    return [pytest.param(case, marks=pytest.mark.exhaustive) for case in cases]

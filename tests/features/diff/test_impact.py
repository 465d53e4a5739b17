"""Which of the given pages an edit opens or closes."""

import pytest

import maycrawl
from tests.support.data import WORDPRESS

FORBIDDEN = maycrawl.parse(maycrawl.Fetched("https://a.test/robots.txt", "forbidden", None, 403))


def test_impact_needs_both_files():
    with pytest.raises(maycrawl.FileUnreadable):
        maycrawl.impact(WORDPRESS, FORBIDDEN, ["/wp-admin/"])

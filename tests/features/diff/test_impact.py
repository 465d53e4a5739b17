"""Which of the given pages an edit opens or closes."""

import pytest

import maycrawl
from tests.support.data import WORDPRESS
from tests.support.doubts import CLOSED, codes, served

FORBIDDEN = maycrawl.parse(maycrawl.Fetched("https://a.test/robots.txt", "forbidden", None, 403))


def test_impact_needs_both_files():
    with pytest.raises(maycrawl.FileUnreadable):
        maycrawl.impact(WORDPRESS, FORBIDDEN, ["/wp-admin/"])


@pytest.mark.parametrize(
    ("url", "code"), [("https://b.test/admin/", "other-origin"), ("/a /admin/", "url-unclear")]
)
def test_a_url_that_was_not_tested_as_it_was_meant_is_a_doubt(url, code):
    old, new, urls = served(""), served(CLOSED), ["https://a.test/", url]
    impact = maycrawl.impact(old, new, urls)
    assert (impact.status, impact.closed, codes(impact)) == (3, 0, [code])
    assert codes(maycrawl.diff(new, new, urls=urls)) == [code]

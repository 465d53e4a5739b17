"""A page with a finding never turns into an all-clear because part of it was damaged."""

import gzip
import random

import maycrawl
from tests.support.damage import misspelt, other_kinds, status_of
from tests.support.site import reply

PAGE = b'<!doctype html><title>A</title><p>Some text</p><meta name="robots" content="noindex">'


def test_a_damaged_page(site):
    rng, url = random.Random(18), f"{site.url}/p"

    def status(answer, given=url, expect="indexable"):
        site.pages["/p"] = answer
        return status_of(maycrawl.inspect_pages, given, expect=expect, allow_private=True)

    def served(body, **headers):
        return reply(body, Content_Type="text/html", **headers)

    whole, packed = served(PAGE), gzip.compress(PAGE)
    assert status(whole) == 1
    for _ in range(15):
        for answer in (
            whole[: rng.randrange(len(whole))],
            served(PAGE[: rng.randrange(PAGE.index(b"<meta") + 1, len(PAGE))]),
            served(packed[: rng.randrange(len(packed))], Content_Encoding="gzip"),
        ):
            assert status(answer) != 0, answer
        assert status(whole, expect=misspelt("indexable", rng)) == 2
    for other in [*other_kinds(PAGE, rng), packed, b""]:
        assert status(served(other)) != 0, other
    assert (
        {status(whole, given) for given in (url.encode(), 5, [], [None])}
        == {status(whole, expect=True)}
        == {2}
    )

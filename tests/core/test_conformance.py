"""Verdicts that come from elsewhere: Google's parser, its test suite, and faults in other parsers."""

import pytest

import maycrawl
from tests.support.data import CASES, outside_json, real_files


@pytest.mark.parametrize("dialect", ["rfc9309", "google"])
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_cases(case, dialect):
    robots = maycrawl.parse(case["robots_txt"])
    assert robots.allowed(case["url"], case["user_agent"], dialect) is case[dialect], case["why"]
    assert robots.check(case["url"], case["user_agent"], dialect).allowed is case[dialect]


def test_googles_verdicts_on_real_files():
    files = {name: maycrawl.parse(data) for name, data in real_files().items()}
    verdicts = outside_json("real-verdicts.json")
    wrong = [
        v for v in verdicts if files[v["file"]].allowed(v["url"], v["user_agent"], "google") != v["google"]
    ]
    assert (len(verdicts), wrong) == (4800, [])


def test_googles_suite_but_for_two_raw_urls_which_we_encode_first():
    cases = outside_json("google-spec.json")
    wrong = [
        case["url"]
        for case in cases
        if maycrawl.parse(case["robots_latin1"].encode("latin-1")).allowed(
            case["url"], case["user_agent"], "google"
        )
        != case["allowed"]
    ]
    assert (len(cases), len(wrong)) == (146, 2)
    assert not any(url.isascii() for url in wrong)

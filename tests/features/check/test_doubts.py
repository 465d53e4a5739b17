"""A check that left something out, or was probably meant otherwise, is no all-clear."""

import json

import pytest

import maycrawl
from tests.support.doubts import CLOSED, codes, served
from tests.support.site import reply

PAGE = "https://a.test/page"


def test_dot_segments_are_a_doubt_in_a_list_too(tmp_path):
    (tmp_path / "urls.txt").write_text("/a\n/x/../admin/x\n")
    assert codes(maycrawl.check(CLOSED, maycrawl.load_urls(str(tmp_path / "urls.txt")))) == ["url-unclear"]


def test_two_urls_in_one_entry_are_a_doubt_without_a_source_too(api, site):
    site.pages["/robots.txt"] = reply(CLOSED)
    urls = ["https://site.test/a,https://site.test/admin/x"]
    answer = api.post("/v1/check", json.dumps({"urls": urls})).json
    assert (answer["allowed"], [one["code"] for one in answer["doubts"]]) == (False, ["url-unclear"])


def test_an_empty_robots_field_beside_whole_urls_is_a_doubt(api):
    def doubts(url):
        answer = api.post("/v1/check", json.dumps({"robots": "", "urls": [url]})).json
        return [one["code"] for one in answer["doubts"]]

    assert (doubts("https://site.test/a"), doubts("/a")) == (["no-body"], [])


def test_a_skipped_url_is_a_doubt(site):
    site.pages["/robots.txt"] = reply(CLOSED)
    robots = maycrawl.fetch(site.url, allow_private=True)
    found = maycrawl.to_json(maycrawl.check(robots, [f"{site.url}/", PAGE]))
    assert (found["allowed"], found["other_origin"]) == (False, [PAGE])
    assert [doubt["code"] for doubt in found["doubts"]] == ["other-origin"]
    assert f"1 URL on another origin: {PAGE.rpartition('/')[0]} (1)." in found["doubts"][0]["message"]


def test_a_url_that_the_file_does_not_govern_has_a_false_row():
    check = maycrawl.check(served(CLOSED), ["https://a.test/", "https://b.test/"])
    assert [(one.state, bool(one), one.status) for one in check] == [
        ("ok", True, 0),
        ("other-origin", False, 3),
    ]
    assert (check.checked, check.summary[0].blocked, len(set(check))) == (1, 0, 2)


@pytest.mark.parametrize("url", ["", " ", "//a.test/admin/x"])
def test_an_empty_url_or_one_that_lost_its_scheme_is_a_doubt(url, tmp_path):
    assert (
        codes(maycrawl.check(CLOSED, [url]))
        == codes(maycrawl.parse(CLOSED).check(url, "GPTBot"))
        == ["url-unclear"]
    )
    (tmp_path / "urls.txt").write_text(f"/a\n//b/c\n{url}\n")
    assert maycrawl.check(CLOSED, maycrawl.load_urls(tmp_path / "urls.txt")).status == (
        3 if url.strip() else 0
    )

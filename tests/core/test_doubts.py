"""A file or a path that was probably meant otherwise gets no sure yes."""

import pytest

import maycrawl
from tests.support.doubts import CLOSED, codes

ROBOTS = maycrawl.parse(CLOSED)


@pytest.mark.parametrize("start", ["", "# Ours\n", "Sitemap: https://a.test/s.xml\n"])
@pytest.mark.parametrize("end", ["", " ", "\\n", "<br>"])
def test_a_file_that_lost_its_line_ends_is_a_doubt(start, end):
    flat = (start + CLOSED).replace("\n", end)
    for result in (maycrawl.check(flat, "/admin/x"), maycrawl.diff(flat, "")):
        assert codes(result) == ["no-rule-read"]


def test_rules_that_are_commented_out_are_no_doubt():
    assert not maycrawl.check("# User-agent: *\n# Disallow: /\n", "/a").doubts


@pytest.mark.parametrize(
    "url",
    [
        "/x/../admin/x",
        "https://a.test/x/%2e%2E/admin/x",
        "./admin/x",
        "/a,/admin/x",
        "http//a.test/admin/x",
        "\ufeff/admin/x",
        "'/admin/x'",
    ],
)
def test_a_path_that_a_crawler_would_not_send_is_a_doubt(url):
    assert codes(maycrawl.check(CLOSED, url)) == ["url-unclear"]


@pytest.mark.parametrize("url", ["/.well-known/a", "/a..b/...", "/a?to=/../b", "https://a.test/@1,2,/data"])
def test_dots_and_commas_that_belong_to_a_path_are_no_doubt(url):
    assert not maycrawl.check(CLOSED, url).doubts


@pytest.mark.parametrize(
    "url", ["/ok\n/admin/x\n", "/ok /admin/x", "urls.txt", "./lists/urls.csv", "ai-training=blocked"]
)
def test_what_is_unlikely_to_be_a_path_is_a_doubt(url):
    for result in (maycrawl.check(ROBOTS, url), maycrawl.audit(ROBOTS, url), ROBOTS.check(url, "AcmeBot")):
        assert codes(result) == ["url-unclear"]
    assert not maycrawl.check(ROBOTS, ["/", url]).allowed


@pytest.mark.parametrize(
    "url", ["admin/x", "/urls.txt", "a/b.txt", "/a b.pdf", "/ok\n", "/?a=b,https://c.test"]
)
def test_a_path_is_no_doubt(url):
    assert codes(maycrawl.check(ROBOTS, url)) == []

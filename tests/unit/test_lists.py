import gzip
import json
import random

import pytest

import maycrawl
from maycrawl import InvalidParameter, read_urls
from maycrawl._core.document import Document
from maycrawl._jobs.lists import read_sites
from tests.support import plain
from tests.support.data import ROOT, outside

CASES = json.loads((ROOT / "tests/data/url-lists.json").read_bytes())


@pytest.mark.parametrize(
    "pack", [bytes, lambda data: gzip.compress(data) + b"<!-- cached -->"], ids=["plain", "gzip"]
)
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_lists_as_people_have_them(case, pack):
    urls = read_urls(pack(case["text"].encode()), column=case.get("column"))
    if "error" in case:
        with pytest.raises(InvalidParameter, match=case["error"]):
            list(urls)
    else:
        assert list(urls) == case["urls"]


@pytest.mark.parametrize(
    ("name", "count"),
    [("atom.xml", 1), ("sitemap-images.xml", 1), ("sitemap.ns.xml", 2), ("xmlSitemap.gz", 5)],
)
def test_real_sitemaps(name, count):
    assert len(list(read_urls((outside("sitemaps") / name).read_bytes()))) == count


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: gzip.compress(bytes(60_000_000), 1), "over 50 MiB"),
        (lambda: b"<urlset>" + b" " * 60_000_000, "over 50 MiB"),
        (lambda: b"<urlset>" + b"<a>" * 1000, "too deeply"),
        (lambda: gzip.compress(b"/a\n" * 100)[:-9], "cut short"),
        (lambda: "/a\n/b\n".encode("utf-16"), "UTF-16"),
        (lambda: b"/caf\xe9\n", "not UTF-8"),
        (lambda: b"PK\x03\x04", "workbook"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(make, cause):
    with pytest.raises(InvalidParameter, match=cause):
        list(read_urls(make()))


@pytest.mark.parametrize(
    ("text", "sites"),
    [
        ("a.test\n\nhttps://b.test/\nnot a site\n", ["a.test", "https://b.test/", "not a site"]),
        (
            "Clients 2026\nName;Mail;Website\nA Inc.;a@a.test;a.test\nB;;\nC;c@c.test;www.c.test\n",
            ["a.test", "", "www.c.test"],
        ),
        ("1,a.test\n2,b.test\n", ["a.test", "b.test"]),
        ("a.test,A\nb.test,B\n", ["a.test", "b.test"]),
        ("Domain,CTR\na.test,1.5\n", ["a.test"]),
    ],
)
def test_lists_of_sites(text, sites):
    assert read_sites(text.encode()) == sites


def test_groups_that_say_the_same_are_matched_once_and_each_crawler_gets_its_own_line(monkeypatch):
    robots = maycrawl.parse("".join(f"User-agent: {name}\nDisallow: /a\nDisallow: /b\n" for name in "xyz"))
    matched, allows = [], Document.allows
    monkeypatch.setattr(Document, "allows", lambda *given: matched.append(given) or allows(*given))
    checker = maycrawl.UrlChecker(robots, ["x", "y", "z"])
    assert ([one.rule.line for one in checker.check(["/b"])], len(matched)) == ([3, 6, 9], 1)
    assert [tally.blocks[0].rule.line for tally in checker.summary()] == [3, 6, 9]


def test_many_urls_get_the_verdicts_of_one():
    rng, names, paths = (
        random.Random(12),
        ["*", "GPTBot", "Googlebot", "Applebot", "YandexBot"],
        plain.all_paths(2),
    )
    for _ in range(60):
        old, new = (
            maycrawl.parse(
                "".join(plain.group(rng.sample(names, 2), plain.random_rules(rng)) for _ in range(3))
            )
            for _ in range(2)
        )
        checker = maycrawl.UrlChecker(old, names)
        for url, name, allowed, rule in checker.check(paths):
            assert (allowed, rule) == (old.allowed(url, name), old.check(url, name).rule)
        for tally in checker.summary():
            assert {sum(not old.allowed(url, name) for url in paths) for name in tally.user_agents} == {
                tally.blocked
            }
        changes = maycrawl.impact(old, new, paths).changes
        assert {
            (url, name, one.allowed)
            for one in changes
            for url in one.urls
            for name in names
            if name in one.user_agents
        } == {
            (url, name, new.allowed(url, name))
            for url in paths
            for name in names
            if old.allowed(url, name) != new.allowed(url, name)
        }

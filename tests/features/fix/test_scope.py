"""Blocks that hold only on some paths."""

import itertools
import json
import random

import pytest

import maycrawl
from tests.support.blocks import working
from tests.support.data import WORDPRESS, real_files
from tests.support.doubts import CLOSED

PATHS = ["/" + "".join(letters) for size in range(5) for letters in itertools.product("ab/.", repeat=size)]


def group_of(text, name):
    [group] = [one for one in maycrawl.parse(text).groups if name in one.user_agents]
    return [str(rule) for rule in group.rules]


def test_a_new_group_keeps_the_rules_that_bound_the_crawler():
    fixed = maycrawl.fix(WORDPRESS + "Crawl-delay: 4\n", "GPTBot", paths="https://example.com/premium/")
    assert group_of(fixed.data, "GPTBot") == [
        "Disallow: /wp-admin/",
        "Allow: /wp-admin/admin-ajax.php",
        "Disallow: /premium/",
    ]
    assert maycrawl.parse(fixed.data).crawl_delay("GPTBot") == 4


def test_an_own_group_moves_to_the_block_and_loses_an_allow_inside_the_path():
    old = "User-agent: GPTBot\nDisallow: /a # why\nAllow: /shop/sale\nDisallow: /b\n"
    new = maycrawl.fix(old, "GPTBot", paths="/shop/").data
    assert group_of(new, "GPTBot") == ["Disallow: /a", "Disallow: /b", "Disallow: /shop/"]


def test_an_exception_opens_nothing_that_was_closed():
    new = maycrawl.parse(
        maycrawl.fix("User-agent: *\nDisallow: /*?\n", "ai-training", except_paths="/sponsored/").data
    )
    assert [new.allowed(path, "GPTBot") for path in ("/", "/sponsored/a", "/sponsored/a?b")] == [
        False,
        True,
        False,
    ]


@pytest.mark.parametrize("name", ["GPTBot", "Googlebot", "YandexBot"])
def test_random_blocks_close_their_paths_and_no_other(name):
    rng, done = random.Random(name), 0

    def patterns(most):
        return [
            "/" + "".join(rng.choices("aab/.*", k=rng.randrange(1, 4))) + rng.choice(["", "", "$"])
            for _ in range(rng.randrange(most))
        ]

    def matches(theirs, path):
        return not covering[theirs].allowed(path, "any-name")

    for _ in range(60):
        rules = "".join(f"{rng.choice(['Allow', 'Disallow'])}: {one}\n" for one in patterns(5))
        old = maycrawl.parse(f"User-agent: {rng.choice(['*', name])}\n{rules}")
        paths, spared = tuple(patterns(3) or ["/"]), tuple(patterns(3))
        covering = {
            one: maycrawl.parse("User-agent: *\n" + "".join(f"Disallow: {p}\n" for p in one))
            for one in (paths, spared)
        }
        try:
            fixed = maycrawl.fix(old, name, paths=paths, except_paths=spared)
        except (maycrawl.FixRefused, maycrawl.InvalidParameter):
            continue
        new, done = maycrawl.parse(fixed.data), done + 1
        for path in PATHS:
            is_closed = matches(paths, path) and not matches(spared, path)
            assert new.allowed(path, name) == (old.allowed(path, name) and not is_closed), (
                rules,
                paths,
                spared,
                path,
            )
            assert new.allowed(path, "CCBot") == old.allowed(path, "CCBot")
        assert maycrawl.fix(new, name, paths=paths, except_paths=spared).data == fixed.data
    assert done >= 40


def test_real_files_take_a_path_and_an_exception():
    files = [data for data in list(real_files().values())[::8] if not maycrawl.parse(data).doubts]
    refused = 0
    for data in files:
        try:
            fixed = maycrawl.fix(data, "ai-training", paths="/premium/", except_paths="/premium/free/")
        except maycrawl.FixRefused:  # Its wildcard Allow lines cross its wildcard Disallow lines.
            refused += 1
            continue
        old, new = maycrawl.parse(data), maycrawl.parse(fixed.data)
        assert not new.allowed("/premium/a", "GPTBot")
        assert all(
            new.allowed(path, "GPTBot") == old.allowed(path, "GPTBot") for path in ("/", "/premium/free/a")
        )
    assert (len(files) > 40, refused <= 2) == (True, True)


@pytest.mark.parametrize(
    ("wish", "cause"),
    [
        ({"block": "seo", "paths": "premium"}, "starts with a slash"),
        ({"block": "seo", "paths": "/a\nAllow: /"}, "one path"),
        ({"block": "seo", "paths": "/a/, /b/"}, "one path"),
        ({"block": "seo", "paths": "/a/b", "except_paths": "/a/"}, "covers all of /a/b"),
        ({"allow": "seo", "paths": "/a"}, "nobody is to be blocked"),
        ({"sitemap": "/sitemap.xml"}, "whole URL"),
        ({"sitemap": "https://a.test/\nDisallow: /"}, "whole URL"),
    ],
)
def test_a_bad_wish_names_its_cause(wish, cause):
    with pytest.raises(maycrawl.InvalidParameter, match=cause):
        maycrawl.fix(WORDPRESS, **wish)


@pytest.mark.parametrize(
    "path", ["/(a|b)/", "/a/.*", "/a\\", "/{a,b}/", "/a/ (paid)", "/a\u200b/", "/a/|/b/"]
)
def test_a_path_in_another_syntax_is_refused(path):
    with pytest.raises(maycrawl.InvalidParameter, match="In paths: "):
        maycrawl.fix(CLOSED, "GPTBot", paths=path)


def test_an_exception_outside_every_path_is_told():
    def told(exception):
        fixed = maycrawl.fix(CLOSED, "GPTBot", paths="/premium/", except_paths=exception)
        return [note for note in fixed.notes if "changes nothing" in note]

    assert told("/free/") == [
        "The exception /free/ changes nothing, because it lies outside the closed paths."
    ]
    assert not told("/premium/free/") + told("/*.pdf$")


def test_the_route_takes_paths_and_sitemaps(api, cli):
    query = {"block": "GPTBot", "path": "/a/", "except": "/a/b", "sitemap": "https://a.test/m.xml"}
    expected = cli("fix robots.txt --block GPTBot --path /a/ --except /a/b --sitemap https://a.test/m.xml")[1]
    assert api.post("/v1/fix", WORDPRESS, **query).json["text"] == expected
    assert working(expected).endswith("Disallow: /a/\nAllow: /a/b\nSitemap: https://a.test/m.xml\n")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("premium", "/premium/"), ("a/b", "/a/b"), ("example.com/a/", "/a/"), ("terms.pdf", "/terms.pdf")],
)
def test_a_faulty_path_comes_with_its_field_and_a_reason_that_names_none(api, typed, meant):
    policy = {"section": [{"block": ["seo"], "paths": [path]} for path in ("/z/", typed)]}
    problem = api.post("/v1/fix", json.dumps({"robots": "", "policy": policy})).json
    reason = f"A path starts with a slash. Try {meant}."
    assert (problem["field"], problem["section"], problem["reason"]) == ("paths", 2, reason)
    assert problem["detail"] == f"In section 2, paths: {reason}"


def test_a_path_that_would_be_refused_too_is_not_suggested():
    with pytest.raises(maycrawl.InvalidParameter, match=r"starts with a slash.*Only . and a final"):
        maycrawl.fix("", "seo", paths="^/a/.*")

"""Many URLs against one file."""

import hashlib
import json
import random
from unittest.mock import ANY

import pytest

import maycrawl
from maycrawl._core.document import Access
from tests.support import hostile, plain
from tests.support.cli import rows
from tests.support.data import WORDPRESS
from tests.support.site import reply

SIGNALLED = "User-agent: *\nContent-Signal: ai-train=no\nDisallow: /private/\n"


def test_csv_has_a_row_for_each_url_and_crawler(cli):
    status, out, _ = cli("check robots.txt --urls - -a GPTBot -a seo --format csv", "/a\n/wp-admin/x\n")
    count = 1 + len(maycrawl.list_crawlers("seo").crawlers)
    assert (status, out.splitlines()[0], len(rows(out))) == (
        1,
        "url,user_agent,allowed,line,rule,state,ai-train,ai-input,search,doubts",
        2 * count,
    )
    assert (
        out.splitlines()[1 + count]
        == "/wp-admin/x,GPTBot,false,2,Disallow: /wp-admin/,ok,unstated,unstated,unstated,"
    )
    assert len(rows(cli("check robots.txt /a /wp-admin/ --only blocked --format csv")[1])) == 1


def test_a_long_result_is_summed_up_and_a_missing_list_leaves_no_half(cli):
    urls = "".join(f"/wp-admin/{n}\n/{n}\n" for n in range(600))
    heading, line = cli("check robots.txt --urls - -a GPTBot,CCBot", urls)[1].splitlines()
    assert (heading, line.split()[:3]) == ("600 of 1,200 blocked for GPTBot and CCBot", ["600", "line", "2:"])
    assert cli("check robots.txt --urls - --urls absent --format csv", urls)[:2] == (2, "")


def test_the_route_fetches_only_robots_txt(api, site):
    site.pages["/robots.txt"] = reply(WORDPRESS)
    body = {
        "url": "site.test",
        "urls": ["https://site.test/wp-admin/", "https://other.test/"],
        "user_agents": ["GPTBot"],
    }
    found = api.post("/v1/check", json.dumps(body)).json
    assert found["checks"] == [
        {
            "url": body["urls"][0],
            "user_agent": "GPTBot",
            "allowed": False,
            "line": 2,
            "rule": "Disallow: /wp-admin/",
            "state": "ok",
            "uses": dict.fromkeys(("ai-train", "ai-input", "search"), "unstated"),
            "crawl_delay": None,
            "statements": [],
            "licences": [],
            "digest": hashlib.sha256(WORDPRESS.encode()).hexdigest(),
            "fetched_at": ANY,
            "retry_at": None,
            "doubts": [],
        }
    ]
    assert (found["other_origin"], site.paths) == (["https://other.test/"], ["/robots.txt"])


def test_the_route_keeps_its_limits(api):
    def post(text, count):
        urls = [f"/wp-admin/{'a' * 200}{n}" for n in range(count)]
        return api.post("/v1/check", json.dumps({"robots": text, "urls": urls, "user_agents": ["search"]}))

    full = post(WORDPRESS, 1000)
    assert (len(full.body) <= 2_000_000, full.json["omitted"], full.json["summary"][0]["blocked"]) == (
        True,
        ["checks.details", "checks"],
        1000,
    )
    assert [post(WORDPRESS, 1001).status, post(hostile.wildcards(400_000).decode(), 1000).status] == [
        400,
        400,
    ]


def test_use_counts_with_a_source_too(cli):
    status, out, _ = cli("check - /a --use ai-train", SIGNALLED)
    assert (status, "ai-train is refused by Content-Signal on line 2" in out) == (1, True)
    assert (
        cli("check - /a --use ai-train --format csv", SIGNALLED)[1].splitlines()[1]
        == "/a,Googlebot,true,,,ok,refused,unstated,unstated,"
    )


def test_check(cli):
    status, out, _ = cli("check robots.txt /wp-admin/x / -a GPTBot")
    assert (status, out.splitlines()) == (
        1,
        [
            "blocked  /wp-admin/x  line 2: Disallow: /wp-admin/  (GPTBot; group *)",
            "allowed  /  no rule matches  (GPTBot; group *)",
        ],
    )
    assert cli("check -", WORDPRESS)[0] == 0


@pytest.mark.parametrize(
    "text", ["/a\n/wp-admin/\n", '\ufeff# list\r\n\r\n /a \r\n"/wp-admin/"', "/a\r/wp-admin/\r"]
)
def test_a_list_of_urls_as_people_save_it(cli, text):
    status, out, _ = cli("check robots.txt --urls - --json", text)
    assert (status, [check["url"] for check in json.loads(out)["checks"]]) == (1, ["/a", "/wp-admin/"])


def test_a_pages_address_tests_that_page(cli, site):
    site.pages["/robots.txt"] = reply(WORDPRESS)
    status, out, _ = cli(f"check {site.url}/wp-admin/x --allow-private")
    assert (status, f"blocked  {site.url}/wp-admin/x" in out) == (1, True)
    assert json.loads(cli(f"audit {site.url}/wp-admin/x --allow-private --json")[1])["path"] == "/wp-admin/x"


def test_each_typed_url_on_another_origin_is_a_doubt(cli, site):
    report = json.loads(cli(f"check {site.url} /a https://b.test/ https://c.test/ --json --allow-private")[1])
    assert [one["code"] for one in report["doubts"]] == ["check-on-other-origin"] * 2


def test_groups_that_say_the_same_are_matched_once_and_each_crawler_gets_its_own_line(monkeypatch):
    robots = maycrawl.parse("".join(f"User-agent: {name}\nDisallow: /a\nDisallow: /b\n" for name in "xyz"))
    matched, allows = [], Access.allows
    monkeypatch.setattr(Access, "allows", lambda *given: matched.append(given[1]) or allows(*given))
    check = maycrawl.check(robots, "/b", ["x", "y", "z"])
    assert ([one.rule.line for one in check], matched.count("/b")) == ([3, 6, 9], 1)
    assert [tally.blocks[0].rule.line for tally in check.summary] == [3, 6, 9]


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
        check = maycrawl.check(old, paths, names)
        for url, name, allowed, _, rule, *_ in check:
            assert (allowed, rule) == (old.allowed(url, name), old.check(url, name).rule)
        for tally in check.summary:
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

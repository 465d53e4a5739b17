"""What holds for every result, whatever job made it."""

import json
import pickle
import re
from datetime import UTC, datetime

import pytest

import maycrawl
from maycrawl import Status
from tests.support.data import WORDPRESS
from tests.support.doubts import CLOSED, served
from tests.support.site import reply


def test_python_does_what_the_command_does_and_every_result_can_be_pickled(site, tmp_path):
    site.pages |= {"/robots.txt": reply(WORDPRESS.replace("https://example.com", site.url))}
    site.pages["/wp-sitemap.xml"] = reply(f"{site.url}/a\n{site.url}/wp-admin/b\n")
    robots = maycrawl.fetch(site.url, allow_private=True)
    results = {
        Status.GOOD: [
            robots,
            maycrawl.lint(robots),
            maycrawl.lint_sources(site.url, allow_private=True),
            maycrawl.fix(robots, "ai-training"),
            maycrawl.watch(site.url, tmp_path, allow_private=True),
            maycrawl.watch_history(site.url, tmp_path),
        ],
        Status.FOUND: [
            robots.check("/wp-admin/", "GPTBot"),
            maycrawl.check(robots, maycrawl.sitemap_urls(robots, allow_private=True), "search"),
            maycrawl.audit(robots, expect="ai-training=blocked"),
            maycrawl.audit_sites([site.url, "no site"], expect="seo=blocked", allow_private=True),
            maycrawl.diff("", robots, urls=["/wp-admin/"]),
            maycrawl.impact("", robots, ["/wp-admin/"]),
        ],
    }
    for status, theirs in results.items():
        for result in theirs:
            copy = pickle.loads(pickle.dumps(result))
            assert (result.status, copy.status, copy.doubts) == (status, status, result.doubts)
            one, other = (
                re.sub(r'"generated_at": "[^"]*"', "", json.dumps(maycrawl.to_json(it)))
                for it in (result, copy)
            )
            assert (one, '"doubts"' in one) == (other, True)


SIGNALLED = "User-agent: *\nContent-Signal: ai-train=no, search=yes\nDisallow: /admin/\n"
WEB_PAGE = "<!doctype html><html></html>"


@pytest.mark.parametrize(("path", "allowed"), [("/a", True), ("/admin/x", False)])
def test_a_verdict_is_false_where_it_blocks(path, allowed):
    text = f"{CLOSED}User-agent: Own\nDisallow: /admin/\n"
    audit, [change, *_] = maycrawl.audit(text, path), maycrawl.diff("", CLOSED).changes
    rows = [row for row in audit.crawlers if row.crawler.token == "GPTBot"]
    verdicts = [maycrawl.parse(text).check(path, "GPTBot"), *maycrawl.check(text, path), *rows, *audit.named]
    assert list(map(bool, verdicts)) == [allowed] * 4
    assert (bool(change.before), bool(change.after)) == (True, False)


def test_a_refusal_is_false_and_is_still_its_word():
    [row] = pickle.loads(pickle.dumps(maycrawl.check(SIGNALLED, "/a")))
    words = {"ai-train": "refused", "ai-input": "unstated", "search": "permitted"}
    assert [bool(row.uses[use]) for use in words] == [False, True, True]
    assert row.uses == json.loads(json.dumps(row.uses)) == maycrawl.to_json(row)["uses"] == words
    assert (f"{row.uses['ai-train']}", repr(row.uses)) == ("refused", repr(words))


def test_a_gate_is_true_only_for_a_sure_all_clear():
    down = served("", "unreachable", 503)
    passing = [
        maycrawl.check(SIGNALLED, "/a", use="search"),
        maycrawl.audit(CLOSED, expect="search=let-in"),
        maycrawl.check_live(served(CLOSED), CLOSED),
    ]
    failing = [
        maycrawl.check(CLOSED, ["/a", "/admin/"]),
        maycrawl.check(SIGNALLED, "/a", use="ai-train"),
        maycrawl.check(WEB_PAGE, "/a"),
        maycrawl.check(CLOSED, []),
        maycrawl.audit(CLOSED, expect="ai-training=blocked"),
        maycrawl.audit(WEB_PAGE, expect="search=let-in"),
        maycrawl.check_live(served(CLOSED), SIGNALLED),
        maycrawl.check_live(down, CLOSED),
    ]
    assert (list(map(bool, passing)), list(map(bool, failing))) == ([True] * 3, [False] * 8)


def test_a_list_of_findings_is_empty_only_where_all_was_read():
    refused = served("", "forbidden", 403)
    assert not maycrawl.lint(CLOSED)
    assert maycrawl.lint(CLOSED) == ()
    unread = maycrawl.lint(refused, min_severity="error")
    assert (len(unread), bool(unread), unread == (), unread != ()) == (0, True, False, True)
    assert not maycrawl.diff(CLOSED, f"# A remark\n{CLOSED}")
    assert not maycrawl.impact("", CLOSED, "/a")
    assert maycrawl.diff(CLOSED, SIGNALLED)
    assert maycrawl.impact("", CLOSED, "/admin/")
    pages = maycrawl.diff(WEB_PAGE, WEB_PAGE + "Other")
    assert maycrawl.to_json(pages)["effect"] == "No crawler's access changes in what could be read."
    assert (bool(pages), pages.equivalent, "Equivalent" in maycrawl.to_text(pages)) == (True, False, False)


def test_what_was_not_found_is_false():
    missing = maycrawl.Fetched("https://a.test/llms.txt", "missing", datetime.now(UTC), 404)
    audit = maycrawl.audit(CLOSED, llms=missing)
    assert (bool(audit.llms), maycrawl.to_json(audit)["llms"]["state"]) == (False, "missing")
    assert (bool(maycrawl.list_crawlers("no such")), bool(maycrawl.list_crawlers("seo"))) == (False, True)


def test_a_result_that_could_mean_either_refuses_to_be_true_or_false(file, tmp_path):
    watched = maycrawl.watch("a.test", tmp_path / "state", fetch=lambda _: served(CLOSED))
    for result in (
        batch := maycrawl.lint_sources(str(file.parent / "absent.txt")),
        *batch,
        *watched,
        maycrawl.LogReader(CLOSED).report(),
    ):
        with pytest.raises(maycrawl.InvalidParameter, match="Test its status"):
            bool(result)

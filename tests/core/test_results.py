"""What holds for every result, whatever job made it."""

import json
import pickle
import re

import maycrawl
from maycrawl import Status
from tests.support.data import WORDPRESS
from tests.support.doubts import CLOSED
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


def test_a_check_counts_as_allowed_does():
    def fetch(origin):
        return maycrawl.Fetched(f"{origin}/robots.txt", "ok", None, body=CLOSED.encode())

    for url, allowed in (("https://a.test/a", True), ("https://a.test/admin/x", False)):
        assert bool(maycrawl.check(CLOSED, url)) is bool(maycrawl.check_sites(url, fetch=fetch)) is allowed

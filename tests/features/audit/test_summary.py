"""What is said in a few words is as true as the verdicts."""

from datetime import UTC, datetime

import maycrawl
from maycrawl._jobs.diff.text import to_text
from tests.support.data import SEARCHERS, TRAINERS, WORDPRESS


def test_a_site_closed_but_for_one_file_is_not_let_in():
    audit = maycrawl.audit("User-agent: *\nDisallow: /\nAllow: /ads.txt\n")
    summary = audit.summary["ai-training"]
    assert (summary.headline, summary.counts["mostly-closed"]) == (
        f"All {len(TRAINERS)} closed except /ads.txt",
        len(TRAINERS),
    )
    assert (audit.crawlers[0].access, audit.crawlers[0].stance) == ("partial", "mostly-closed")
    assert maycrawl.audit(WORDPRESS).crawlers[0].stance == "mostly-open"


def test_a_web_page_is_never_summed_up_as_a_policy():
    summary = maycrawl.audit("<!doctype html><html><body>Hello</body></html>").summary["search"]
    assert (summary.is_policy, summary.headline) == (False, "No policy: a web page")


def test_other_names_in_the_file_have_their_verdict():
    [named] = maycrawl.audit("User-agent: Bytespider\nUser-agent: GPTBot\nDisallow: /\n").named
    assert (named.token, named.allowed, named.stance, named.reported_purpose) == (
        "Bytespider",
        False,
        "blocked",
        "ai-training",
    )


def test_preferences_for_other_paths_are_listed_with_their_scope():
    stated = maycrawl.audit("User-agent: *\nContent-Signal: /blog/ ai-train=no\nAllow: /\n").preferences
    assert (stated.statements, [(one.use, one.scope) for one in stated.elsewhere]) == (
        (),
        [("ai-training", "/blog/")],
    )


def test_changes_with_one_cause_are_one_entry():
    old = "User-agent: *\n" + "".join(f"Disallow: /{n}/\nAllow: /{n}/*.css\n" for n in range(16))
    [affected] = maycrawl.fix(old, block="ai-training").summary
    assert (affected.who, [one.text for one in affected.effects]) == (
        (f"AI training: all {len(TRAINERS)}",),
        ["The whole site is now blocked for them."],
    )


def test_a_diff_never_hides_googlebot():
    assert f"Search: all {len(SEARCHERS)}, with Googlebot and bingbot" in to_text(
        maycrawl.diff("", "User-agent: *\nDisallow: /\n")
    )


def test_a_diff_tells_of_a_missing_side_and_of_settings():
    missing = maycrawl.parse(maycrawl.Fetched("https://a.test/robots.txt", "missing", datetime.now(UTC), 404))
    text = to_text(maycrawl.diff(missing, "Host: a.test\nClean-param: ref\n"))
    assert "The old file, https://a.test/robots.txt, is missing." in text
    assert '"Host: a.test" (the preferred host' in text
    assert '"Clean-param: ref" (query parameters' in text

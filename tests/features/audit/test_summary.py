"""What an audit says in a few words is as true as its verdicts."""

import maycrawl
from tests.support.data import TRAINERS, WORDPRESS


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

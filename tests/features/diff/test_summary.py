"""What a diff says in a few words is as true as its changes."""

from datetime import UTC, datetime

import pytest

import maycrawl
from maycrawl._catalog import unconfirmed
from maycrawl._jobs.diff.text import to_text
from tests.support.data import SEARCHERS, TRAINERS, WORDPRESS

SHUT = "User-agent: *\nDisallow: /\n"


def test_a_fix_gives_its_effect_before_any_names(cli, api):
    effect = (
        f"This blocks the whole site for all {len(TRAINERS)} AI training crawlers and "
        f"{len(unconfirmed('ai-training'))} more that third parties report. "
        "Googlebot and the other search crawlers keep the access that they had."
    )
    assert cli("fix robots.txt --block ai-training")[2].startswith(effect)
    assert api.post("/v1/fix", WORDPRESS, block="ai-training").json["effect"].startswith(effect)


def test_an_exception_to_a_block_is_one_that_stays_in():
    old = "User-agent: CCBot\nDisallow: /\n\nUser-agent: Foo\nAllow: /\n\n"
    effect = maycrawl.to_json(maycrawl.diff(old, old + SHUT))["effect"]
    skip_star = sum(not one.obeys_wildcard_group for one in maycrawl.crawlers())
    assert effect.startswith("This blocks the whole site for Googlebot and every other crawler except ")
    assert effect.endswith(f" and {skip_star + 1 - 3} more.")


def test_a_rule_that_still_stands_is_neither_gone_nor_new():
    rest = "Disallow: /a\n\nUser-agent: GPTBot\nDisallow: /b\n"
    both, one = "User-agent: GPTBot\nUser-agent: CCBot\n" + rest, "User-agent: CCBot\n" + rest

    def causes(old, new):
        return [effect.cause for affected in maycrawl.diff(old, new).summary for effect in affected.effects]

    assert causes(both, one) == ['they have left the group with "Disallow: /a" on line 3 of the old file']
    assert causes(one, both) == ['they have joined the group with "Disallow: /a" on line 3']
    assert '"Disallow: /a" on line 3 of the old file is gone' in causes(both, both.replace("/a", "/c"))


def test_changes_with_one_cause_are_one_entry():
    old = "User-agent: *\n" + "".join(f"Disallow: /{n}/\nAllow: /{n}/*.css\n" for n in range(16))
    [affected] = maycrawl.fix(old, block="ai-training", include_unconfirmed=False).summary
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


def test_one_for_whom_a_part_was_closed_already_is_no_exception():
    old = "User-agent: Googlebot\nDisallow: /a/\n\nUser-agent: Foo\nAllow: /\n\nUser-agent: *\n"
    effect = maycrawl.diff(f"{old}Disallow:\n", f"{old}Disallow: /a/\n").effect
    assert ("except" in effect, "Googlebot" in effect.partition("except")[2]) == (True, False)


def test_crawlers_that_gain_most_of_the_site_are_told_apart_from_those_that_gain_a_part():
    own = "User-agent: GPTBot\nDisallow: /\n\nUser-agent: CCBot\nDisallow: /paid/\nDisallow: /wp-admin/\n\n"
    assert maycrawl.diff(own + WORDPRESS, WORDPRESS).effect.startswith(
        "This opens most of the site to GPTBot. This opens part of the site, such as /paid/, to CCBot."
    )


@pytest.mark.parametrize(
    ("added", "deed"),
    [
        ("Sitemap: https://a.test/s.xml", "adds the sitemap https://a.test/s.xml"),
        ("Crawl-delay: 5", "sets the crawl delay to 5 s"),
        ("Content-Signal: ai-train=no", 'adds "Content-Signal: ai-train=no"'),
        ("User-agent: __usage_ai-training\nAllow: /a", "adds consent to AI training on /a"),
        (
            "User-agent: __usage_ai-training\nDisallow: /",
            "tells all AI companies that you object to training",
        ),
    ],
)
def test_a_setting_is_told_by_what_it_is(added, deed):
    assert (
        maycrawl.diff(SHUT, f"{SHUT}{added}\n").effect == f"No crawler's access changes. The change {deed}."
    )


def test_no_crawler_is_named_under_a_path_that_did_not_change_for_it():
    own = "User-agent: GPTBot\nDisallow: /a/\nDisallow: /c\nUser-agent: CCBot\nDisallow: /b/\nDisallow: /c\n"
    general = "User-agent: *\nDisallow: /c\n"
    found = maycrawl.diff(own + general, general)
    assert {one.user_agents: one.effects[0].paths for one in found.summary} == {
        ("GPTBot",): ("/a/",),
        ("CCBot",): ("/b/",),
    }
    assert ("such as /a/, to GPTBot." in found.effect, "such as /b/, to CCBot." in found.effect) == (
        True,
        True,
    )


def test_googlebot_is_not_named_where_its_access_stays():
    own = "User-agent: Googlebot\nDisallow: /a/\n" + "".join(
        f"User-agent: A{n}\nAllow: /\n" for n in range(4)
    )
    effect = maycrawl.diff(own, f"{own}User-agent: *\nDisallow: /a/\n").effect
    assert effect.startswith("This closes part of the site, such as /a/, to every crawler except")


def test_an_allow_that_reaches_what_the_general_group_closes_says_so():
    shut = f"User-agent: GPTBot\nDisallow: /\n\n{WORDPRESS}"
    assert "includes" not in maycrawl.fix(shut, allow="GPTBot").effect
    effect = maycrawl.fix(f"User-agent: Googlebot\nDisallow: /a\n{shut}", allow="GPTBot").effect
    assert "That includes /wp-admin/, which the * group closes." in effect

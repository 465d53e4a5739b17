import random
import re

import pytest

import maycrawl
from maycrawl._core.agents import identify
from maycrawl._core.document import Document
from maycrawl._proof import reasoning
from maycrawl._proof.changes import policy_pairs
from tests.support import plain
from tests.support.data import WORDPRESS, real_files


def edited(rng, rules):
    rules = [rule for rule in rules if rng.random() < 0.8] + plain.random_rules(
        rng, most=1, longest=2, index_pages=True
    )
    return rng.sample(rules, len(rules))


@pytest.mark.parametrize("dialect", ["rfc9309", "google"])
def test_no_missed_change_and_no_false_one(dialect):
    rng = random.Random(5)
    outcomes = []
    for _ in range(300):
        old = plain.random_rules(rng, longest=2, index_pages=True)
        new = edited(rng, old)
        has_index = any("index" in pattern for _, pattern in old + new)
        paths = plain.all_paths(5, index_pages=has_index)
        verdicts = {(plain.allowed(old, path, dialect), plain.allowed(new, path, dialect)) for path in paths}
        result = maycrawl.diff(plain.group(["*"], old), plain.group(["*"], new), dialect)
        found = {(change.before.allowed, change.after.allowed) for change in result.changes}
        assert result.complete
        assert found == {(was, now) for was, now in verdicts if was != now}, (old, new)
        assert result.equivalent == (not found)
        for change in result.changes:
            for rules, outcome in ((old, change.before), (new, change.after)):
                assert outcome.allowed == plain.allowed(rules, change.path, dialect)
                assert (outcome.rule and outcome.rule.line - 2) == plain.winner(rules, change.path, dialect)
        outcomes.append(result.equivalent)
    assert 50 < sum(outcomes) < 250


def test_one_added_rule():
    result = maycrawl.diff(WORDPRESS, WORDPRESS + "Disallow: /products/\n")
    assert [
        (change.dialect, change.path, change.before.rule, change.after.rule.line) for change in result.changes
    ] == [
        ("rfc9309", "/products/", None, 6),
        ("google", "/products/", None, 6),
        ("yandex", "/products/", None, 6),
    ]
    everyone = {name for change in result.changes for name in change.user_agents}
    assert {"*", "GPTBot", "Googlebot"} <= everyone
    assert "AdsBot-Google" not in everyone


def test_order_comments_and_redundant_rules_change_nothing():
    new = "# new\r\nuser-agent: *\r\nAllow: /wp-admin/admin-ajax.php\r\n"
    new += "Disallow: /wp-admin/*\r\nDisallow: /wp-admin/x\r\nAllow: /\r\n"
    assert maycrawl.diff(WORDPRESS.replace("Sitemap", "#"), new).equivalent


def test_a_change_that_only_two_rules_together_show():
    old = "User-agent: a\nDisallow: /shop/\n"
    [change] = maycrawl.diff(old, old + "Allow: /*.pdf$\n").changes
    assert (change.user_agents, change.path) == (("a",), "/shop/.pdf")


def test_a_new_group_changes_those_who_fall_back_on_it():
    result = maycrawl.diff(WORDPRESS, WORDPRESS + "User-agent: Googlebot\nDisallow:\n")
    assert {"Applebot", "Googlebot-Image"} <= {
        name for change in result.changes for name in change.user_agents
    }


def test_other_changes_are_listed_apart():
    new = "User-agent: *\nCrawl-delay: 3\nContent-Signal: ai-train=no\nDisallow:\nSitemap: https://e.com/b\n"
    result = maycrawl.diff(
        "Sitemap: https://e.com/a\n", new + "User-agent: __usage_ai-training\nDisallow: /\n"
    )
    assert result.equivalent
    assert [(other.kind, other.before, other.after) for other in result.other_changes] == [
        ("sitemap", "https://e.com/a", None),
        ("sitemap", None, "https://e.com/b"),
        ("crawl-delay", None, "3"),
        ("preference", None, "Content-Signal: ai-train=no"),
        ("preference", None, "Disallow: /"),
    ]


def test_an_unfinished_search_never_claims_equivalence(monkeypatch):
    monkeypatch.setattr(reasoning, "WORK_BUDGET", 10)
    result = maycrawl.diff(WORDPRESS, re.sub("wp-admin/\n", "wp-admin/*\n", WORDPRESS))
    assert (result.equivalent, result.complete) == (False, False)


def test_only_those_whose_rules_were_edited_are_compared():
    """Without GPTBot, the first and last groups name the same crawlers."""
    old = (
        "User-agent: CCBot\nUser-agent: GPTBot\nDisallow: /a\n"
        "User-agent: CCBot\nUser-agent: ClaudeBot\nDisallow: /b\n"
        "User-agent: CCBot\nDisallow: /c\n"
    )
    documents = [Document(text.encode()) for text in (old, old.replace("User-agent: GPTBot\n", ""))]
    agents = map(identify, ("CCBot", "ClaudeBot", "GPTBot"))
    assert list(policy_pairs(*documents, agents, reasoning.Reasoner(*documents)).values()) == [["GPTBot"]]


def test_allow_first_is_no_dialect_for_a_diff():
    with pytest.raises(maycrawl.InvalidParameter, match="real dialect"):
        maycrawl.diff("", "", "allow-first")


def test_deleting_a_rule_gives_a_complete_diff():
    rng = random.Random(7)
    compared = 0
    for name, data in real_files().items():
        old = maycrawl.parse(data)
        if rules := [rule for group in old.groups for rule in group.rules]:
            lines = data.splitlines(keepends=True)
            del lines[rng.choice(rules).line - 1]
            new = maycrawl.parse(b"".join(lines))
            result = maycrawl.diff(old, new)
            assert result.complete, name
            for change in result.changes:
                verdicts = [robots.allowed(change.path, change.user_agents[0]) for robots in (old, new)]
                assert verdicts == [change.before.allowed, not change.before.allowed], name
            compared += 1
    assert compared > 370

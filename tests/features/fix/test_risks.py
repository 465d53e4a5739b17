"""Repairs that could cost a site its search traffic or its opt-out while they look harmless."""

import pytest

import maycrawl
from tests.support.doubts import CLOSED

STAR = "User-agent: *\n"


@pytest.mark.parametrize(("rule", "lost"), [(".js", "scripts or styles"), ("/*/ /tmp", "pages in folders")])
def test_a_repair_that_would_hurt_search_has_a_risk_and_is_held_back(rule, lost):
    text = f"{STAR}Disallow: {rule}\n"
    assert maycrawl.parse(text).warnings[0].edit.risk == f"This edit would close {lost} to Googlebot."
    assert maycrawl.fix(text, repair="all").text == text


def test_a_rule_for_one_of_two_hosts_is_not_made_a_path():
    text = f"{STAR}Disallow: https://staging.other.test/p\nDisallow: www.site.test\n"
    assert maycrawl.fix(text, repair="all").text == text


def test_a_stray_rule_is_not_hidden_in_a_group_that_closes_everything():
    text = "Disallow: /products/\nUser-agent: GPTBot\nDisallow: /\n"
    assert maycrawl.fix(text, repair="safe").text == text
    assert maycrawl.fix(text, repair="all").text == STAR + text


def test_parting_joined_groups_keeps_the_general_rules():
    joined = f"{CLOSED}\nUser-agent: Googlebot\nCrawl-delay: 5\n\nUser-agent: BadBot\nDisallow: /\n"
    robots = maycrawl.parse(maycrawl.fix(joined, repair="all").data)
    assert [robots.allowed(path, "Googlebot") for path in ("/", "/admin/x")] == [True, False]
    assert not robots.allowed("/", "BadBot")

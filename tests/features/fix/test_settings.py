"""A fix keeps delays and preferences as it keeps access."""

import random

import pytest

import maycrawl
from maycrawl._catalog import unconfirmed
from tests.support import plain
from tests.support.cases import exhaustive
from tests.support.data import real_files


def settings(data, name):
    """The delay and the signals of the groups that a crawler reads."""
    robots = maycrawl.parse(data)
    group = (robots.check("/", name).group or "").lower()
    return robots.crawl_delay(name), plain.signals(robots.data.decode("latin-1"), group)


def test_blocking_a_name_leaves_its_groups_settings_with_the_others():
    old = "User-agent: *\nDisallow: /a\nUser-agent: GPTBot\nCrawl-delay: 60\nContent-Signal: ai-train=yes\n"
    old += "User-agent: bingbot\nDisallow: /b\n"
    new = maycrawl.fix(old, block="GPTBot").data
    assert [settings(new, name) for name in ("*", "bingbot")] == [(None, set()), (60, {"ai-train=yes"})]
    assert not maycrawl.parse(new).allowed("/", "GPTBot")


def test_a_crawler_that_is_let_in_keeps_its_own():
    new = maycrawl.fix(
        "User-agent: ClaudeBot\nCrawl-delay: 10\nContent-Signal: ai-train=no, search=no\nDisallow: /\n",
        allow="ClaudeBot",
    ).data
    assert (settings(new, "ClaudeBot"), maycrawl.parse(new).allowed("/", "ClaudeBot")) == (
        (10, {"search=no"}),
        True,
    )


def test_search_can_be_let_into_a_site_that_shuts_out_googlebot():
    new = maycrawl.parse(maycrawl.fix("User-agent: *\nDisallow: /\n", allow="search").data)
    assert [new.allowed("/", name) for name in ("Googlebot", "bingbot", "GPTBot")] == [True, True, False]


def test_notes_tell_what_a_block_costs_and_misses():
    first = maycrawl.fix("", block="ai-training")
    assert ("grounding" in " ".join(first.notes), "Bytespider" in " ".join(first.background)) == (True, True)
    assert maycrawl.fix(first.data, block="AhrefsBot").notes == ()


def test_a_signal_reaches_every_group_that_lets_a_crawler_in():
    old = (
        "User-agent: *\nDisallow: /a\nUser-agent: CCBot\nDisallow: /\nUser-agent: GPTBot\n"
        "Content-Signal: search=yes, ai-train=yes\nAllow: /\n"
    )
    new = maycrawl.fix(old, signal="ai-train=no").data
    assert [settings(new, name)[1] for name in ("*", "CCBot", "GPTBot")] == [
        {"ai-train=no"},
        set(),
        {"search=yes", "ai-train=no"},
    ]
    assert maycrawl.diff(old, new).equivalent


def test_random_fixes_move_no_setting():
    rng, names = random.Random(11), ["*", "GPTBot", "CCBot", "Googlebot", "Applebot", "bingbot"]
    lines = [f"User-agent: {name}" for name in names] + [
        "Disallow: /",
        "Disallow: /a",
        "Allow: /",
        "Allow: /a/b",
    ]
    lines += ["Crawl-delay: 5", "Crawl-delay: 9", "Content-Signal: ai-train=no", "Content-Signal: search=yes"]
    for _ in range(300):
        text = "\n".join([rng.choice(lines[:6]), *rng.choices(lines, k=9), ""])
        blocked, allowed = rng.sample(names[1:], 2)
        new = maycrawl.fix(text, block=blocked, allow=allowed).data
        for other in {*names} - {blocked, allowed}:
            assert settings(new, other) == settings(text, other), (text, blocked, allowed, other)
        (delay, signals), (new_delay, new_signals) = settings(text, allowed), settings(new, allowed)
        assert delay in (None, new_delay), (text, blocked, allowed)
        granted = {"ai-train=no"} if allowed in ("GPTBot", "CCBot") else set()
        assert signals - granted <= new_signals <= new_signals - granted, (text, blocked, allowed)


@pytest.mark.parametrize(
    ("wish", "purpose"),
    [("block", "ai-training"), *exhaustive(("allow", "ai-training"), ("allow", "search"))],
)
def test_on_real_files_no_other_crawler_is_touched(wish, purpose):
    asked = {crawler.token for crawler in maycrawl.crawlers() if crawler.purpose == purpose}
    asked |= {*unconfirmed(purpose), *(["Google-InspectionTool"] if purpose == "search" else [])}
    for name, data in real_files().items():
        if not maycrawl.audit(data).summary[purpose].is_policy:
            continue
        result = maycrawl.fix(data, **{wish: purpose})
        changed = {one.lower() for change in result.changes for one in change.user_agents}
        assert changed <= set(map(str.lower, asked)), name
        if result.data != data and (b"crawl-delay" in data.lower() or b"content-signal" in data.lower()):
            for other in {
                "*",
                "Googlebot",
                "bingbot",
                "GPTBot",
                "AhrefsBot",
                "Applebot-Extended",
                "OAI-SearchBot",
            } - asked:
                assert settings(result.data, other) == settings(data, other), (name, other)

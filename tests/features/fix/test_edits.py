import random
import re
from collections import Counter

import pytest

import maycrawl
from maycrawl import FixRefused, InvalidParameter
from maycrawl._base.octets import is_web_page
from maycrawl._catalog import unconfirmed
from maycrawl._policy import applying
from tests.support import plain
from tests.support.blocks import working
from tests.support.data import WORDPRESS, real_files

TRAINING = [crawler.token for crawler in maycrawl.crawlers() if crawler.purpose == "ai-training"]
STAR = "User-agent: *\nDisallow: /private/\n"
BLOCKED = "User-agent: GPTBot\nDisallow: /\n"


def access(data):
    return {row.crawler.token: row.access for row in maycrawl.audit(data).crawlers}


ASIDE = "# maycrawl set aside: "


@pytest.mark.parametrize(
    ("old", "before_the_block", "opening"),
    [
        (STAR, STAR, ""),
        (STAR + "\n", STAR + "\n", ""),
        ("User-agent: *\nDisallow: /\n", "User-agent: *\nDisallow: /\n", ""),
        (BLOCKED, BLOCKED, ""),
        ("User-agent: *\nCrawl-delay: 5\n", "User-agent: *\nCrawl-delay: 5\n", "Disallow:\n\n"),
        ("User-agent: gptbot\n", f"{ASIDE}User-agent: gptbot\n", ""),
        (
            "User-agent: GPTBot\n  Allow: /  # all\n",
            f"{ASIDE}User-agent: GPTBot\n{ASIDE}  Allow: /  # all\n",
            "",
        ),
        (
            "\ufeffUser-agent: GPTBot\n# why\nUser-agent: b\nAllow: /\n",
            f"\ufeff{ASIDE}User-agent: GPTBot\n# why\nUser-agent: b\nAllow: /\n",
            "",
        ),
        (
            "Useragent: Googlebot\nUser-agent: GPTBot\nDisallow: /a\n",
            "Useragent: Googlebot\nUser-agent: GPTBot\nDisallow: /a\n",
            "",
        ),
    ],
)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"], ids=["lf", "crlf", "cr"])
def test_the_edit_that_blocks(old, before_the_block, opening, end):
    start = f'{before_the_block}\n# BEGIN maycrawl 1\n# block = ["GPTBot"]\n{opening}{BLOCKED}# Written by'
    new = maycrawl.fix(old.replace("\n", end), block="GPTBot").text
    assert new.startswith(start.replace("\n", end))
    assert re.search(rf"{end}# END maycrawl [0-9a-f]{{8}}{end}\Z", new)


def test_bytes_that_are_not_utf8_are_kept():
    old = b"# caf\xe9\nUser-agent: *\nDisallow: /caf\xe9\n"
    new = maycrawl.fix(old, block=["GPTBot"], paths="/a").data
    assert (new.startswith(old), new.count(b"Disallow: /caf\xe9\n")) == (True, 2)


def test_blocking_training_adds_the_preference_and_allowing_it_takes_all_back():
    result = maycrawl.fix(WORDPRESS, block="ai-training")
    assert access(result.data) == access(WORDPRESS) | dict.fromkeys(TRAINING, "blocked")
    assert working(result.text).endswith("\nUser-agent: __usage_ai-training\nDisallow: /\n")
    changed = {name for change in result.changes for name in change.user_agents}
    assert changed == {*TRAINING, *unconfirmed("ai-training")}
    assert working(maycrawl.fix(result.data, allow="ai-training").text) == working(WORDPRESS)


def test_a_name_beats_a_purpose():
    levels = access(maycrawl.fix("", block="ai-training", allow="ccbot").data)
    assert (levels["CCBot"], levels["GPTBot"]) == ("open", "blocked")


def test_allow_copies_googlebots_rules_and_keeps_the_crawlers_delay():
    old = "User-agent: *\nCrawl-delay: 9\nDisallow: /\n\nUser-agent: Googlebot\nDisallow: /private/\n"
    new = "\nUser-agent: GPTBot\nDisallow: /private/\nCrawl-delay: 9\n"
    assert working(maycrawl.fix(old, allow="GPTBot").text) == working(old + new)


def test_allow_never_takes_access_away():
    already = STAR + "User-agent: GPTBot\nAllow: /\n"
    assert working(maycrawl.fix(already, allow="GPTBot").text) == already
    result = maycrawl.fix(STAR + BLOCKED + "Allow: /private/press\n", allow="GPTBot")
    assert working(result.text) == STAR + "User-agent: GPTBot\nDisallow: /private/\nAllow: /private/press\n"


def test_nothing_is_allowed_when_googlebot_is_shut_out():
    result = maycrawl.fix("User-agent: *\nDisallow: /\n", allow="GPTBot")
    assert (working(result.text), result.unmet) == ("User-agent: *\nDisallow: /\n", ("GPTBot",))
    assert "Googlebot is itself blocked" in result.notes[0]


def test_crawlers_that_fell_back_keep_their_old_rules():
    result = maycrawl.fix(STAR, block="Googlebot")
    assert access(result.data) == access(STAR) | {"Googlebot": "blocked"}
    assert any("Applebot" in note for note in result.background)


def test_notes_name_the_fetchers_that_may_ignore_the_block():
    [note] = [note for note in maycrawl.fix("", block="ai-user-fetch").notes if "may ignore" in note]
    assert "Perplexity-User" in note
    assert "Claude-User" not in note


@pytest.mark.parametrize(
    ("old", "block", "reason"),
    [
        ("<!doctype html><html>", "GPTBot", "web page"),
        (STAR.encode("utf-16"), "GPTBot", "UTF-16"),
        ("example.com\n", "GPTBot", "no robots.txt"),
        ("#" * 511_990 + "\n", "GPTBot", "over 500 KiB"),
        ("#\n" * 300_000, "GPTBot", "over 500 KiB"),
        (STAR, "Googlebot2", "would change for .*Googlebot"),
    ],
    ids=["html", "utf-16", "other", "grows", "too-large", "google-cuts-the-name"],
)
def test_refusals(old, block, reason):
    with pytest.raises(FixRefused, match=reason):
        maycrawl.fix(old, block=block)


@pytest.mark.parametrize(
    ("wish", "lines"),
    [
        ({"block": "GPTBot"}, BLOCKED + "Allow: /a"),
        ({"block": "GPTBot"}, "User-agent: *\n" + BLOCKED),
        ({"block": "GPTBot", "paths": "/a"}, "User-agent: GPTBot\nDisallow: /a"),
        ({"block": "*", "allow": "CCBot"}, "User-agent: *\nDisallow: /"),
        ({"allow": "CCBot"}, "User-agent: CCBot\nDisallow: /private/\nDisallow: /b"),
        ({"allow": "CCBot"}, "User-agent: CCBot\nAllow: /"),
        ({"allow": "CCBot"}, "User-agent: CCBot\nDisallow: /private/\nContent-Signal: ai-train=no"),
    ],
)
def test_a_wrong_edit_does_not_get_past_the_check(monkeypatch, wish, lines):
    def candidates(own, blank, plan):
        return [blank.edited({3, 4} if "allow" in wish else (), {}).with_paragraphs([lines.splitlines()])]

    monkeypatch.setattr(applying, "candidates", candidates)
    with pytest.raises(FixRefused, match="No safe edit"):
        maycrawl.fix(STAR + "User-agent: CCBot\nDisallow: /\n" * ("allow" in wish), **wish)


@pytest.mark.parametrize(
    "wish",
    [
        {},
        {"block": "search", "allow": "Search"},
        {"block": "a\nDisallow: /"},
        {"allow": "*"},
        {"block": "seo", "remove": True},
        {"policy": {"block": "seo"}},
        {"allow": "ai-serch"},
    ],
)
def test_bad_requests(wish):
    with pytest.raises(InvalidParameter):
        maycrawl.fix(STAR, **wish)


def test_random_fixes_do_what_was_asked_and_nothing_else():
    rng = random.Random(6)
    names = ["*", "GPTBot", "CCBot", "Googlebot", "Applebot", "bingbot", "msnbot"]
    paths = plain.all_paths(3)
    verified = 0
    for _ in range(250):
        groups = [
            plain.group(rng.sample(names, rng.randint(1, 3)), plain.random_rules(rng, 3, 2)) for _ in range(3)
        ]
        text = rng.choice(["", "\n"]).join(groups) + rng.choice(["", "", f"User-agent: {rng.choice(names)}"])
        blocked, allowed = rng.sample(names[1:], 2)
        try:
            result = maycrawl.fix(text, block=blocked, allow=allowed)
        except FixRefused:
            continue
        verified += 1
        old, new = maycrawl.parse(text), maycrawl.parse(result.data)
        is_reopened = allowed == "Googlebot" and not old.allowed("/z", allowed)
        assert not is_reopened or old.allowed("/", allowed) or new.allowed("/z", allowed), text
        for path in paths:
            assert not new.allowed(path, blocked), text
            if not is_reopened:
                assert new.allowed(path, allowed) == (
                    old.allowed(path, allowed) or old.allowed(path, "Googlebot")
                ), text
            for other in {*names, "Googlebot-News"} - {blocked, allowed}:
                assert new.allowed(path, other) == old.allowed(path, other), (text, other)
        assert maycrawl.fix(result.data, block=blocked, allow=allowed).data == result.data
    assert verified >= 235


def test_training_can_be_blocked_in_every_file_that_is_no_web_page():
    outcomes = Counter()
    for name, data in real_files().items():
        try:
            result = maycrawl.fix(data, block="ai-training")
        except maycrawl.FixRefused:
            outcomes["web page" if is_web_page(data) else "refused"] += 1
            continue
        outcomes["verified"] += 1
        rows = zip(maycrawl.audit(data).crawlers, maycrawl.audit(result.data).crawlers, strict=True)
        for before, after in rows:
            assert after.access == ("blocked" if after.crawler.purpose == "ai-training" else before.access), (
                name
            )
        assert maycrawl.fix(result.data, block="ai-training").data == result.data, name
    assert outcomes == {"verified": 390, "web page": 10}

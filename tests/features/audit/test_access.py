import json
import random
import string
from datetime import UTC, datetime

import pytest
from markdown_it.parser_block import ParserBlock

import maycrawl
from maycrawl import Expectation, Fetched
from maycrawl._base.size_limit import encode
from maycrawl._jobs.audit.document import audit_json
from maycrawl._proof import reasoning
from tests.support import hostile, plain
from tests.support.data import TRAINERS, real_files
from tests.support.schema import validator


def row(text, token, path="/"):
    return next(row for row in maycrawl.audit(text, path).crawlers if row.crawler.token == token)


@pytest.mark.parametrize(("token", "dialect"), [("GPTBot", "rfc9309"), ("Googlebot", "google")])
def test_access_matches_brute_force(token, dialect):
    rng = random.Random(3)
    seen = set()
    for _ in range(250):
        rules = plain.random_rules(rng, longest=2, index_pages=True)
        verdicts = {plain.allowed(rules, path, dialect) for path in plain.all_paths(5, index_pages=True)}
        expected = "partial" if len(verdicts) == 2 else "open" if True in verdicts else "blocked"
        found = row(plain.group(["*"], rules), token)
        assert found.access == expected, rules
        if expected == "partial":
            assert plain.allowed(rules, found.allowed_example, dialect)
            assert not plain.allowed(rules, found.blocked_example, dialect)
        seen.add(expected)
    assert len(seen) == 3


def test_rule_never_wins_matches_brute_force():
    rng = random.Random(4)
    dead_rules = 0
    for _ in range(150):
        rules = plain.random_rules(rng, most=5, longest=2, index_pages=True)
        paths = plain.all_paths(5, index_pages=True)
        winners = {plain.winner(rules, path, dialect) for path in paths for dialect in ("rfc9309", "google")}
        warnings = maycrawl.parse(plain.group(["*"], rules)).warnings
        dead = {warning.line - 2 for warning in warnings if warning.code == "rule-never-wins"}
        assert dead == set(range(len(rules))) - winners, rules
        dead_rules += len(dead)
    assert dead_rules > 50


def test_the_root_alone_does_not_decide_access():
    found = row("User-agent: *\nDisallow: /\nAllow: /press/\n", "GPTBot")
    assert (found.allowed, found.access, found.allowed_example) == (False, "partial", "/press/")
    assert row("User-agent: *\nDisallow: /\nAllow: /robots.txt$\n", "Googlebot").access == "blocked"


def test_a_row_has_its_rule_basis_and_delay():
    found = row("User-agent: msnbot\nCrawl-delay: 5\nDisallow: /a\n", "bingbot", "/a b")
    assert (found.allowed, found.rule.line, found.basis, found.group) == (False, 3, "fallback", "msnbot")
    assert (found.crawl_delay_seconds, found.crawler.crawl_delay) == (5, "supported")


def test_access_is_unknown_when_the_budget_runs_out(monkeypatch):
    monkeypatch.setattr(reasoning, "WORK_BUDGET", 5)
    found = row("User-agent: *\nDisallow: /a\n", "GPTBot", "/a")
    assert (found.allowed, found.access) == (False, "unknown")


def test_access_is_unknown_when_no_filler_is_free():
    everything = string.ascii_letters + string.punctuation.replace("#", "")
    assert row(f"User-agent: *\nDisallow: /{everything}\n", "CCBot").access == "unknown"


@pytest.mark.parametrize(
    ("expectations", "missed"),
    [
        (["GPTBot=blocked", "search=allowed"], set()),
        (["ai-training=blocked"], TRAINERS - {"GPTBot"}),
        (["ai-training=closed", "CCBot,ClaudeBot=any"], TRAINERS - {"GPTBot", "CCBot", "ClaudeBot"}),
        ("Googlebot=open", {"Googlebot"}),
        ({"search": "let-in", "GPTBot": "let-in"}, {"GPTBot"}),
        (["ai-training=allowed", "gptbot=blocked"], set()),
        (Expectation("NotInTheCatalog", "blocked"), {"NotInTheCatalog"}),
    ],
)
def test_expectations(expectations, missed):
    text = "User-agent: GPTBot\nDisallow: /\nUser-agent: *\nDisallow: /x\n"
    audit = maycrawl.audit(text, expect=expectations)
    assert ({miss.user_agent for miss in audit.missed}, audit.status) == (missed, int(bool(missed)))


def test_let_in_is_not_met_by_an_open_front_page_alone():
    text = "User-agent: *\nDisallow: /\nAllow: /$\n"
    assert [maycrawl.audit(text, expect=f"Googlebot={what}").status for what in ("allowed", "let-in")] == [
        0,
        1,
    ]


@pytest.mark.parametrize(
    "text", ["search", "search=yes", "ai-traning=blocked", "ai_training=blocked", "a b=open", "openai=open"]
)
def test_a_mistyped_expectation_is_refused(text):
    with pytest.raises(maycrawl.InvalidParameter):
        maycrawl.audit("", expect=text)


def stated(text, path="/"):
    return [(one.signal, one.use, one.value) for one in maycrawl.audit(text, path).preferences.statements]


def test_the_training_group_is_a_preference_by_longest_match_and_no_verdict():
    text = "User-agent: __usage_ai-training\nDisallow: /\nAllow: /open/\n"
    assert stated(text) == [("__usage_ai-training", "ai-training", "disallow")]
    assert stated(text, "/open/a") == [("__usage_ai-training", "ai-training", "allow")]
    assert all(row.access == "open" for row in maycrawl.audit(text).crawlers)
    assert stated("User-agent: *\nDisallow: /\n") == []


def test_content_usage_takes_the_longest_path_and_n_wins_a_tie():
    text = (
        "User-agent: *\nDisallow: /closed\nContent-Usage: train-ai=n, other=1\n"
        "Content-Usage: /open/ train-ai=y\n"
        "Content-Usage: /tie search=y\nContent-Usage: /tie search=n\n"
    )
    assert [stated(text, path) for path in ("/", "/open/a", "/tie", "/closed")] == [
        [("Content-Usage", "ai-training", "n")],
        [("Content-Usage", "ai-training", "y")],
        [("Content-Usage", "search", "n")],
        [],
    ]


def test_signals_that_contradict_each_other():
    text = (
        "License: https://e.com/l.xml\nUser-agent: *\nContent-Signal: ai-train=yes, use=reference\nAllow: /\n"
        "User-agent: __usage_ai-training\nDisallow: /\n"
    )
    preferences = maycrawl.audit(text).preferences
    assert [one.use for one in preferences.statements] == ["license", "ai-training", "reuse", "ai-training"]
    assert [(one.use, one.lines) for one in preferences.conflicts] == [("ai-training", (3, 6))]
    assert "not a standard" in preferences.statements[1].standing


def llms(body, **fields):
    fetched = Fetched("https://e.com/llms.txt", "ok", datetime.now(UTC), 200, body.encode(), **fields)
    return maycrawl.audit("", llms=fetched).llms


def test_llms_txt_is_outlined():
    found = llms(
        "\ufeff# Shop\r\n\r\n> Hats,\r\n> *new*.\r\n\r\n```\r\n## no\r\n```\r\n"
        "## Docs\r\n- [Sizes](/s.md): in cm\r\n- text\r\n"
    )
    assert (found.state, found.title, found.summary) == ("ok", "Shop", "Hats, new.")
    [section] = found.sections
    assert (section.title, [(link.name, link.url, link.note) for link in section.links]) == (
        "Docs",
        [("Sizes", "/s.md", "in cm")],
    )


def test_only_the_start_of_llms_txt_is_outlined():
    found = llms("# T\n" + ("word " * 100 + "\n\n") * 210 + "## Late\n")
    assert (found.sections, found.outline_truncated, found.text.endswith("## Late\n")) == ((), True, True)


def test_a_web_page_is_no_llms_txt_and_other_addresses_are_not_quoted():
    assert llms("<!doctype html><html>").state == "missing"
    elsewhere = llms("# Secret", redirects=("https://e.com/admin",))
    assert (elsewhere.text, elsewhere.title) == (None, None)


def outline(text):
    return maycrawl.audit("", llms=Fetched("https://a.test/llms.txt", "ok", None, 200, text.encode())).llms


def test_an_outline_skips_code_and_joins_wrapped_lines():
    llms = outline(
        "# T #\n\n> One\n> two.\n\n```\n## No\n```\n## S\n1. [a](b):\n   wrapped\n  - [c](d)\n\n[e](f)\n"
    )
    links = [(link.name, link.note) for section in llms.sections for link in section.links]
    assert (llms.title, llms.summary, len(llms.sections), links) == (
        "T",
        "One two.",
        1,
        [("a", "wrapped"), ("c", None)],
    )


@pytest.mark.parametrize("name", hostile.SLOW_LLMS)
def test_a_hostile_llms_txt_never_reaches_the_block_parser(monkeypatch, name):
    monkeypatch.delattr(ParserBlock, "tokenize")
    assert outline(hostile.SLOW_LLMS[name]).title == "T"


def test_every_file_is_audited_in_full():
    for number, (name, data) in enumerate(real_files().items()):
        audit = maycrawl.audit(data)
        assert "analysis-incomplete" not in {warning.code for warning in audit.robots.warnings}, name
        for row in audit.crawlers:
            if row.access == "partial":
                assert audit.robots.allowed(row.allowed_example, row.crawler.token), name
                assert not audit.robots.allowed(row.blocked_example, row.crawler.token), name
        document = audit_json(audit)
        assert document["robots"]["omitted"] == [], name
        if number % 40 == 0:
            validator("Audit").validate(json.loads(encode(document)))

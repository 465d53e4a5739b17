import importlib.util
import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

import maycrawl
from maycrawl import Rule
from maycrawl._base.values import Group
from tests.support import plain
from tests.support.data import ROOT

ADMIN = "User-agent: *\nDisallow: /admin/\nAllow: /\n"
MIXED = (
    "User-agent: GPTBot\nUser-agent: CCBot\nDisallow: /\n\nUser-agent: Googlebot\nDisallow: /*.pdf$\n\n"
    "User-agent: *\nDisallow: /private/\nAllow: /private/press\n"
)


@pytest.mark.parametrize("dialect", ["rfc9309", "google"])
def test_the_fast_matcher_names_the_same_line_as_a_plain_one(dialect):
    rng = random.Random(1)
    paths = plain.all_paths(5, index_pages=True)
    for _ in range(600):
        first, second = (plain.random_rules(rng, most=6, longest=4, index_pages=True) for _ in range(2))
        text = plain.group(["bot"], first) + plain.group(["other", "BOT"], second)
        lines = [2 + index for index in range(len(first))]
        lines += [4 + max(len(first), 1) + index for index in range(len(second))]
        robots = maycrawl.parse(text)
        for path in rng.sample(paths, 15) + rng.sample(paths[:31], 10):
            index, verdict = plain.winner(first + second, path, dialect), robots.check(path, "bot", dialect)
            assert (verdict.rule and verdict.rule.line) == (None if index is None else lines[index]), (
                text,
                path,
            )
            assert (
                robots.allowed(path, "bot", dialect)
                == verdict.allowed
                == plain.allowed(first + second, path, dialect)
            )


def test_a_verdict_names_its_rule_and_those_who_disagree():
    verdict = maycrawl.parse(ADMIN).check("https://example.com/admin/settings", "Googlebot")
    assert (verdict.allowed, verdict.dialect, verdict.basis, verdict.group) == (
        False,
        "google",
        "wildcard",
        "*",
    )
    assert (verdict.rule, verdict.reason) == (
        Rule("disallow", "/admin/", 2),
        "Blocked by rule: Disallow: /admin/",
    )
    assert [(other.dialect, other.rule.line) for other in verdict.disagreements] == [("allow-first", 3)]


def test_allow_first_mimics_simple_testers():
    assert (
        maycrawl.parse(ADMIN).check("/admin/settings", "x", "allow-first").reason
        == "Allowed by rule: Allow: /"
    )
    robots = maycrawl.parse("User-agent: a\nDisallow: /x*y\nUser-agent: a\nDisallow: /second\n")
    assert [robots.allowed(path, "a", "allow-first") for path in ("/xy", "/x-y", "/second")] == [
        False,
        True,
        True,
    ]


@pytest.mark.parametrize(
    ("user_agent", "basis", "group"),
    [
        ("gptbot", "named", "GPTBot"),
        ("  GPTBot/1.2 ", "named", "GPTBot"),
        ("Mozilla/5.0 (compatible; GPTBot/1.2; +https://openai.com/gptbot)", "named", "GPTBot"),
        ("Mozilla/5.0 (compatible; Other/1; +https://example.com/googlebot)", "wildcard", "*"),
        ("Googlebot-Image", "fallback", "Googlebot"),
        ("Applebot", "fallback", "Googlebot"),
        ("GPT", "wildcard", "*"),
        ("*", "wildcard", "*"),
        ("AdsBot-Google", "no-group", None),
        ("__usage_ai-training", "no-group", None),
    ],
)
def test_the_group_that_a_crawler_takes(user_agent, basis, group):
    verdict = maycrawl.parse(MIXED).check("/", user_agent)
    assert (verdict.basis, verdict.group) == (basis, group)


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("", "/"),
        ("admin/x", "/admin/x"),
        (" /a b/é#top ", "/a%20b/%C3%A9"),
        ("example.com/a;p?", "example.com/a;p?"),
        ("HTTPS://Example.com?q=1", "HTTPS://Example.com/?q=1"),
        ("index.html", "/index.html"),
        ("//a", "//a"),
        (b"/caf\xc3\xa9".decode("ascii", "surrogateescape"), "/caf%C3%A9"),
    ],
)
def test_urls_as_people_type_them(typed, url):
    assert maycrawl.parse(ADMIN).check(typed, "x").url == url


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\ufeff" + text,
        lambda text: (
            text.replace("User-agent", "USER-AGENT").replace("Disallow", "disallow").replace("Bot", "bot")
        ),
        lambda text: " \t" + text.replace("\n", " \n\t "),
        str.rstrip,
    ],
    ids=["crlf", "cr", "mark", "case", "indented", "no-final-newline"],
)
@pytest.mark.parametrize("path", ["/", "/private/x", "/private/press", "/a.pdf"])
def test_the_same_file_saved_another_way(saved, path):
    def verdicts(text):
        return [(row.allowed, row.rule, row.basis, row.access) for row in maycrawl.audit(text, path).crawlers]

    assert verdicts(saved(MIXED)) == verdicts(MIXED)


def test_groups_sitemaps_and_delays():
    robots = maycrawl.parse(
        "Disallow: /lost\nUser-agent: a\nCrawl-delay: 2.5\nSitemap: https://e.com/s.xml\nUser-agent: b\n"
        "Disallow: /é # why\nUser-agent: *\nAllow:\n"
    )
    assert robots.groups == (
        Group(("a", "b"), 2, 2.5, (Rule("disallow", "/é", 6),)),
        Group(("*",), 7, None, (Rule("allow", "", 8),)),
    )
    assert robots.sitemaps == ("https://e.com/s.xml",)
    assert (robots.crawl_delay("A"), robots.crawl_delay("c")) == (2.5, None)


def test_a_line_cut_by_the_size_limit_is_dropped():
    start = b"User-agent: *\n"
    padding = b"#" * (512_000 - len(start) - len(b"\nDisallow: /")) + b"\n"
    cut = maycrawl.parse(start + padding + b"Disallow: /private\n")
    assert (cut.truncated, cut.allowed("/", "x")) == (True, True)
    assert not maycrawl.parse(start + padding + b"Disallow: /\nAllow: /").allowed("/", "x")


def test_only_lf_and_cr_end_a_line():
    assert maycrawl.parse("User-agent: *\n# a\x0b\x0c\x85\u2028Disallow: /\n").allowed("/", "x")


def test_no_bytes_make_it_raise():
    rng = random.Random(2)
    pieces = [
        b"User-agent:",
        b"Disallow:",
        b"allow ",
        b"*",
        b"$",
        b"%",
        b"%2",
        b"/",
        b"\n",
        b"\r",
        b"\0",
        b"\xff",
        b"#",
    ]
    for _ in range(300):
        audit = maycrawl.audit(b"".join(rng.choices(pieces, k=40)))
        assert all(warning.message for warning in audit.robots.warnings)


def test_many_stars_do_not_backtrack():
    robots = maycrawl.parse("User-agent: *\nDisallow: /" + "*a" * 1500 + "b")
    # The b gets this path past the screen, and in a place where no match can use it.
    assert robots.allowed("/ab" + "a" * 4000, "x")
    assert not robots.allowed("/" + "a" * 4000 + "b", "x")


@pytest.mark.parametrize(
    "arguments",
    [("/" + "a" * 4096, "x"), ("/", "x" * 513), ("/", "x", "bing")],
    ids=["url", "agent", "dialect"],
)
def test_bad_arguments(arguments):
    with pytest.raises(maycrawl.InvalidParameter):
        maycrawl.parse(ADMIN).allowed(*arguments)


def test_the_core_loads_no_network_code():
    code = "import sys, maycrawl; maycrawl.audit('x').robots.warnings; print(*sys.modules)"
    loaded = subprocess.check_output(
        [sys.executable, "-c", code], cwd=ROOT / "layers/matcher", text=True
    ).split()
    unwanted = {"maycrawl._net", "maycrawl.cli", "httpx", "httpcore", "socket", "ssl", "markdown_it", "typer"}
    assert all(map(importlib.util.find_spec, unwanted))  # Or a renamed module would pass unseen.
    assert "maycrawl._lint" in loaded
    assert not unwanted & set(loaded)


@pytest.mark.parametrize("rules", ["Disallow: /", "Disallow: /a", "Disallow: /*a", ""])
def test_both_kinds_of_verdict_refuse_the_same_url(rules):
    robots = maycrawl.parse(f"User-agent: *\n{rules}")
    for ask in (robots.allowed, robots.check):
        with pytest.raises(maycrawl.InvalidParameter, match="half of a Unicode"):
            ask("/\ud800", "x")


def test_threads_that_share_a_file_get_the_answers_of_one():
    def answers(robots, path):
        audit = maycrawl.audit(robots, path)
        return audit.crawlers, robots.warnings, maycrawl.diff(robots, ADMIN)

    paths = ["/", "/private/x", "/a.pdf", "/private/press"] * 4
    shared, interval = maycrawl.parse(MIXED), sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(8) as pool:
            together = list(pool.map(partial(answers, shared), paths))
    finally:
        sys.setswitchinterval(interval)
    assert together == [answers(maycrawl.parse(MIXED), path) for path in paths]
    assert answers(pickle.loads(pickle.dumps(shared)), "/") == together[0]


def test_each_verdict_is_for_the_name_and_the_dialect_of_its_own_call():
    robots = maycrawl.parse("User-agent: GPTBot\nDisallow: /a\nDisalow: /b\n")
    asked = [
        ("/a", "GPTBot"),
        ("/a", "CCBot"),
        ("/a", "GPTBot"),
        ("/b", "GPTBot", "google"),
        ("/b", "GPTBot"),
    ]
    assert [robots.allowed(*one) for one in asked] == [False, True, False, False, True]


@pytest.mark.parametrize("dialect", ["rfc9309", "google"])
def test_lines_keep_their_numbers_past_those_that_are_skipped(dialect):
    text = "#\nUser-agent: a\n\nUser-agent: b\n#\nAllow: /6\n\nx\nAllow: /9\n\nUser-agent: c\nAllow: /12"
    groups = maycrawl.parse(text).groups_in(dialect)
    assert [(one.line, *(rule.line for rule in one.rules)) for one in groups] == [(2, 6, 9), (11, 12)]

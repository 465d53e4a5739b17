"""A question is read as it was meant, or refused."""

import pytest

import maycrawl
from tests.support.data import outside_json

FILE = "".join(
    f"User-agent: {name}\nDisallow: /\n" for name in ("Bytespider", "GPTBot", "Oddity", "Mozilla", "Chrome")
)
BROWSER = (
    "Mozilla/5.0 (Linux; Android 5.0) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0 Mobile "
    "Safari/537.36"
)


@pytest.mark.parametrize(
    ("header", "name", "allowed"),
    [
        ("Mozilla/5.0 (compatible; Bytespider; spider-feedback@bytedance.com)", "Bytespider", False),
        (f"{BROWSER} (compatible; Oddity/2.0; +https://example.com/GPTBot)", "Oddity", False),
        (f"{BROWSER} (compatible; Googlebot/2.1)", "Googlebot", True),
        (f"{BROWSER} (compatible; Otherbot/1.0)", "Otherbot", True),
        ("TelegramBot (like GPTBot)", "TelegramBot", True),
        ("User-Agent: GPTBot", "GPTBot", False),
        ('"GPTBot"', "GPTBot", False),
        (b"GPTBot/1.2", "GPTBot", False),
    ],
)
def test_the_crawler_is_found_anywhere_in_a_header(header, name, allowed):
    robots = maycrawl.parse(FILE)
    verdict = robots.check("/", header)
    assert (
        verdict.user_agent,
        verdict.allowed,
    ) == (name, allowed)
    assert robots.allowed("/", header) == allowed


def test_a_header_with_no_crawler_says_so():
    [doubt] = maycrawl.parse("").check("/", BROWSER).doubts
    assert (doubt.code, "No crawler's name was found" in doubt.message) == ("crawler-unclear", True)


@pytest.mark.parametrize(
    ("typed", "url"),
    [("report.docx", "/report.docx"), ("example.com", "example.com/"), ("a.zip/x", "a.zip/x")],
)
def test_a_dotted_word_is_a_file_or_a_host(typed, url):
    assert maycrawl.parse("").check(typed, "GPTBot").url == url


def test_one_that_could_be_either_is_refused():
    with pytest.raises(maycrawl.InvalidParameter, match="ambiguous"):
        maycrawl.parse("").check("readme.md", "GPTBot")


def test_yandexs_own_cases():
    cases = outside_json("yandex-cases.json")
    wrong = [
        case["id"]
        for case in cases
        if maycrawl.parse(case["robots_latin1"].encode("latin-1")).allowed(
            case["url"], case["user_agent"], "yandex"
        )
        != case["allowed"]
    ]
    assert (len(cases), wrong) == (70, [])


def test_the_yandex_dialect_adds_no_disagreement_for_other_crawlers():
    robots = maycrawl.parse("User-agent: *\nDisallow: /a$\nAllow: /a\nDisallow: /%2a\n")
    assert robots.check("/a", "YandexBot").dialect == "yandex"
    assert "yandex" not in [
        one.dialect for url in ("/a", "/*") for one in robots.check(url, "GPTBot").disagreements
    ]

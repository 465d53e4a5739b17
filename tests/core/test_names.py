"""A crawler's name and a tested address are read as they were meant."""

import re

import pytest

import maycrawl
from maycrawl import InvalidParameter, Status
from maycrawl._catalog import TOKEN, without_contacts
from maycrawl.integrations.scrapy import RobotParser
from tests.support.data import outside_json

NO_GPTBOT = "User-agent: GPTBot\nDisallow: /\n"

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


@pytest.mark.parametrize(
    "word", ["ai-trainig", "training", "ai_training", "AI training", "ai-bots", "ai", "serach", "/admin/"]
)
def test_a_mistyped_purpose_is_no_crawler(cli, api, word):
    status, _, err = cli(f"check - -a '{word}'", NO_GPTBOT)
    assert (status, "purpose" in err or "swapped" in err) == (2, True)
    assert api.post("/v1/robots", NO_GPTBOT, user_agent=word).status == 400
    assert RobotParser(NO_GPTBOT).allowed("/", word)


def test_a_purpose_is_no_single_crawler_unless_the_file_names_it():
    with pytest.raises(InvalidParameter, match="is a purpose"):
        maycrawl.parse(NO_GPTBOT).allowed("/", "ai-training")
    assert not maycrawl.parse("User-agent: training\nDisallow: /").allowed("/", "Training")


@pytest.mark.parametrize(
    ("name", "status"),
    [("AcmeFetcher", 0), ("searchbot", 0), ("GTPBot", 3), ("GPTBott", 3), ("OpenAI", 3), ("GPTBot-Next", 3)],
)
def test_a_name_that_may_mean_another_crawler_is_a_doubt(cli, name, status):
    assert cli(f"check - -a {name}", NO_GPTBOT)[0] == status
    assert maycrawl.parse(NO_GPTBOT).check("/", name).status == status


@pytest.mark.parametrize(
    ("group", "header", "allowed"),
    [
        (
            "Slurp",
            "Mozilla/5.0 (compatible; Yahoo! Slurp; http://help.yahoo.com/help/us/ysearch/slurp)",
            False,
        ),
        ("Slurp", "Yahoo! Slurp", False),
        ("Yandex", "Mozilla/5.0 (compatible; YandexImages/3.0; +http://yandex.com/bots)", False),
        ("Yandex", "YandexVideo", False),
        ("Yandex", "Mozilla/5.0 (compatible; YandexDirect/3.0; +http://yandex.com/bots)", True),
        ("Googlebot", "SAMSUNG-SGH-E250/1.0 (compatible; Googlebot-Mobile/2.1)", False),
        ("Baiduspider", "Mozilla/5.0 (compatible; Baiduspider-render/2.0)", False),
    ],
)
def test_a_header_finds_its_group_or_its_familys(group, header, allowed):
    assert maycrawl.parse(f"User-agent: {group}\nDisallow: /").allowed("/", header) == allowed


def test_real_headers_find_the_group_for_the_crawler_word_in_them():
    headers, missed, tried = outside_json("headers.json"), [], 0
    for header in headers["crawlers"]:
        words = TOKEN.findall(without_contacts(header))
        names = [word for word in words if re.search("[a-z0-9]{3}-?(bot|spider|crawler)|slurp", word, re.I)]
        if len(names) == 1 and len(header) <= 512 and f"like {names[0]}" not in header:
            tried += 1
            verdict = maycrawl.parse(f"User-agent: {names[0]}\nDisallow: /").check("/", header)
            missed += [header] * (verdict.status == Status.GOOD)
    assert (tried > 400, missed) == (True, [])
    everyone = "".join(f"User-agent: {one.token}\n" for one in maycrawl.crawlers()) + "Disallow: /"
    assert all(maycrawl.parse(everyone).allowed("/", header) for header in headers["browsers"])

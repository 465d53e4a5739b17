"""An argument is read as it was meant, or refused."""

from urllib.parse import urlsplit

import httpx
import pytest

import maycrawl
from maycrawl import InvalidParameter, Status
from maycrawl.integrations.robotparser import RobotFileParser
from tests.support.data import WORDPRESS
from tests.support.doubts import CLOSED, serving

ROBOTS = maycrawl.parse(CLOSED)
PAGE = "https://a.test/page"

NO_GPTBOT = "User-agent: GPTBot\nDisallow: /\n"


def test_only_contents_are_parsed(file):
    for wrong in (file, str(file), "https://a.test/robots.txt", 5, None, ["User-agent: *"], [1, 2]):
        for job in (maycrawl.parse, maycrawl.audit, maycrawl.lint, lambda one: maycrawl.diff("", one)):
            with pytest.raises(InvalidParameter, match="contents"):
                job(wrong)
    assert not maycrawl.load(file).allowed("/wp-admin/", "GPTBot")


def test_a_string_is_one_value_and_not_its_letters():
    assert [one.url for one in maycrawl.check(WORDPRESS, "/wp-admin/x", "GPTBot")] == ["/wp-admin/x"]
    assert maycrawl.check(WORDPRESS, "/wp-admin/x", "GPTBot").status == Status.FOUND
    assert maycrawl.impact("", WORDPRESS, "/wp-admin/x").closed == 1
    parser = RobotFileParser()
    parser.parse(NO_GPTBOT)
    assert not parser.can_fetch("GPTBot", "/")


@pytest.mark.parametrize(
    "call",
    [
        lambda: maycrawl.audit(CLOSED, expect=None),
        lambda: maycrawl.fix_sources("robots.txt", maycrawl.Config()),
        lambda: maycrawl.fix_sources("robots.txt", {"block": ["GPTBot"]}),
        lambda: maycrawl.watch("a.invalid", None, fetch=pytest.fail),
    ],
)
def test_an_argument_of_another_type_is_named(call):
    with pytest.raises(maycrawl.InvalidParameter, match="must be"):
        call()


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: maycrawl.audit(ROBOTS, ["ai-training=blocked"]), "expect="),
        (lambda: maycrawl.audit(ROBOTS, "/", "ai-training=blocked"), "expect="),
        (lambda: ROBOTS.allowed("/", ["GPTBot"]), "several crawlers"),
        (lambda: ROBOTS.crawl_delay(["GPTBot"]), "several crawlers"),
        (lambda: ROBOTS.check(["/"], "GPTBot"), "URL must be a str"),
        (lambda: serving("").may(PAGE, httpx.Response(200)), "response.headers"),
        (lambda: serving("").may(PAGE, ["X-Robots-Tag: noai"]), "pairs"),
        (lambda: maycrawl.to_text(maycrawl.audit(ROBOTS)), "takes a Diff"),
    ],
)
def test_a_wrong_argument_is_named(call, words):
    with pytest.raises(maycrawl.InvalidParameter, match=words):
        call()


@pytest.mark.parametrize("kind", [httpx.URL, urlsplit])
def test_a_url_object_stands_for_its_text(kind):
    client, text = serving(CLOSED), "https://a.test/admin/x"
    url = kind(text)
    assert [client.may(url), *client.may_all([url]), *client.may_all(url)] == [client.may(text)] * 3
    assert [one.url for one in maycrawl.check(ROBOTS, url)] == [text]
    assert not ROBOTS.allowed(url, "AcmeBot")
    assert client.may(text.encode()).state == "invalid-url"

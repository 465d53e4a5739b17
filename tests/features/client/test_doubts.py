"""A newcomer's slip, or a site's, gives the right answer, a doubt or an error that names it."""

import pickle
from urllib.parse import urlsplit

import httpx
import pytest

import maycrawl
from tests.features.client.test_client import serving
from tests.support.site import reply

CLOSED = "User-agent: *\nDisallow: /admin/\n"
ROBOTS = maycrawl.parse(CLOSED)
PAGE = "https://a.test/page"


def codes(result):
    return [doubt.code for doubt in result.doubts]


@pytest.mark.parametrize(
    "text",
    [
        "Content-Signal: ai-train=no\n",
        f"Content-Signal: ai-train=no\n{CLOSED}",
        f"Content-Usage: train-ai=n\n\n{CLOSED}",
        f"Content Signal: ai-train=no\n{CLOSED}",
        f"{CLOSED}Content Signal: ai-train=no",
        f"{CLOSED}Content-Signals: ai-train=no\n\nUser-agent: Other\nDisallow: /\n",
        f"{CLOSED}Contnet-Signal: search=yes, ai-train=no\n",
        f"{CLOSED}Content-Signal ai-train=no\n",
        f"{CLOSED}content_usage: train-ai=n\n",
        f"{CLOSED}ai-train: no\n",
        "User-agent: *\nAllow: / Content-Signal: ai-train=no\n",
    ],
)
def test_a_signal_that_is_not_read_is_a_doubt(text):
    assert codes(serving(text).may(PAGE)) == ["signal-not-read"]
    assert "signal-not-read" in codes(maycrawl.check(text, "/", "AcmeBot", use="ai-train"))


@pytest.mark.parametrize(
    "text",
    [
        f"# Content-Signal: ai-train=no\n{CLOSED}Content-Signal: ai-train=no # ai-input=no\n",
        f"{CLOSED}Disallow: /*?search=no\n",
        f"{CLOSED}\nUser-agent: Other\nContent Signal: ai-train=no\nDisallow: /\n",
    ],
)
def test_comments_rules_and_the_groups_of_others_are_no_doubt(text):
    assert codes(serving(text).may(PAGE)) == []


@pytest.mark.parametrize(
    ("headers", "html", "is_doubt"),
    [
        ({"X-Robots-Tag": "no-ai"}, None, True),
        ({"X-Robots-Tag": "AcmeBot: no index"}, None, True),
        ({"X-Robot-Tag": "noai"}, None, True),
        ({"Content-Signals": "ai-train=no"}, None, True),
        ({}, '<meta property="robots" content="noai">', True),
        ({}, '<meta http-equiv="X-Robots-Tag" content="noai">', True),
        ({}, '<meta name="robot" content="noai">', True),
        ({}, '<meta name="robots" value="noai">', True),
        ({}, '<meta name="robots" content="no_ai">', True),
        ({}, '<meta property="tdm-reservation" content="1">', True),
        ({"X-Robots-Tag": "OtherBot: no-ai"}, None, False),
        ({"X-Robots-Tag": "noai, nofollow, max-image-preview:none"}, None, False),
        ({}, '<meta property="robots" content="index, follow">', False),
        ({}, '<meta name="description" content="no AI here"><meta name="robots" content="noai">', False),
    ],
)
def test_a_refusal_in_a_response_that_is_not_read_is_a_doubt(headers, html, is_doubt):
    assert codes(serving(CLOSED).may(PAGE, headers, html)) == ["signal-not-read"] * is_doubt


def test_a_misspelt_name_in_heed_is_refused():
    with pytest.raises(maycrawl.InvalidParameter, match="misspelling of GPTBot"):
        maycrawl.Client("AcmeBot", heed=["GTPBot"])
    sound = ["ai-training", "ai-search", "ai-user-fetch", "search", "OtherBot", "*"]
    assert pickle.loads(pickle.dumps(maycrawl.Client("AcmeBot", heed=sound))).user_agent == "AcmeBot"


@pytest.mark.parametrize(
    "url", ["/ok\n/admin/x\n", "/ok /admin/x", "urls.txt", "./lists/urls.csv", "ai-training=blocked"]
)
def test_what_is_unlikely_to_be_a_path_is_a_doubt(url):
    for result in (maycrawl.check(ROBOTS, url), maycrawl.audit(ROBOTS, url), ROBOTS.check(url, "AcmeBot")):
        assert codes(result) == ["url-unclear"]
    assert not maycrawl.check(ROBOTS, ["/", url]).allowed


@pytest.mark.parametrize(
    "url", ["admin/x", "/urls.txt", "a/b.txt", "/a b.pdf", "/ok\n", "/?a=b,https://c.test"]
)
def test_a_path_is_no_doubt(url):
    assert codes(maycrawl.check(ROBOTS, url)) == []


def test_the_client_does_not_take_a_list_for_a_url_or_a_name_for_a_page():
    client = serving(CLOSED)
    assert client.may(f"{PAGE}\nhttps://a.test/admin/\n").state == "invalid-url"
    assert (
        codes(client.may(PAGE, {}, "page.html")) == codes(client.may(PAGE, {}, PAGE)) == ["signal-not-read"]
    )


def test_a_skipped_url_is_a_doubt(site):
    site.pages["/robots.txt"] = reply(CLOSED)
    robots = maycrawl.fetch(site.url, allow_private=True)
    found = maycrawl.to_json(maycrawl.check(robots, [f"{site.url}/", PAGE]))
    assert (found["allowed"], found["other_origin"]) == (False, [PAGE])
    assert [doubt["code"] for doubt in found["doubts"]] == ["other-origin"]
    assert f"1 URL on another origin: {PAGE.rpartition('/')[0]} (1)." in found["doubts"][0]["message"]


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

"""A slip of the client's user, or of a site, gives a doubt or an error that names it."""

import pickle

import pytest

import maycrawl
from tests.support.doubts import CLOSED, codes, serving

PAGE = "https://a.test/page"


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


def test_the_client_does_not_take_a_list_for_a_url_or_a_name_for_a_page():
    client = serving(CLOSED)
    assert client.may(f"{PAGE}\nhttps://a.test/admin/\n").state == "invalid-url"
    assert (
        codes(client.may(PAGE, {}, "page.html")) == codes(client.may(PAGE, {}, PAGE)) == ["signal-not-read"]
    )


def test_a_page_with_more_elements_than_are_read_is_a_doubt():
    found = serving("").may("https://a.test/", {}, "<b>" * 200_000 + '<meta name="robots" content="noai">')
    assert [one.code for one in found.doubts] == ["signal-not-read"]

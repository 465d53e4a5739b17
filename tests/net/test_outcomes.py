"""Fetch outcomes that look alike are told apart."""

import errno
import gzip

import pytest

import maycrawl
from tests.support.data import WORDPRESS
from tests.support.doubts import codes
from tests.support.site import PUBLIC, endless, redirect, reply

PACKED = gzip.compress(WORDPRESS.encode())


def report(api, site, page):
    site.pages["/robots.txt"] = page
    return api.get("/v1/robots", url="site.test", check="/wp-admin/").json


@pytest.mark.parametrize(
    ("page", "state"),
    [
        (reply("<html>", 202, x_amzn_waf_action="challenge"), "forbidden"),
        (reply("<html>", 405, x_amzn_waf_action="captcha"), "forbidden"),
        (reply("<html>", 503, cf_mitigated="challenge"), "forbidden"),
        (reply("", 202), "forbidden"),
        (reply(WORDPRESS, Content_Encoding="UTF-8"), "ok"),
        (reply(WORDPRESS, Content_Encoding="none"), "ok"),
        (reply(PACKED + b"<!-- cached -->", Content_Encoding="gzip"), "ok"),
        (reply(WORDPRESS[:20], 206, Content_Range="bytes 0-19/109"), "unreachable"),
        (
            endless(b"HTTP/1.1 200 X\r\nTransfer-Encoding: chunked\r\n\r\n", b"1\r\n#\r\n" * 500),
            "unreachable",
        ),
    ],
    ids=[
        "waf-202",
        "waf-405",
        "cloudflare",
        "empty-202",
        "utf-8",
        "none",
        "after-gzip",
        "part",
        "one-byte-chunks",
    ],
)
def test_the_state(api, site, page, state):
    found = report(api, site, page)
    assert (found["state"], found["check"]["rule"] is not None) == (state, state == "ok")


@pytest.mark.parametrize(
    "page", [reply(status=406), reply(status=451), redirect("/robots.txt")], ids=["406", "451", "loop"]
)
def test_a_file_that_was_not_served_is_not_called_absent(api, site, page):
    found = report(api, site, page)
    assert (found["allowed"], found["is_absent"], "no robots.txt" in found["check"]["reason"]) == (
        True,
        False,
        False,
    )


def test_a_busy_resolver_means_no_such_host(api, net):
    def busy():
        raise OSError(errno.EBUSY, "busy")

    net.answers["site.test"] = busy
    assert api.get("/v1/robots", url="site.test").json["code"] == "host-not-found"


def test_http_is_suggested_only_where_no_scheme_was_typed(api, net):
    net.dead.add(PUBLIC)
    bare, full = (
        api.get("/v1/robots", url=url).json["warnings"][0] for url in ("site.test", "https://site.test")
    )
    assert ("http://site.test" in bare["fix"], "http://" in full["fix"], "30 days" in bare["message"]) == (
        True,
        False,
        True,
    )


def test_an_empty_202_is_no_empty_file(site):
    site.pages["/robots.txt"] = reply("", 202)
    robots = maycrawl.fetch(site.url, allow_private=True)
    permission = maycrawl.Client("AcmeBot", allow_private=True).may(f"{site.url}/a")
    assert (robots.readable, codes(robots), permission.allowed) == (False, ["file-unreadable"], False)

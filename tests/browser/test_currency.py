"""The page never shows an old or other answer as the current one.

Playwright turns the HTTP cache off on a page with a route, so the tests of the cache set none.
"""

import pytest
from playwright.sync_api import expect

from tests.browser.samples import ROBOTS, check, press
from tests.support.site import reply

OPEN = "User-agent: *\nAllow: /\nContent-Usage: /open/ train-ai=n\n"


def test_a_file_that_was_fetched_again_stays_the_current_one(checked, site, api):
    site.pages["/real/robots.txt"] = reply(OPEN)
    sentence = checked.locator(".sentence")
    press(checked, "Fetch again")
    expect(checked.locator("#status")).to_contain_text("at most every 30 seconds")
    api.ahead = 35
    press(checked, "Fetch again")
    expect(sentence).to_contain_text("GPTBot may fetch")
    checked.reload()
    expect(sentence).to_contain_text("GPTBot may fetch")
    with checked.expect_response("**/v1/audit?*"):
        press(checked, "Check")
    expect(sentence).to_contain_text("GPTBot may fetch")


@pytest.mark.parametrize("question", ["preferences", "header"])
def test_an_answer_about_a_newer_file_is_not_mixed_in(checked, site, api, question):
    site.pages["/real/robots.txt"] = reply(OPEN)
    api.ahead = 35
    api.get("/v1/audit", url="site.test", fresh="true")
    if question == "header":
        checked.get_by_label("Crawler or User-Agent header").fill("Mozilla/5.0 (compatible; GPTBot/1.2)")
    else:
        checked.get_by_label("Path or URL to test").fill("/open/a")
        press(checked, "Check the tested path")
    expect(checked.locator("[data-kind=file-changed]")).to_be_visible()
    press(checked, "Try again")
    expect(checked.locator(".sentence")).to_contain_text("GPTBot may fetch")


def test_the_changes_wait_can_be_retried_and_go_with_their_site(checked):
    press(checked, "Edit this file")
    editor, changes = checked.get_by_label("Your robots.txt"), checked.locator("#edit")
    editor.fill(ROBOTS + "# note\n")
    expect(changes).to_contain_text("No crawler's access changes")
    checked.route("**/v1/diff*", lambda route: route.abort())
    editor.fill(ROBOTS + "Disallow: /new\n")
    assert "No crawler's access changes" not in changes.inner_text()
    expect(changes).to_contain_text("cannot be reached")
    checked.unroute_all()
    press(checked, "Try again")
    expect(changes).to_contain_text("/new")
    press(checked, "A live site")
    check(checked, "other.test")
    expect(checked.locator("#source")).to_contain_text("other.test")
    expect(changes).to_be_hidden()
    check(checked, "site.test")
    press(checked, "Edit your new file")
    expect(editor).to_have_value(ROBOTS + "Disallow: /new\n")


def test_a_long_path_stays_whole_in_the_link(checked):
    path = "/admin/" + "a" * 3000 + "z"
    checked.get_by_label("Path or URL to test").fill(path)
    press(checked, "Copy link")
    link = checked.evaluate("navigator.clipboard.readText()")
    checked.goto("about:blank")
    checked.requests.clear()
    checked.goto(link)
    expect(checked.get_by_label("Path or URL to test")).to_have_value(path)
    expect(checked.locator(".sentence")).to_contain_text("/admin/aaa")


def test_the_address_and_the_path_follow_the_site_and_back_skips_none(checked):
    path = checked.get_by_label("Path or URL to test")
    path.fill("/admin/")
    check(checked, "other.test")
    expect(checked.locator("#source")).to_contain_text("other.test")
    expect(path).to_have_value("")
    check(checked, "10.0.0.7")
    expect(checked.locator("[data-kind=address-refused]")).to_be_visible()
    assert checked.url.endswith("?site=10.0.0.7")
    checked.go_back()
    expect(checked.locator("#source")).to_contain_text("other.test")
    checked.go_back()
    expect(checked.locator(".sentence")).to_contain_text("GPTBot may not fetch /admin/")
    expect(checked.get_by_label("Domain or URL")).to_have_value("site.test")


def test_a_pages_address_tests_that_page(checked):
    check(checked, "https://site.test/admin/x?y")
    expect(checked.locator(".sentence")).to_contain_text("/admin/x?y")

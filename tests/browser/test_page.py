import socket

import pytest
from playwright.sync_api import expect

import maycrawl
from tests.browser.samples import BLOCK_TRAINING, ROBOTS, check, drop, pick, press
from tests.support import hostile
from tests.support.data import SEARCHERS, TRAINERS
from tests.support.site import reply


def test_a_sites_report(checked):
    expect(checked.locator("[data-purpose=ai-training]")).to_contain_text(f"2 of {len(TRAINERS)} blocked")
    expect(checked.locator("#source")).to_contain_text("https://site.test/real/robots.txt")
    expect(checked.locator("#table tr[data-token]")).to_have_count(len(maycrawl.crawlers()) + 1)
    expect(checked.locator("[data-line='12'] + .finding")).to_contain_text("misspelt-directive")
    expect(checked.locator("#preferences")).to_contain_text("AI training: not permitted")
    expect(checked.locator("#llms a", has_text="Sizes")).to_have_attribute(
        "href", "https://site.test/sizes.md"
    )
    checked.get_by_label("Filter the crawlers").fill("openai blocked")
    expect(checked.locator("#table tr[data-token]")).to_have_count(1)


def test_changing_the_path_or_the_crawler_makes_no_request(checked):
    before = list(checked.requests)
    checked.get_by_label("Path or URL to test").press_sequentially("/admin/x")
    checked.get_by_role("button", name="ClaudeBot").click()
    expect(checked.locator(".sentence")).to_contain_text("ClaudeBot may not fetch /admin/x: line 2")
    expect(checked.locator(".deciding")).to_contain_text("Disallow: /admin/")
    expect(checked.locator(".in-group .number")).to_have_text(["1", "2", "3", "4", "5"])
    expect(checked.locator("#verdict details")).to_contain_text("say allowed: line 3")
    checked.get_by_label("Path or URL to test").fill("/typo")
    checked.get_by_label("Crawler or User-Agent header").fill("Foo")
    expect(checked.locator("#verdict")).to_contain_text("blocked by Google's parser: line 12")
    checked.wait_for_timeout(600)
    assert checked.requests == before


def test_preferences_for_another_path_are_fetched_on_request(checked):
    checked.get_by_label("Path or URL to test").fill("/open/a")
    checked.get_by_role("button", name="Check the tested path").click()
    expect(checked.locator("#preferences")).to_contain_text("Contradiction")


def test_a_shared_link_restores_the_view_and_fetch_again_asks_for_fresh(checked):
    checked.get_by_label("Path or URL to test").fill("/admin/")
    checked.get_by_label("Crawler or User-Agent header").fill("bingbot")
    checked.get_by_role("button", name="Copy link").click()
    checked.goto(checked.evaluate("navigator.clipboard.readText()"))
    expect(checked.locator(".sentence")).to_contain_text("bingbot may not fetch /admin/")
    with checked.expect_request("**/v1/audit?*fresh=true"):
        checked.get_by_role("button", name="Fetch again").click()


def test_pasted_text_is_followed_and_stays_out_of_the_address(page, gateway):
    page.goto(gateway.url + "#paste")
    editor = page.get_by_label("Your robots.txt")
    editor.fill("User-agent: *\nDisallow: /")
    expect(page.locator("[data-purpose=search]")).to_contain_text(f"All {len(SEARCHERS)} blocked")
    editor.press_sequentially("a")
    expect(page.locator("[data-purpose=search]")).to_contain_text(f"All {len(SEARCHERS)} let in")
    assert "?" not in page.url


def test_a_dropped_file_is_judged_by_its_bytes(page, gateway):
    page.goto(gateway.url)
    drop(page, ROBOTS.encode("utf-16"))
    expect(page.locator("#findings")).to_contain_text("The file is UTF-16")
    pick(page, ROBOTS)
    expect(page.get_by_label("Your robots.txt")).to_have_value(ROBOTS)


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_dropped_list_and_a_dropped_robots_txt_are_told_apart_by_content(checked, codec):
    drop(checked, "https://site.test/admin/a\nhttps://site.test/b\n".encode(codec), "urls.txt")
    expect(checked.locator("#url-result")).to_contain_text("2 URLs checked")
    expect(checked.get_by_label("Your robots.txt")).to_be_hidden()
    drop(checked, ROBOTS.encode(codec), "urls.csv", "#urls")
    expect(checked.get_by_label("Your robots.txt")).to_have_value(ROBOTS)


def test_a_list_that_comes_before_any_file_waits_for_one(page, gateway):
    page.goto(gateway.url)
    drop(page, b"/admin/a\n/b\n", "pages.txt")
    expect(page.locator("#status")).to_contain_text("That is a list of URLs")
    drop(page, ROBOTS.encode())
    expect(page.locator("#url-result")).to_contain_text("2 URLs checked")


def test_editing_a_fetched_file_shows_what_changes(checked):
    checked.get_by_role("button", name="Edit this file").click()
    checked.get_by_label("Your robots.txt").fill(ROBOTS.replace("Allow: /", "Disallow: /shop/"))
    expect(checked.locator("#edit")).to_contain_text("/shop/ is now blocked")


def test_choosing_a_policy_gives_a_file_with_the_same_line_ends(checked, site):
    site.pages["crlf.site.test/robots.txt"] = reply(ROBOTS.replace("\n", "\r\n"))
    checked.get_by_label("Domain or URL").fill("crlf.site.test")
    checked.get_by_role("button", name="Check", exact=True).click()
    expect(checked.locator("#source")).to_contain_text("crlf.site.test")
    checked.get_by_role("button", name=BLOCK_TRAINING).click()
    expect(checked.locator("#fix-result")).to_contain_text("This blocks the whole site for")
    with checked.expect_download() as download:
        checked.get_by_role("button", name="Download", exact=True).click()
    data = download.value.path().read_bytes()
    assert data.startswith(ROBOTS.replace("\n", "\r\n").encode())
    assert b"User-agent: __usage_ai-training\r\nDisallow: /\r\n" in data
    checked.get_by_role("button", name="Copy", exact=True).click()
    assert "User-agent: ClaudeBot" in checked.evaluate("navigator.clipboard.readText()")
    checked.get_by_text("Other choices").click()
    checked.locator("select[name=ai-search]").select_option("block")
    expect(checked.locator("#new-file")).to_be_hidden()


def test_each_state_looks_different_and_none_passes_for_a_policy(page, gateway, site, net):
    def no_such_host():
        raise socket.gaierror(socket.EAI_NONAME, "")

    net.answers |= {"address-refused.site.test": ["10.0.0.7"], "host-not-found.site.test": no_such_host}
    site.pages |= {
        "forbidden.site.test/robots.txt": reply(status=403),
        "unreachable.site.test/robots.txt": reply(status=503),
    }
    held = []
    page.route("**/v1/audit?url=loading*", lambda route: held.append(route))
    page.route(
        "**/v1/audit?url=throttled*", lambda route: route.fulfill(status=429, json={"message": "Slow"})
    )
    page.route("**/v1/audit?url=api-unreachable*", lambda route: route.abort())
    kinds = [
        "missing",
        "forbidden",
        "unreachable",
        "address-refused",
        "host-not-found",
        "throttled",
        "api-unreachable",
        "loading",
    ]
    titles, signs = set(), set()
    for kind in kinds:
        page.goto(f"{gateway.url}/?site={kind}.site.test")
        notice = page.locator(f"#status [data-kind={kind}]")
        titles.add(notice.locator("strong").inner_text())
        signs.add(notice.locator(".sign").inner_text())
        assert page.locator("#report").is_visible() == (kind == "missing")
        offers_pasting = page.get_by_role("button", name="Paste the file instead").is_visible()
        assert offers_pasting == (kind in ("forbidden", "unreachable", "address-refused"))
    assert len(titles) == len(signs) == len(kinds)
    page.unroute_all(behavior="ignoreErrors")


def test_markup_from_anywhere_stays_text(page, gateway, site):
    bait = "<img/src=x/onerror=alert(1)></script><script>alert(1)</script>"
    site.pages["/robots.txt"] = reply(
        f"User-agent: *\nDisallow: /{bait}\n{bait}\n"
        "Sitemap: javascript:alert(1)\nLicense: javascript:alert(1)\n"
    )
    site.pages["/llms.txt"] = reply(
        f"# {bait}\n> {bait}\n## {bait}\n- [a](javascript:alert(1))\n- [b](data:image/png;a): {bait}\n"
    )
    page.goto(f"{gateway.url}/?site=site.test&path=/{bait}&agent={bait}")
    for place in ("#file", "#verdict", "#findings", "#llms"):
        expect(page.locator(place)).to_contain_text("<img/src=x/onerror=alert(1)>")
    expect(page.locator("#sitemaps")).to_contain_text("javascript:alert(1)")
    assert page.locator("main img, main script, main a:not([href^='http'])").count() == 0
    page.goto(f"{gateway.url}/?site=<b%20onclick=alert(1)>x")
    expect(page.locator("#status")).to_contain_text("is no site address")
    assert page.locator("#status b").count() == 0


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (375, "dark")])
def test_accessibility(checked, accessibility_faults, width, scheme):
    checked.set_viewport_size({"width": width, "height": 800})
    checked.emulate_media(color_scheme=scheme)
    checked.get_by_role("button", name="Edit this file").click()
    checked.get_by_role("button", name=BLOCK_TRAINING).click()
    expect(checked.locator("#new-file")).to_be_visible()
    checked.get_by_label("Filter the crawlers").fill("openai")  # The rows are alike, and axe is slow on many.
    assert accessibility_faults() == []
    assert checked.evaluate("document.documentElement.scrollWidth") == width


def test_a_crawler_is_chosen_by_keyboard_and_keeps_the_focus(checked):
    checked.get_by_label("Filter the crawlers").focus()
    checked.keyboard.type("Amazonbot")
    checked.keyboard.press("Tab")
    checked.keyboard.press("Enter")
    expect(checked.locator(".sentence")).to_contain_text("Amazonbot may fetch")
    expect(checked.get_by_role("button", name="Amazonbot", pressed=True)).to_be_focused()


def test_a_large_file_is_drawn_in_part_and_typing_waits_for_nothing(page, gateway, site):
    site.pages["/robots.txt"] = reply(hostile.plain(500 * hostile.KIB))
    page.goto(gateway.url + "?site=site.test")
    expect(page.locator(".sentence")).to_contain_text("may fetch")
    before = len(page.requests)
    page.get_by_label("Path or URL to test").press_sequentially("/part-62/page-15000")
    expect(page.locator(".deciding")).to_contain_text("15002")
    assert page.locator(".line").count() == 400
    assert len(page.requests) - before < 10  # The rules did not fit in the reply, so it asks after a pause.


def test_the_cards_are_the_librarys_summary_and_other_names_get_rows(page, gateway, site):
    text = "User-agent: *\nDisallow: /\nAllow: /ads.txt\n\nUser-agent: Bytespider\nAllow: /\n"
    site.pages["/robots.txt"] = reply(text)
    page.goto(gateway.url + "?site=site.test")
    card = page.locator("[data-purpose=ai-training]")
    expect(card.locator("strong")).to_have_text(
        maycrawl.audit(maycrawl.parse(text)).summary["ai-training"].headline
    )
    expect(card).to_contain_text("/ads.txt")
    expect(card.locator(".ticks .mostly-closed")).to_have_count(len(TRAINERS))
    expect(page.locator("[data-token=Bytespider] .badge")).to_have_text(["○Allowed", "○Open"])


def test_a_header_is_read_by_the_library(checked):
    checked.get_by_label("Path or URL to test").fill("/foo")
    checked.get_by_label("Crawler or User-Agent header").fill("Mozilla/5.0 (compatible; Foo; +http://a.test)")
    expect(checked.locator(".sentence")).to_contain_text("Foo may not fetch /foo: line 13")


def test_llms_txt_is_shown_when_robots_txt_fails(page, gateway, site):
    site.pages |= {"/robots.txt": reply(status=503), "/llms.txt": reply("# Shop")}
    page.goto(gateway.url + "?site=site.test")
    expect(page.locator("#status [data-kind=unreachable]")).to_be_visible()
    expect(page.locator("#llms-alone").get_by_text("Shop")).to_be_visible()


def test_tab_passes_the_table_in_one_step_and_arrows_move_inside(checked):
    checked.get_by_label("Filter the crawlers").focus()
    checked.keyboard.press("Tab")
    checked.keyboard.press("ArrowDown")
    expect(checked.get_by_role("button", name="ClaudeBot")).to_be_focused()
    checked.keyboard.press("Tab")
    expect(checked.locator("#file")).to_be_focused()


def test_the_filter_open_does_not_find_openai(page, gateway, site):
    site.pages["/robots.txt"] = reply("User-agent: GPTBot\nDisallow: /\n")
    page.goto(gateway.url + "?site=site.test")
    page.get_by_label("Filter the crawlers").fill("open")
    expect(page.locator("[data-token=ClaudeBot]")).to_be_visible()
    expect(page.locator("[data-token=GPTBot]")).to_have_count(0)


def test_the_active_tab_keeps_the_result(checked):
    before = list(checked.requests)
    press(checked, "A live site")
    assert checked.locator(".sentence").is_visible()
    assert checked.requests == before


def test_fetch_again_and_try_again_keep_the_focus(checked):
    with checked.expect_response("**/v1/audit?*"):
        checked.get_by_role("button", name="Fetch again").press("Enter")
    expect(checked.locator(".sentence")).to_be_visible()
    expect(checked.get_by_role("button", name="Fetch again")).to_be_focused()
    checked.route("**/v1/**", lambda route: route.abort())
    press(checked, "Check")
    with checked.expect_event("requestfailed"):
        checked.get_by_role("button", name="Try again").press("Enter")
    expect(checked.get_by_role("button", name="Try again")).to_be_focused()


def test_messages_name_no_parameter_of_the_api(checked):
    checked.get_by_label("Crawler or User-Agent header").fill("a b" * 200)
    expect(checked.locator("#verdict")).to_contain_text("512")
    expect(checked.locator("#verdict")).not_to_contain_text("user_agent")
    check(checked, " ")
    expect(checked.locator("main")).not_to_contain_text("url is required")
    check(checked, '""')
    expect(checked.locator("#status")).to_contain_text("Enter a site")


@pytest.mark.parametrize(
    ("status", "code", "words"),
    [(429, "quota-exceeded", "used today's checks"), (503, "ceiling-reached", "spent today's budget")],
)
def test_a_refusal_says_when_to_come_back(page, gateway, status, code, words):
    problem = {"code": code, "detail": "No more."}
    page.route(
        "**/v1/**", lambda route: route.fulfill(status=status, json=problem, headers={"Retry-After": "7200"})
    )
    page.goto(gateway.url + "?site=site.test")
    expect(page.locator("#status")).to_contain_text(words)
    expect(page.locator("#status")).to_contain_text("Come back after")


@pytest.mark.parametrize(
    ("typed", "words"), [("ai-training", "is a purpose"), ("ai-trainig", "Did you mean ai-training?")]
)
def test_a_purpose_is_not_judged_as_an_unknown_crawler(checked, typed, words):
    checked.get_by_label("Crawler or User-Agent header").fill(typed)
    expect(checked.locator("#verdict")).to_contain_text(words)
    expect(checked.locator(".sentence")).to_have_count(0)

"""From the question to a file that is live, against a site whose file the test replaces."""

import pytest
from playwright.sync_api import expect

import maycrawl
from tests.browser.samples import BLOCK_TRAINING, ROBOTS, check, downloaded, paste, pick, press
from tests.support.data import TRAINERS, WORDPRESS
from tests.support.site import reply

CDN = (
    "# BEGIN Cloudflare Managed content\n"
    "User-agent: PetalBot\nDisallow: /\n# END Cloudflare Managed Content\n"
)
PHONE = {"width": 375, "height": 667}


def tab_to(page, control):
    for _ in range(15):
        if control.evaluate("one => one === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab does not reach {control}")


def enter(page, name):
    tab_to(page, page.get_by_role("button", name=name, exact=True))
    page.keyboard.press("Enter")


@pytest.mark.parametrize(
    ("old", "added", "scheme", "outcome"),
    [(WORDPRESS, "", "light", "live"), (None, "", "dark", "live"), (WORDPRESS, CDN, "dark", "changed")],
    ids=["a file", "no file", "a CDN"],
)
def test_the_whole_way_on_a_phone_by_keyboard(
    page, gateway, site, api, accessibility_faults, old, added, scheme, outcome
):
    if old:
        site.pages["/robots.txt"] = reply(old)
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme=scheme)
    page.goto(gateway.url)
    tab_to(page, page.get_by_label("Domain or URL"))
    page.keyboard.type("site.test\n")
    expect(page.locator("#plain")).to_contain_text("AI companies may train on this site")
    expect(page.get_by_role("button", name=BLOCK_TRAINING)).to_be_in_viewport(ratio=1)
    assert page.evaluate("scrollY") == 0

    enter(page, BLOCK_TRAINING)
    effect = page.locator("#fix-result .plain-answer")
    expect(effect).to_contain_text(
        f"This blocks the whole site for all {len(TRAINERS)} AI training crawlers and "
    )
    expect(effect).to_be_in_viewport()
    expect(page.locator("#file-legend")).to_contain_text("__usage_ai-training")
    with page.expect_download() as download:
        enter(page, "Download")
    new = download.value.path().read_bytes()
    assert new == maycrawl.fix(old, block="ai-training").data

    tab_to(page, page.get_by_label("Your platform"))
    page.keyboard.type("Hugo")
    expect(page.locator("#platform-steps")).to_contain_text("static/robots.txt")

    api.ahead = 35
    enter(page, "Check that it is live")
    expect(page.locator("#live-result [data-kind=not-yet]")).to_be_visible()
    site.pages["/robots.txt"], api.ahead = reply(added.encode() + new), 70
    page.keyboard.press("Enter")
    expect(page.locator(f"#live-result [data-kind={outcome}]")).to_be_visible()
    expect(page.locator("#plain-answer")).to_contain_text("AI training is blocked")
    expect(page.locator("[data-purpose=ai-training]")).to_contain_text(f"All {len(TRAINERS)} blocked")
    expect(page.locator("#standing")).to_contain_text(
        "added lines change what it does" if added else "Your new file is live"
    )
    if added:
        expect(page.locator("#live-result")).to_contain_text("This blocks the whole site for PetalBot.")
        expect(page.locator("#live-result ins")).to_have_text([f"+ {line}" for line in CDN.splitlines()])

    enter(page, "Write server rules")
    expect(page.locator("#rules")).to_have_value(maycrawl.server_rules(new, "nginx").text)
    assert accessibility_faults(within=".intro") == []
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_a_pasted_file_goes_the_same_way_with_paths_and_signals(page, gateway, site, accessibility_faults):
    page.set_viewport_size(PHONE)
    page.goto(gateway.url + "#paste")
    pick(page, WORDPRESS)
    page.get_by_text("Other choices").click()
    expect(page.locator("#cost-ai-search")).to_contain_text("cited in AI answers")
    page.get_by_label("Block only these paths").fill("/premium/\n")
    page.get_by_label("Training AI models").select_option("no")
    press(page, "Make the new file")
    new = downloaded(page, "Download")
    assert new == maycrawl.fix(WORDPRESS, "ai-training", signal="ai-train=no", paths=["/premium/"]).data
    site.pages["/robots.txt"] = reply(new)
    page.get_by_label("Your site's address").fill("site.test")
    press(page, "Check that it is live")
    expect(page.locator("#live-result [data-kind=live]")).to_be_visible()
    assert accessibility_faults(within=".intro") == []
    page.get_by_label("Your robots.txt").press("End")
    page.keyboard.type("x")
    expect(page.locator("#live-result")).to_be_empty()


def test_every_platform_has_steps_and_a_link(checked):
    press(checked, "Use this file as it is")
    expect(checked.locator("#fixed")).to_have_value(ROBOTS)
    expect(checked.get_by_role("button", name="Check that it is live")).to_be_hidden()
    press(checked, BLOCK_TRAINING)
    expect(checked.locator("#fix-result .plain-answer")).to_be_visible()
    platforms, steps = checked.get_by_label("Your platform"), checked.locator("#platform-steps")
    links = set()
    for name in platforms.locator("option").all_inner_texts()[1:]:
        platforms.select_option(name)
        assert ("You cannot put this file" in steps.inner_text()) == (name == "Squarespace")
        links.add(steps.locator("ul ~ p a").get_attribute("href"))
    assert len(links) == 14


@pytest.mark.parametrize(
    ("old", "words"),
    [
        (WORDPRESS, None),
        (maycrawl.fix(WORDPRESS, "seo").text, "Delete the old lines"),
        (ROBOTS + "\nUser-agent: ClaudeBot\nAllow: /\n", "adding lines at the end cannot do that"),
    ],
    ids=["appended", "a second time", "set aside"],
)
def test_shopify_always_gets_its_lines_and_is_told_what_they_cannot_do(page, gateway, site, old, words):
    site.pages["/robots.txt"] = reply(old)
    page.goto(gateway.url + "?site=site.test")
    page.get_by_text("Other choices").click()
    page.locator("select[name=ai-training]").select_option("block")
    press(page, "Make the new file")
    page.get_by_label("Your platform").select_option("Shopify")
    press(page, "Copy only the new lines")
    new = maycrawl.fix(old, "ai-training").text
    assert page.evaluate("navigator.clipboard.readText()").lstrip() == new[new.index("# BEGIN maycrawl 1") :]
    said = page.locator("#platform-steps").inner_text()
    assert [
        one for one in ("Delete the old lines", "adding lines at the end cannot do that") if one in said
    ] == ([words] if words else [])


def test_shopify_gets_no_part_of_a_line_as_a_new_one(page, gateway):
    page.goto(gateway.url + "#paste")
    pick(page, "User-agent: *\nDisallow: /admin\n")
    press(page, "Use this file as it is")
    page.get_by_label("Your platform").select_option("Shopify")
    page.get_by_label("Your robots.txt").fill("User-agent: *\nDisallow: /admin/old/\n")
    expect(page.locator("#platform-steps")).to_contain_text("adding lines at the end cannot do that")
    expect(page.get_by_label("The lines to add")).to_have_count(0)


def test_cloudflares_lines_are_named_only_where_the_file_holds_them(page, gateway):
    page.goto(gateway.url + "#paste")
    pick(page, CDN + WORDPRESS)
    press(page, "Use this file as it is")
    page.get_by_label("Your platform").select_option("Cloudflare")
    expect(page.locator("#platform-steps")).to_contain_text("Delete them first")
    press(page, BLOCK_TRAINING)
    expect(page.locator("#platform-steps")).not_to_contain_text("Delete them first")


def test_server_rules_follow_the_file(page, gateway, site):
    text = "User-agent: PerplexityBot\nUser-agent: Bytespider\nDisallow: /premium/\n"
    site.pages["/robots.txt"] = reply(text)
    page.goto(gateway.url + "?site=site.test")
    press(page, "Use this file as it is")
    press(page, "Write server rules")
    expect(page.locator("#rules")).to_have_value(
        maycrawl.server_rules(text, "nginx", "PerplexityBot,Bytespider").text
    )


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (reply("<!doctype html><html>Just a moment</html>"), "may have a file that we cannot see"),
        (reply(status=451), "may have a file that we cannot see"),
        (reply("", 202), "may be served a file that we were not"),
        (reply(WORDPRESS, 404), "Crawlers ignore this site's robots.txt"),
    ],
    ids=["a page", "withheld", "a challenge", "rules with 404"],
)
def test_a_file_that_we_cannot_see_can_be_pasted_and_stays_with_its_site(page, gateway, site, answer, words):
    site.pages["/robots.txt"] = answer
    page.goto(gateway.url + "?site=site.test")
    expect(page.locator(".notice:has(button)").first).to_contain_text(words)
    press(page, "Paste the file instead")
    paste(page, page.get_by_label("Your robots.txt"), WORDPRESS)
    expect(page.locator("#premises")).to_be_empty()
    press(page, BLOCK_TRAINING)
    expect(page.locator("#new-file")).to_be_visible()
    page.goto(gateway.url + "?site=site.test")
    assert downloaded(page, "Download") == maycrawl.fix(WORDPRESS, "ai-training").data


def test_a_web_page_in_place_of_the_file_is_no_all_clear_and_gets_a_new_file(page, gateway, site):
    site.pages["/robots.txt"] = reply("<!doctype html><html><body>Shop</body></html>")
    page.goto(gateway.url)
    check(page, "site.test")
    expect(page.locator("#plain .plain-answer")).to_contain_text("This answer is not sure.")
    expect(page.locator("#plain [data-kind=unseen]")).to_contain_text("a web page")
    expect(page.locator("#next-step")).to_contain_text("This starts a new file")
    press(page, BLOCK_TRAINING)
    assert downloaded(page, "Download") == maycrawl.fix("", block="ai-training").data


def test_a_file_that_was_typed_is_told_what_the_policy_does(page, gateway):
    page.goto(f"{gateway.url}/#paste")
    page.locator("#editor").press_sequentially("User-agent: *\nDisallow: /a\n")
    press(page, BLOCK_TRAINING)
    expect(page.locator("#fix-result")).to_contain_text("This blocks the whole site")


def test_a_refusal_goes_with_its_file(page, gateway):
    page.goto(f"{gateway.url}/#paste")
    pick(page, "User-agent: *\nDisallow: /café/\n".encode("latin-1"))
    press(page, BLOCK_TRAINING)
    expect(page.locator("#fix-status")).to_contain_text("not UTF-8")
    press(page, "Clear")
    expect(page.locator("#fix-status")).to_be_empty()


def test_a_tab_whose_pasted_file_was_displaced_asks_before_it_goes(page, gateway):
    page.goto(f"{gateway.url}/#paste")
    page.locator("#editor").press_sequentially("User-agent: *\nDisallow: /mine\n")
    page.reload()
    assert page.questions == []
    other = page.context.new_page()
    other.goto(page.url)
    other.locator("#editor").fill("User-agent: *\nDisallow: /other\n")
    expect(other.locator("#plain-answer")).to_be_visible()
    page.locator("#editor").click()
    page.reload()
    assert page.questions == ["beforeunload"]

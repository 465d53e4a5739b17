"""The plan outlives its tab, and follows the site's file."""

import json

import pytest
from playwright.sync_api import expect

import maycrawl
from tests.browser.samples import BLOCK_TRAINING, LATER, NEW, downloaded, paste, press
from tests.support.data import ROOT, WORDPRESS
from tests.support.site import reply


@pytest.fixture
def planned(page, gateway, publish):
    publish(WORDPRESS)
    page.goto(gateway.url + "?site=site.test")
    press(page, BLOCK_TRAINING)
    expect(page.locator("#fixed")).to_have_value(NEW)
    return page


def comings_back(page):
    """Yields after a reload, after Back and forward, and after forward to another page and Back."""
    page.reload()
    yield
    page.go_back()
    page.go_forward()
    yield
    page.goto(page.url.split("?")[0].split("#")[0] + "docs")
    page.go_back()
    yield


def live_state(page):
    with page.expect_response("**/v1/live*"):
        press(page, "Check that it is live")
    return page.locator("#live-result > .notice").first.get_attribute("data-kind")


@pytest.mark.parametrize("is_pasted", [False, True], ids=["a live site", "a pasted file"])
def test_no_step_is_lost_and_nothing_is_live_too_soon(page, gateway, publish, is_pasted):
    wanted = maycrawl.fix(WORDPRESS, "ai-training", paths="/premium/").data
    editor, paths = page.get_by_label("Your robots.txt"), page.get_by_label("Block only these paths")
    publish(WORDPRESS)
    page.goto(gateway.url)
    if is_pasted:
        press(page, "Paste or drop a file")
        paste(page, editor, WORDPRESS)
    else:
        page.get_by_label("Domain or URL").fill("site.test")
        press(page, "Check")
    for _ in comings_back(page):
        expect(page.locator("#plain-answer")).to_contain_text("AI companies may train")

    page.get_by_text("Other choices").click()
    paths.fill("/premium/")
    for _ in comings_back(page):
        expect(paths).to_be_visible()
        expect(paths).to_have_value("/premium/")

    press(page, BLOCK_TRAINING)
    expect(page.locator("#new-file")).to_be_visible()
    for _ in comings_back(page):
        expect(page.locator("#fix-result")).to_contain_text("/premium/")
        assert downloaded(page, "Download") == wanted

    page.get_by_label("Your platform").select_option("Hugo")
    if is_pasted:
        page.get_by_label("Your site's address").fill("site.test")
    for _ in comings_back(page):
        expect(page.locator("#platform-steps")).to_contain_text("static/robots.txt")
        if not is_pasted:
            press(page, "Use this file as it is")
        assert downloaded(page, "Download") == wanted
        assert live_state(page) == "not-yet"
        expect(page.locator("[data-kind=live], [data-kind^=arrived]")).to_have_count(0)

    publish(wanted)
    assert live_state(page) == "live"
    for _ in comings_back(page):
        expect(page.locator("#recorded")).to_contain_text("Your policy Kept out of /premium/: AI training.")
        assert live_state(page) == "live"
        press(page, "Write server rules")
        expect(page.locator("#rules")).to_have_value(maycrawl.server_rules(wanted, "nginx").text)

    publish(WORDPRESS)
    for _ in comings_back(page):
        expect(page.locator("#recorded")).to_contain_text("/premium/")
        assert live_state(page) == "not-yet"
        assert downloaded(page, "Download") == wanted


def test_a_new_tab_has_the_plan_and_dropping_it_drops_it_in_both(planned, gateway):
    tab = planned.context.new_page()
    tab.goto(gateway.url)
    tab.get_by_role("link", name="https://site.test").click()
    expect(tab.locator("#fixed")).to_have_value(NEW)
    press(tab, "Drop the plan")
    for one in (tab, planned):
        expect(one.get_by_role("button", name=BLOCK_TRAINING)).to_be_visible()
        expect(one.locator("#new-file")).to_be_hidden()
    assert planned.evaluate("localStorage.length") == 0


def test_two_tabs_keep_their_own_pasted_files(page, gateway):
    tabs = {page: WORDPRESS, page.context.new_page(): LATER}
    for tab, text in tabs.items():
        tab.goto(gateway.url + "#paste")
        tab.get_by_label("Your robots.txt").fill(text)
    for tab, text in tabs.items():
        tab.reload()
        expect(tab.get_by_label("Your robots.txt")).to_have_value(text)


def test_the_plan_is_applied_to_a_file_that_has_changed(planned, publish):
    publish(LATER)
    for _ in comings_back(planned):
        expect(planned.locator("#standing")).to_contain_text("applied to the new one, so take the file again")
    assert downloaded(planned, "Download") == maycrawl.fix(LATER, "ai-training").data
    expect(planned.locator("[data-kind=site-changed]")).to_have_count(0)


@pytest.mark.parametrize(
    "answer",
    [reply(status=503), reply(status=404), reply("<html>Wait</html>")],
    ids=["down", "deleted", "a page"],
)
def test_a_site_that_shows_no_file_for_now_costs_the_plan_nothing(planned, site, api, answer):
    site.pages["/robots.txt"], api.ahead = answer, api.ahead + 35
    planned.reload()
    assert live_state(planned) in ("unknown", "not-yet")
    assert downloaded(planned, "Download") == NEW.encode()


def test_the_file_can_be_taken_while_the_api_is_down(planned):
    planned.route("**/v1/**", lambda route: route.abort())
    planned.reload()
    expect(planned.locator("[data-kind=api-unreachable]")).to_be_visible()
    assert downloaded(planned, "Download") == NEW.encode()


def test_edits_by_hand_are_carried_over_or_else_kept_with_a_warning(page, gateway, publish):
    def mine(text):
        return text.replace("wp-sitemap", "map")

    publish(WORDPRESS)
    page.goto(gateway.url + "?site=site.test#edit")
    editor = page.get_by_label("Your robots.txt")
    expect(editor).to_have_value(WORDPRESS)
    editor.fill(mine(WORDPRESS))
    publish(LATER)
    page.reload()
    expect(editor).to_have_value(mine(LATER))
    theirs = LATER.replace("wp-sitemap", "other")
    publish(theirs)
    page.reload()
    expect(page.locator("#standing")).to_contain_text("would undo that change")
    expect(editor).to_have_value(mine(LATER))
    press(page, "Start again from the site's file")
    expect(editor).to_have_value(theirs)
    expect(page.locator("#standing")).not_to_contain_text("would undo")


def test_a_finished_plan_gives_way_to_a_later_policy(planned, publish):
    publish(NEW)
    assert live_state(planned) == "live"
    publish(maycrawl.fix(NEW, allow="GPTBot").text)
    planned.reload()
    expect(planned.locator("#recorded")).to_contain_text("Let in: GPTBot")
    expect(planned.locator("#new-file")).to_be_hidden()


def test_an_answer_from_a_copy_says_so(planned, publish, api):
    publish(NEW)
    assert live_state(planned) == "live"
    expect(planned.locator("#live-result")).not_to_contain_text("from a copy")
    api.ahead = 0
    assert live_state(planned) == "live"
    expect(planned.locator("#live-result")).to_contain_text("from a copy")


def test_a_browser_that_keeps_nothing_says_so(page, gateway, publish):
    page.add_init_script("Storage.prototype.setItem = () => { throw new DOMException('full') }")
    publish(WORDPRESS)
    page.goto(gateway.url + "?site=site.test")
    press(page, BLOCK_TRAINING)
    expect(page.locator("[data-kind=unkept]")).to_be_visible()
    page.reload()
    assert page.questions == ["beforeunload"]


def test_a_plan_that_was_stored_in_format_1_opens(page, gateway, publish):
    stored = json.loads((ROOT / "tests/data/page-plan-1.json").read_text())
    publish(stored["draft"]["baseline"]["text"])
    page.goto(gateway.url)
    page.evaluate("plan => localStorage['maycrawl-plan-1 https://site.test'] = JSON.stringify(plan)", stored)
    page.goto(gateway.url + "?site=site.test")
    expect(page.locator("#fix-result")).to_contain_text(stored["made"]["fix"]["effect"])
    expect(page.get_by_label("Your platform")).to_have_value("Hugo")
    assert downloaded(page, "Download") == stored["draft"]["text"].encode()


CLOUDFLARE = (
    "# BEGIN Cloudflare Managed content\nUser-agent: GPTBot\nDisallow: /\n# END Cloudflare Managed "
    "Content\n\n"
)


@pytest.mark.parametrize("after", [reply(WORDPRESS), reply(status=404), reply(CLOUDFLARE)], ids=range(3))
def test_a_file_that_was_live_and_got_lost_is_offered_again_whole(page, gateway, publish, site, after):
    publish(WORDPRESS)
    page.goto(gateway.url + "?site=site.test#edit")
    editor = page.get_by_label("Your robots.txt")
    expect(editor).to_have_value(WORDPRESS)
    editor.fill(LATER)
    press(page, BLOCK_TRAINING)
    wanted = downloaded(page, "Download")
    expect(page.locator("#new-file")).to_contain_text("such as /new/")
    expect(page.locator("#fix-result .plain-answer")).to_have_count(0)
    publish(wanted)
    assert live_state(page) == "live"
    publish("")
    site.pages["/robots.txt"] = after
    page.goto(gateway.url + "?site=site.test")
    expect(page.locator("#standing")).to_contain_text("not live yet")
    assert downloaded(page, "Download") == wanted == maycrawl.fix(LATER, "ai-training").data


def test_added_lines_that_defeat_the_plan_get_no_tick(planned, publish):
    publish(NEW + "\nUser-agent: *\nDisallow: /\n")
    planned.reload()
    expect(planned.locator("#standing [data-kind=overruled]")).to_contain_text(
        "closes most of the site to Googlebot"
    )


def test_cloudflares_lines_stay_out_of_a_repair_and_still_count_for_a_choice(page, gateway, publish):
    faulty = WORDPRESS.replace("Disallow", "Disalow")
    publish(CLOUDFLARE + faulty)
    page.goto(gateway.url + "?site=site.test")
    page.get_by_role("button", name="Repair line 7").first.click()
    expect(page.get_by_label("Your robots.txt")).to_have_value(WORDPRESS)
    page.get_by_text("Other choices").click()
    page.get_by_role("checkbox", name="OpenAI").check()
    press(page, "Make the new file")
    expect(page.locator("#fix-result")).to_contain_text("Cloudflare's lines keep out GPTBot")


def test_a_repair_in_the_sites_report_goes_into_the_plan(page, gateway, publish):
    publish(WORDPRESS.replace("Disallow", "Disalow"))
    page.goto(gateway.url + "?site=site.test")
    press(page, BLOCK_TRAINING)
    expect(page.locator("#new-file")).to_be_visible()
    page.get_by_role("button", name="Repair line 2").first.click()
    expect(page.get_by_label("Your robots.txt")).to_have_value(NEW)

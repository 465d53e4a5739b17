"""The widget on a second origin, under a strict policy."""

import gzip
import re
from mimetypes import guess_type

import pytest
from playwright.sync_api import expect

from serve import Gateway
from tests.browser.samples import BLOG, api_calls
from tests.support import hostile
from tests.support.data import ROOT, SEARCHERS, TRAINERS
from tests.support.docs import blocks, shell
from tests.support.site import reply, running


def test_with_no_attributes_it_is_a_checker_and_a_path_costs_no_request(embed, page, site):
    widget = embed("<may-crawl></may-crawl>")
    widget.get_by_label("Site").fill("site.test")
    page.keyboard.press("Enter")
    expect(widget.locator("[data-purpose=ai-training]")).to_contain_text(f"1 of {len(TRAINERS)} blocked")
    expect(widget.get_by_role("link", name="llms.txt")).to_be_visible()
    widget.get_by_label("Path to test").press_sequentially("/admin/x")
    expect(widget.locator("[data-token=ClaudeBot]")).to_contain_text("Line 5")
    widget.evaluate("element => element.setAttribute('path', '/<b>')")
    expect(widget.locator("[data-token=ClaudeBot] code")).to_have_text("Disallow: /<b>")
    page.wait_for_timeout(600)
    assert len(api_calls(page)) == 1
    last = page.evaluate("events.at(-1)")
    assert (last["site"], last["path"], last["state"], last["crawlers"][1]["allowed"]) == (
        "site.test",
        "/<b>",
        "ok",
        False,
    )


def test_several_on_a_page_with_their_own_attributes(embed, page, gateway, site):
    site.pages["down.site.test/robots.txt"] = reply(status=503)
    widgets = embed(
        '<may-crawl site="site.test" compact purposes="Search, seo" path="/admin/"></may-crawl>'
        '<may-crawl site="down.site.test"></may-crawl>'
        '<may-crawl site="site.test" purposes="ai"></may-crawl>'
        '<may-crawl site="site.test" api="http://127.0.0.1:1"></may-crawl>'
        f'<script type="module" src="{gateway.url}/widget.js?again"></script>'
    )
    expect(widgets.nth(0).locator(".purpose")).to_have_text(["Search", "SEO tools"])
    expect(widgets.nth(0)).to_contain_text(f"/admin/ is blocked for {len(SEARCHERS)} of {len(SEARCHERS)}")
    for hidden in ("form", "table", "[part=path]"):
        expect(widgets.nth(0).locator(hidden)).to_be_hidden()
    expect(widgets.nth(1)).to_contain_text("an outage, not the site's policy")
    expect(widgets.nth(1).locator(".card")).to_have_count(0)
    expect(widgets.nth(2)).to_contain_text("ai is no purpose")
    expect(widgets.nth(3)).to_contain_text("The maycrawl API cannot be reached")
    assert {event.get("code") for event in page.evaluate("events")} == {
        None,
        "invalid-parameter",
        "api-unreachable",
    }
    widgets.nth(1).evaluate("element => element.setAttribute('site', 'site.test')")
    expect(widgets.nth(1)).to_contain_text(f"1 of {len(TRAINERS)} blocked")


def test_it_finds_the_api_under_a_path_prefix(embed, page, api):
    def prefixed(event, context):
        return api.handler(event | {"rawPath": event["rawPath"].replace("/tools/robots", "", 1)}, context)

    with running(Gateway(0, prefixed)) as other:
        widget = embed('<may-crawl site="site.test"></may-crawl>', f"{other.url}/tools/robots/widget.js")
        expect(widget).to_contain_text(f"1 of {len(TRAINERS)} blocked")
    assert api_calls(page)[0].startswith(f"{other.url}/tools/robots/v1/audit?")


def test_it_is_themed_by_variables_and_parts(embed):
    style = "may-crawl { --maycrawl-background: rgb(1, 2, 3) } may-crawl::part(card) { padding: 7px }"
    card = embed('<may-crawl site="site.test"></may-crawl>', style=style).locator(".card").first
    expect(card).to_have_css("background-color", "rgb(1, 2, 3)")
    expect(card).to_have_css("padding-top", "7px")


@pytest.mark.parametrize(
    ("style", "attributes", "colour"),
    [
        ("", "", "rgb(0, 0, 0)"),
        ("html { background: #fdf6e3; color: #586e75 }", "", "rgb(88, 110, 117)"),
        ("html { color: #767676 }", "", "rgb(118, 118, 118)"),
        ("html { color: #e00 }", "", "rgb(238, 0, 0)"),
        ("html { background: #111; color: #888 }", "", "rgb(136, 136, 136)"),
        ("html { background: #111; color: #bbb }", "", "rgb(187, 187, 187)"),
        ("html { color-scheme: light dark; background: Canvas }", "", "rgb(255, 255, 255)"),
        ("* { color: #222 }", 'theme="dark"', "rgb(231, 235, 241)"),
        ("html { background: #111; color: #eee }", 'theme="light"', "rgb(27, 35, 48)"),
    ],
    ids=[
        "plain",
        "cream",
        "grey",
        "red",
        "dim",
        "dark",
        "the visitor's scheme",
        "dark on light",
        "light on dark",
    ],
)
def test_it_takes_its_hosts_text_colour_and_is_accessible(
    embed, page, site, accessibility_faults, style, attributes, colour
):
    site.pages["/robots.txt"] = reply(
        f"{BLOG}Content-Signal: ai-train=no\nUser-agent: CCBot\nDisallow: /\nAllow: /a\n"
    )
    site.pages["down.site.test/robots.txt"] = reply(status=503)
    page.emulate_media(color_scheme="dark")
    kinds = ('site="site.test" purposes="ai-training"', 'site="down.site.test"', "")
    widgets = embed("".join(f"<may-crawl {one} {attributes}></may-crawl>" for one in kinds), style=style)
    expect(widgets.locator(".card strong")).to_have_css("color", colour)
    expect(widgets.locator("[data-kind=unreachable]")).to_be_visible()
    assert accessibility_faults() == []


def test_the_guides_parts_and_variables_exist(embed, api):
    widgets = embed('<may-crawl site="site.test"></may-crawl>')
    expect(widgets.locator(".card").first).to_be_visible()
    guide = (ROOT / "docs/widget.md").read_text()
    script = api.get("/widget.js").body.decode()

    def listed(opening):
        return set(re.findall(r"`([a-z-]+)`", guide.split(opening)[1].split(".")[0]))

    variables = listed("The variables are `--maycrawl-` followed by")
    assert variables == set(re.findall(r"var\(--maycrawl-([a-z-]+)", script))
    parts = set(widgets.locator("[part]").evaluate_all("all => all.flatMap(one => [...one.part])"))
    assert {"frame", "title", "card"} <= listed("The parts are") & parts
    assert all(part in script for part in listed("The parts are") - parts)


def test_a_pages_address_keeps_its_path_and_the_footer_gives_the_date(embed, page):
    widget = embed("<may-crawl></may-crawl>")
    widget.get_by_label("Site").fill("https://site.test/admin/x")
    page.keyboard.press("Enter")
    expect(widget.locator("[data-token=ClaudeBot]")).to_contain_text("Line 5")
    fetched = page.evaluate("Date.parse(events.at(-1).robots.fetched_at)")
    assert widget.locator(".footer time").evaluate("time => Date.parse(time.dateTime)") == fetched


def test_a_site_that_was_typed_but_not_checked_is_named_nowhere(embed, page):
    widget = embed("<may-crawl></may-crawl>")
    widget.get_by_label("Site").fill("site.test")
    page.keyboard.press("Enter")
    widget.get_by_label("Site").fill("other.test")
    widget.get_by_label("Path to test").fill("/admin/")
    expect(widget.get_by_role("link", name="Full report")).to_have_attribute(
        "href", re.compile(r"site=site\.test&path")
    )
    assert page.evaluate("events.at(-1).site") == "site.test"


def test_on_a_very_large_file_no_old_verdict_stands_under_a_new_path(embed, page, site):
    site.pages["/robots.txt"] = reply(hostile.plain(500 * hostile.KIB))
    widget = embed('<may-crawl site="site.test"></may-crawl>')
    expect(widget.locator("table")).to_be_visible()
    widget.get_by_label("Path to test").fill("/part-62/page-15000")
    assert not widget.locator("table").is_visible()
    expect(widget.locator("[data-token=GPTBot]")).to_contain_text("Line 15002")


def test_widgets_for_one_site_share_a_request_and_its_retries(embed, page):
    page.clock.install()
    page.route("**/v1/**", lambda route: route.abort())
    widgets = embed(
        '<may-crawl site="site.test"></may-crawl><may-crawl site="https://site.test/"></may-crawl>'
    )
    expect(widgets).to_contain_text(["too many requests"] * 2)
    assert len(api_calls(page)) == 1
    page.unroute_all()
    page.clock.run_for(3000)
    expect(widgets).to_contain_text([f"1 of {len(TRAINERS)} blocked"] * 2)
    assert len(api_calls(page)) == 2


def test_retries_end(embed, page):
    page.clock.install()
    page.route(
        "**/v1/**", lambda route: route.fulfill(status=429, headers={"Access-Control-Allow-Origin": "*"})
    )
    widget = embed('<may-crawl site="site.test"></may-crawl>')
    for failures in range(1, 5):
        expect(widget).to_contain_text("too many requests")
        while page.evaluate("events.length") < failures:
            page.clock.run_for(1000)
    page.clock.run_for(100_000)
    expect(widget).not_to_contain_text("by itself")
    assert len(api_calls(page)) == 4


@pytest.mark.parametrize(
    ("attributes", "words"),
    [
        (f'site="site.test" path="/{"a" * 4096}"', "at most 4,096"),
        ('site="site.test" api="http://"', "no http or https address"),
        ('site="site.test" api="/other"', "no maycrawl report"),
        ('src="/style.css"', "no maycrawl report"),
        ('src="/gone.json"', "HTTP 404"),
    ],
    ids=["long path", "bad api", "no audit", "src is no audit", "no src"],
)
def test_it_never_gets_stuck(embed, page, site, attributes, words):
    site.pages["/other/v1/audit?url=site.test"] = reply('{"ok": true}')
    expect(embed(f"<may-crawl {attributes}></may-crawl>")).to_contain_text(words)
    assert page.evaluate("events[0].type") == "maycrawl-error"


@pytest.mark.parametrize(
    "style",
    [
        "may-crawl { --maycrawl-background: transparent }",
        "may-crawl { --maycrawl-background: #123; --maycrawl-text: #fff }",
        "html { background: #111; color: #fff } may-crawl { --maycrawl-background: transparent }",
        "* { color: #222 }",
        "html { direction: rtl } may-crawl { width: 200px }",
    ],
)
def test_it_stays_legible_on_any_host_in_dark_mode(embed, page, accessibility_faults, style):
    page.emulate_media(color_scheme="dark")
    widget = embed(
        '<may-crawl site="site.test" path="/admin/" purposes="ai-training"></may-crawl>', style=style
    )
    expect(widget.locator("table")).to_be_visible()
    assert accessibility_faults() == []
    assert widget.locator(".frame").evaluate("frame => frame.scrollWidth <= frame.clientWidth")
    expect(widget.locator("td code").first).to_have_css("direction", "ltr")


def test_a_hosts_hotkey_does_not_take_its_keys(embed, page):
    widget = embed('<may-crawl site="site.test"></may-crawl>')
    page.evaluate("addEventListener('keydown', (event) => event.key === '/' && event.preventDefault())")
    widget.get_by_label("Path to test").press_sequentially("/admin/")
    expect(widget.get_by_label("Path to test")).to_have_value("/admin/")


def test_it_is_under_15_kb_gzipped(api):
    assert len(gzip.compress(api.get("/widget.js").body)) < 15_000


def test_a_report_saved_in_format_1_still_answers_for_any_path(embed, page, site):
    site.pages["/saved.json"] = reply(
        gzip.decompress((ROOT / "tests/data/saved-audit-1.json.gz").read_bytes())
    )
    widget = embed('<may-crawl src="saved.json" path="/admin/"></may-crawl>')
    expect(widget.locator("[data-token=ClaudeBot]")).to_contain_text("Line 5")
    expect(widget.locator(".footer")).to_contain_text("Dec 2026")
    assert api_calls(page) == []


def test_the_static_site_in_the_docs_needs_no_api(page, site, tmp_path):
    public = tmp_path / "public"
    public.mkdir()
    (public / "robots.txt").write_text(BLOG)
    [build] = blocks("docs/widget.md", "sh")
    assert shell(build, tmp_path).returncode == 0
    site.pages |= {
        f"/{file.name}": reply(file.read_bytes(), Content_Type=guess_type(file)[0])
        for file in public.iterdir()
    }
    site.pages["/"] = reply(blocks("docs/widget.md", "html")[1], Content_Type="text/html")
    page.goto(site.url)
    page.get_by_label("Path to test").fill("/admin/")
    expect(page.locator("[data-token=ClaudeBot]")).to_contain_text("Line 5")
    expect(page.locator(".footer")).to_contain_text("As of")
    assert all(url.startswith(site.url) for url in page.requests)


def test_the_events_summary_is_for_the_path_and_a_name_stays_a_name(embed, page, site, api):
    site.pages["/saved.json"] = reply(api.post("/v1/audit", BLOG).body)
    widget = embed('<may-crawl src="saved.json" site="My blog/shop" path="/admin/"></may-crawl>')
    expect(widget.locator(".title")).to_have_text("Crawler policy of My blog/shop")
    last = page.evaluate("events.at(-1)")
    assert last["summary"] == api.post("/v1/audit", BLOG, path="/admin/").json["summary"]
    assert (last["site"], last["summary"]["search"]["blocked_on_path"]) == ("My blog/shop", len(SEARCHERS))


def test_a_doubt_stands_above_the_cards(embed, page, site):
    site.pages["/robots.txt"] = reply('{"robots": "User-agent: GPTBot"}\nUser-agent: *\n')
    widget = embed('<may-crawl site="site.test" compact></may-crawl>')
    expect(widget.locator("[data-kind=unsure]:has(~ .summary)")).to_contain_text("line 1 is not understood")
    assert [one["code"] for one in page.evaluate("events.at(-1).doubts")] == ["no-rule-read"]


def test_a_changed_file_can_be_fetched_again(embed, site, api):
    widgets = embed('<may-crawl site="site.test" compact></may-crawl>' * 2)
    widget = widgets.first
    again = widget.get_by_role("button", name="Fetch again")
    again.press("Enter")
    expect(widget).to_contain_text("at most every 30 seconds")
    expect(again).to_be_focused()
    site.pages["/robots.txt"], api.ahead = reply("User-agent: *\nDisallow: /\n"), 35
    again.press("Enter")
    expect(widgets).to_contain_text([f"All {len(TRAINERS)} blocked"] * 2)
    widget.page.reload()
    expect(widget).to_contain_text(f"All {len(TRAINERS)} blocked")


def test_a_colour_that_the_author_sets_is_used_as_it_is(embed):
    places = {
        "text": (".card strong", "color"),
        "muted": (".purpose", "color"),
        "background": (".frame", "background-color"),
        "border": (".frame", "border-top-color"),
        "accent": (".footer a", "color"),
        "allowed": (".badge.allowed", "color"),
        "blocked": (".badge.blocked", "color"),
        "partial": (".badge.mostly-open", "color"),
    }
    markup = "".join(
        f'<may-crawl id="{name}" site="site.test" purposes="ai-training"></may-crawl>' for name in places
    )
    widgets = embed(markup, style="".join(f"#{name} {{ --maycrawl-{name}: #eee }}" for name in places))
    for index, (part, quality) in enumerate(places.values()):
        expect(widgets.nth(index).locator(part).first).to_have_css(quality, "rgb(238, 238, 238)")


def test_a_publishers_only_opt_out_is_shown(embed, site):
    site.pages["/robots.txt"] = reply(
        "User-agent: *\nContent-Signal: ai-train=no\nContent-Usage: /a/ search=n\n"
    )
    stated = embed('<may-crawl site="site.test" compact></may-crawl>').locator("[part=preferences] li")
    expect(stated).to_contain_text(["AI training: not permitted", "Search: not permitted under /a/"])

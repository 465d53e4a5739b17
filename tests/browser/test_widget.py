"""The widget on a second origin, under a strict policy."""

import re

import pytest
from playwright.sync_api import expect

from serve import Gateway
from tests.released import json_fields, lost
from tests.support.site import reply, running

ROBOTS = "User-agent: GPTBot\nDisallow: /\n\nUser-agent: *\nDisallow: /admin/\nDisallow: /<b>\n"
LISTEN = """
window.events = [];
for (const type of ["maycrawl-result", "maycrawl-error"])
  addEventListener(type, (event) => events.push({...event.detail, type}));
"""


@pytest.fixture
def embed(page, gateway, site):
    site.pages |= {"/robots.txt": reply(ROBOTS), "/llms.txt": reply("# Shop")}
    page.add_init_script(LISTEN)

    def load(markup, script=f"{gateway.url}/widget.js", style=""):
        policy = "default-src 'none'; script-src http://127.0.0.1:*; connect-src http://127.0.0.1:*; "
        policy += "style-src 'self'; img-src 'self'; require-trusted-types-for 'script'"
        site.pages["/style.css"] = reply(style, Content_Type="text/css")
        site.pages["/"] = reply(
            '<!doctype html><html lang="en"><title>Blog</title><link rel="stylesheet" href="style.css">'
            f'<script type="module" src="{script}"></script><main>{markup}</main>',
            Content_Type="text/html",
            Content_Security_Policy=policy,
        )
        page.goto(site.url)
        return page.locator("may-crawl")

    return load


def audits(page):
    return [url for url in page.requests if "/v1/" in url]


def test_with_no_attributes_it_is_a_checker_and_a_path_costs_no_request(embed, page, site):
    widget = embed("<may-crawl></may-crawl>")
    widget.get_by_label("Site").fill("site.test")
    page.keyboard.press("Enter")
    expect(widget.locator("[data-purpose=ai-training]")).to_contain_text("1 of 9 blocked")
    expect(widget.get_by_role("link", name="llms.txt")).to_be_visible()
    widget.get_by_label("Path to test").press_sequentially("/admin/x")
    expect(widget.locator("[data-token=ClaudeBot]")).to_contain_text("Line 5")
    widget.evaluate("element => element.setAttribute('path', '/<b>')")
    expect(widget.locator("[data-token=ClaudeBot] code")).to_have_text("Disallow: /<b>")
    page.wait_for_timeout(600)
    assert len(audits(page)) == 1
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
    expect(widgets.nth(0)).to_contain_text("/admin/ is blocked for 17 of 17")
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
    expect(widgets.nth(1)).to_contain_text("1 of 9 blocked")


def test_it_finds_the_api_under_a_path_prefix(embed, page, api):
    def prefixed(event, context):
        return api.handler(event | {"rawPath": event["rawPath"].replace("/tools/robots", "", 1)}, context)

    with running(Gateway(0, prefixed)) as other:
        widget = embed('<may-crawl site="site.test"></may-crawl>', f"{other.url}/tools/robots/widget.js")
        expect(widget).to_contain_text("1 of 9 blocked")
    assert audits(page)[0].startswith(f"{other.url}/tools/robots/v1/audit?")


def test_it_is_themed_by_variables_and_parts(embed):
    style = "may-crawl { --maycrawl-background: rgb(1, 2, 3) } may-crawl::part(card) { padding: 7px }"
    card = embed('<may-crawl site="site.test"></may-crawl>', style=style).locator(".card").first
    expect(card).to_have_css("background-color", "rgb(1, 2, 3)")
    expect(card).to_have_css("padding-top", "7px")


@pytest.mark.parametrize(("scheme", "colour"), [("light", "rgb(255, 255, 255)"), ("dark", "rgb(23, 29, 39)")])
def test_light_and_dark_are_both_accessible(embed, page, accessibility_faults, scheme, colour):
    page.emulate_media(color_scheme=scheme)
    widgets = embed('<may-crawl site="site.test"></may-crawl><may-crawl></may-crawl>')
    expect(widgets.locator(".card").first).to_have_css("background-color", colour)
    assert accessibility_faults() == []


def test_nothing_released_is_lost(embed, page, api):
    widgets = embed('<may-crawl site="site.test"></may-crawl><may-crawl site="10.0.0.7"></may-crawl>')
    expect(widgets.locator(".card").first).to_be_visible()
    expect(widgets.locator("[data-kind=address-refused]")).to_be_visible()
    script = api.get("/widget.js").body.decode()
    attributes = page.evaluate("customElements.get('may-crawl').observedAttributes")
    parts = widgets.locator("[part]").evaluate_all("all => all.flatMap(one => [...one.part])")
    found = [
        *(f"attribute {name}" for name in attributes + re.findall(r":host\(\[(theme)=", script)),
        *(f"part {name}" for name in parts),
        *(f"variable {name}" for name in re.findall(r"var\((--maycrawl-[a-z-]+)", script)),
        *(f"{event['type']} {field}" for event in page.evaluate("events") for field in json_fields(event)),
    ]
    assert lost("widget", found) == []

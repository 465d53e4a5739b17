import socket

import pytest
from playwright.sync_api import expect

from tests.support import hostile
from tests.support.site import redirect, reply

ROBOTS = """\
User-agent: *
Disallow: /admin/
Allow: /
Content-Signal: ai-train=no
Content-Usage: /open/ train-ai=y

User-agent: GPTBot
User-agent: CCBot
Disallow: /

User-agent: Foo
Disalow: /typo
Disallow: /foo
Sitemap: https://site.test/map.xml
"""
LLMS = "# Shop\n\n> Hats.\n\n## Docs\n- [Sizes](/sizes.md): in cm\n"


@pytest.fixture
def checked(page, gateway, site):
    site.pages |= {
        "/robots.txt": redirect("/real/robots.txt"),
        "/real/robots.txt": reply(ROBOTS),
        "/llms.txt": reply(LLMS),
    }
    page.goto(gateway.url)
    page.get_by_label("Domain or URL").fill("site.test")
    page.keyboard.press("Enter")
    expect(page.locator(".sentence")).to_contain_text("GPTBot may not fetch /: line 9")
    return page


def test_a_sites_report(checked):
    expect(checked.locator("[data-purpose=ai-training]")).to_contain_text("2 of 9 blocked")
    expect(checked.locator("#source")).to_contain_text("https://site.test/real/robots.txt")
    expect(checked.locator("#table tr[data-token]")).to_have_count(73)
    expect(checked.locator("[data-line='12'] + .finding")).to_contain_text("Disallow misspelt")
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
    expect(page.locator("[data-purpose=search]")).to_contain_text("All 17 blocked")
    editor.press_sequentially("a")
    expect(page.locator("[data-purpose=search]")).to_contain_text("All 17 let in")
    assert "?" not in page.url


def test_a_dropped_file_is_judged_by_its_bytes(page, gateway):
    page.goto(gateway.url)
    drop = """bytes => {
      const drop = new DataTransfer();
      drop.items.add(new File([new Uint8Array(bytes)], "robots.txt"));
      return drop;
    }"""
    page.dispatch_event(
        "body", "drop", {"dataTransfer": page.evaluate_handle(drop, list(ROBOTS.encode("utf-16")))}
    )
    expect(page.locator("#status")).to_contain_text("The file is UTF-16")
    page.locator("#picker").set_input_files(
        {"name": "robots.txt", "mimeType": "text/plain", "buffer": ROBOTS.encode()}
    )
    expect(page.get_by_label("Your robots.txt")).to_have_value(ROBOTS)


def test_editing_a_fetched_file_shows_what_changes(checked):
    checked.get_by_role("button", name="Edit this file").click()
    checked.get_by_label("Your robots.txt").fill(ROBOTS.replace("Allow: /", "Disallow: /shop/"))
    expect(checked.locator("#edit")).to_contain_text("/shop/ is now blocked for every unnamed crawler")


def test_choosing_a_policy_gives_a_file_with_the_same_line_ends(checked, site):
    site.pages["crlf.site.test/robots.txt"] = reply(ROBOTS.replace("\n", "\r\n"))
    checked.get_by_label("Domain or URL").fill("crlf.site.test")
    checked.get_by_role("button", name="Check", exact=True).click()
    expect(checked.locator("#source")).to_contain_text("crlf.site.test")
    checked.get_by_role("button", name="Make the new file").click()
    expect(checked.locator("#fix-result")).to_contain_text("/ is now blocked for ClaudeBot")
    with checked.expect_download() as download:
        checked.get_by_role("button", name="Download").click()
    data = download.value.path().read_bytes()
    assert data.startswith(ROBOTS.replace("\n", "\r\n").encode())
    assert data.endswith(b"User-agent: __usage_ai-training\r\nDisallow: /\r\n")
    checked.get_by_role("button", name="Copy", exact=True).click()
    assert "User-agent: ClaudeBot" in checked.evaluate("navigator.clipboard.readText()")
    checked.locator("select[name=ai-search]").select_option("block")
    expect(checked.locator("#fix-result")).to_be_empty()


def test_a_file_that_is_not_known_byte_for_byte_is_not_fixed(page, gateway, site):
    site.pages["/robots.txt"] = reply(b"User-agent: *\nDisallow: /caf\xe9\n")
    page.goto(gateway.url + "?site=site.test")
    page.get_by_role("button", name="Make the new file").click()
    expect(page.locator("#fix-result")).to_contain_text("byte for byte")


def test_an_edit_of_a_cut_file_is_not_fixed(page, gateway):
    page.goto(gateway.url)
    data = b"User-agent: *\nDisallow: /a\n" + (b"#" * 9999 + b"\n") * 60
    page.locator("#picker").set_input_files({"name": "robots.txt", "mimeType": "text/plain", "buffer": data})
    expect(page.locator("#status")).to_contain_text("only the first 500 KiB")
    page.get_by_label("Your robots.txt").press("a")
    expect(page.locator("#status")).not_to_contain_text("only the first 500 KiB")
    page.get_by_role("button", name="Make the new file").click()
    expect(page.locator("#fix-result")).to_contain_text("byte for byte")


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
    checked.get_by_role("button", name="Make the new file").click()
    expect(checked.locator("#fixed")).to_be_visible()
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


def test_the_api_reference(page, gateway, api, accessibility_faults):
    page.goto(gateway.url + "/docs")
    document = api.get("/openapi.json").json
    for methods in document["paths"].values():
        for operation in methods.values():
            for parameter in operation["parameters"]:
                expect(page.locator(f"#{operation['operationId']} dl")).to_contain_text(
                    parameter["description"]
                )
    codes = document["components"]["schemas"]["Problem"]["properties"]["code"]["oneOf"]
    expect(page.locator("#errors dt")).to_have_text([code["const"] for code in codes])
    expect(page.locator("#snippet")).to_contain_text(f'src="{gateway.url}/widget.js"></script>')
    for name, expected in (
        ("checkFile", "Blocked by rule"),
        ("diff", "/products/"),
        ("auditSite", "https://example.com/robots.txt"),
    ):
        section = page.locator(f"#{name}")
        section.get_by_text("Try it").click()
        section.get_by_role("button", name="Send the request").click()
        expect(section.get_by_role("status")).to_contain_text(expected)
    assert accessibility_faults() == []

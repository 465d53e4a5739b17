"""The API reference at /docs."""

import json
import subprocess

from playwright.sync_api import expect

from maycrawl._service.operations import OPERATIONS
from maycrawl_api.http.openapi import document
from tests.support.site import reply

VARYING = ("fetched_at", "generated_at", "cached")


def lasting(text):
    return json.loads(text, object_hook=lambda one: {k: v for k, v in one.items() if k not in VARYING})


def send(section):
    section.get_by_text("Try it").click()
    section.get_by_role("button", name="Send the request").click()
    return section.get_by_role("status")


def test_it_shows_the_whole_document(page, gateway, api, accessibility_faults):
    page.goto(gateway.url + "/docs/")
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
    expect(page.locator("#snippet")).to_contain_text("<may-crawl> <a href")
    page.set_viewport_size({"width": 375, "height": 800})
    assert accessibility_faults() == []
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_each_printed_command_gives_what_try_it_gives(page, gateway, site, tmp_path):
    site.pages["/robots.txt"] = reply("User-agent: *\nDisallow: /admin/\n")
    page.goto(gateway.url + "/docs")
    sections = page.locator("section:has(> pre.command)")
    expect(sections).to_have_count(sum(map(len, document()["paths"].values())) + 1)
    for section in sections.all():
        output = send(section)
        expect(output).to_contain_text("HTTP 200")
        command = section.locator("pre.command").text_content()
        printed = subprocess.run(["sh", "-c", command], cwd=tmp_path, capture_output=True, text=True).stdout
        assert lasting(printed) == lasting(output.locator("pre").text_content()), command
    expect(page.locator("#checkFile").get_by_role("status")).to_contain_text("Blocked by rule")


def test_every_route_that_is_served_is_there(page, gateway, api):
    page.goto(gateway.url + "/docs")
    expect(page.locator("#diff")).to_be_visible()
    shown = page.locator("#operations :is(h2, dt) code").all_inner_texts()
    assert {f"{method} {path}" for method, path in api.handler.routes} - set(shown) == set()


def test_the_required_fields_of_each_body_are_marked(page, gateway):
    page.goto(gateway.url + "/docs")
    for one in OPERATIONS:
        marked = page.locator(f"#{one.name} dt:has(+ dd > small:has-text('required'))")
        expect(marked).to_have_text(list(one.required))


def test_each_example_works_with_any_one_choice(page, gateway, site):
    site.pages["/robots.txt"] = reply("User-agent: *\nDisallow: /admin/\n")
    page.goto(gateway.url + "/docs")
    expect(page.locator("#diff")).to_be_visible()
    tried = []
    for section in page.locator("section:has(> pre.command)").all():
        expect(send(section)).to_contain_text("HTTP 200")
        for choice in section.locator("select").all():
            for value in (*choice.locator("option").all_inner_texts()[1:], "(default)"):
                choice.select_option(label=value)
                with page.expect_response("**/v1/**") as answer:
                    section.get_by_role("button", name="Send the request").press("Enter")
                assert answer.value.status == 200, answer.value.text()
                tried.append(value)
    assert {"caddy", "true", "google"} <= set(tried)


def test_a_list_is_typed_with_commas(page, gateway):
    page.goto(gateway.url + "/docs")
    section = page.locator("#auditFile")
    output = send(section)
    section.get_by_label("expect").fill("search=let-in, ai-training=blocked")
    section.get_by_label("expect").press("Enter")
    expect(output).to_contain_text('"expectation": "ai-training=blocked"')


def test_a_reply_that_is_no_json_shows_its_status(page, gateway):
    page.goto(gateway.url + "/docs")
    page.route("**/v1/**", lambda route: route.fulfill(status=502, body="Bad gateway"))
    expect(send(page.locator("#diff"))).to_contain_text("HTTP 502")


def test_a_request_that_gets_no_reply_times_out(page, gateway):
    page.add_init_script(
        "{ const after = AbortSignal.timeout; AbortSignal.timeout = (ms) => after(ms / 10); }"
    )
    page.goto(gateway.url + "/docs")
    page.route("**/v1/**", lambda route: None)
    expect(send(page.locator("#diff"))).to_contain_text("No reply came")
    page.unroute_all(behavior="ignoreErrors")

"""The page, /docs and the widget as static files, with the library in a worker or with an API elsewhere."""

import threading

import pytest
from playwright.sync_api import expect

import maycrawl
import static_site
from tests.browser.samples import (
    BLOCK_TRAINING,
    BLOG,
    FAULTY,
    MENDED,
    api_calls,
    check,
    downloaded,
    host_page,
    paste,
    press,
)
from tests.support.cases import exhaustive
from tests.support.data import ROOT
from tests.support.site import reply, running
from tests.support.static_host import STRICT, SUB_PATH, StaticHost, built

TRAINING_IS_OPEN = "AI companies may train on this site"


@pytest.fixture
def opened(page, host):
    page.goto(host.home)
    return page


def test_with_no_api_an_owner_goes_the_whole_way_and_the_text_stays_in_the_browser(
    opened, host, tmp_path, accessibility_faults
):
    page = opened
    paste(page, page.locator("#editor"), FAULTY)
    press(page, "Repair line 2")
    expect(page.locator("#step-effect")).to_contain_text("/admin/")
    press(page, BLOCK_TRAINING)
    assert downloaded(page, "Download").decode() == MENDED
    press(page, "Write server rules")
    expect(page.locator("#rules")).to_have_value(maycrawl.server_rules(MENDED, "nginx").text)
    for served, verdict in ((FAULTY, "Not yet"), (MENDED, "Live")):
        page.locator("#served").fill(served)
        press(page, "Check that it is live")
        expect(page.locator("#live-result strong").first).to_contain_text(verdict)
        expect(page.locator("#served")).to_have_value("")
    assert accessibility_faults() == []
    assert "our API" not in page.locator("body").inner_text()

    page.reload()
    expect(page.locator("#recorded")).to_contain_text("AI training")
    page.locator("#choices summary").click()
    press(page, "Take it all back")
    assert downloaded(page, "Download").decode() == FAULTY.replace("admin", "/admin")
    assert all(url.startswith((host.home, "blob:")) for url in page.requests)
    own = {f"GET /{SUB_PATH.replace(' ', '%20')}/{name}" for name in ("", *built())}
    assert set(host.requests) <= own


def test_the_page_shows_its_progress_and_takes_edits_while_python_loads(page, host):
    released = threading.Event()
    host.before["python_stdlib.zip"] = lambda: released.wait(60) and None
    page.goto(host.home)
    expect(page.locator("#python")).to_contain_text("Loading the checker")
    expect(page.locator("#python-bar[value^='0.']")).to_be_visible()
    page.locator("#editor").fill(FAULTY)
    assert downloaded(page, "Download").decode() == FAULTY
    page.locator("#editor").fill(MENDED)
    expect(page.locator("#plain-answer")).to_be_hidden()
    released.set()
    expect(page.locator("#plain-answer")).to_contain_text("AI training is blocked")
    expect(page.locator("#python")).to_be_hidden()


@pytest.mark.parametrize("lost", ["library.zip", *exhaustive("worker.js", "pyodide.asm.js", "WebAssembly")])
def test_python_that_does_not_start_gives_no_verdict_and_can_be_tried_again(browser, host, lost):
    host.before[lost] = lambda: 404
    host.policy = STRICT.replace(" 'wasm-unsafe-eval'", "") if lost == "WebAssembly" else STRICT
    with browser.new_context() as context:
        page = context.new_page()
        page.route("**/nothing", lambda _: None)  # This turns the browser's cache off.
        page.goto(host.home)
        page.locator("#editor").fill(FAULTY)
        cause = lost if lost in ("library.zip", "WebAssembly") else "did not load"
        expect(page.locator("#status [data-kind=python-failed]")).to_contain_text(cause)
        expect(page.locator("#report")).to_be_hidden()
        expect(page.locator("#python")).to_be_hidden()
        host.before, host.policy = {}, STRICT
        press(page, "Try again")
        expect(page.locator("#plain-answer")).to_contain_text(TRAINING_IS_OPEN)


def test_a_site_gets_the_steps_to_paste_its_file_and_no_verdict(opened):
    page = opened
    page.locator("#editor").fill(BLOG)
    press(page, "A live site")
    check(page, "Site.test/shop")
    for _ in range(2):
        steps = page.locator("#status [data-kind=no-api]")
        expect(steps.get_by_role("link")).to_have_attribute("href", "https://site.test/robots.txt")
        expect(page.locator("#report, #plain").locator("visible=true")).to_have_count(0)
        page.reload()
    press(page, "Paste the file")
    expect(page.locator("#editor")).to_have_value("")
    assert page.questions == ["confirm"]
    page.keyboard.insert_text("503 Service Unavailable\nnginx")
    expect(page.locator("#plain-answer")).to_contain_text("is not known")
    expect(page.locator("#edit")).to_be_hidden()


def test_text_that_was_to_stay_in_the_browser_is_not_sent_once_the_page_has_an_api(
    opened, host, gateway, tmp_path
):
    page, host.policy = opened, None
    page.locator("#editor").fill(BLOG)
    for api, kept in ((gateway.url, ""), (None, BLOG)):
        static_site.write(built(api), tmp_path / SUB_PATH)
        page.goto(f"{host.home}index.html?{bool(api)}#paste")
        expect(page.locator("#paste-form")).to_be_visible()
        expect(page.locator("#editor")).to_have_value(kept)
    assert api_calls(page) == []


def test_the_reference_runs_its_examples_in_the_browser_even_after_a_crash(opened):
    page = opened
    page.get_by_role("link", name="API", exact=True).click()
    page.locator("#checkUrls textarea").evaluate("area => area.value = '['.repeat(500_000)")
    outcomes = {"checkUrls": "It broke off", "diff": "HTTP 200", "auditSite": "cannot fetch other sites"}
    for name, words in outcomes.items():  # The first overflows the browser's stack, which ends Python.
        part = page.locator(f"#{name}")
        part.get_by_text("Try it").click()
        part.get_by_role("button").click()
        expect(part.get_by_role("status")).to_contain_text(words)
    page.get_by_role("link", name="maycrawl", exact=True).click()
    expect(page.locator("#editor")).to_be_visible()


def test_with_no_api_the_widget_shows_a_saved_report_and_asks_no_site(page, host, site, api, tmp_path):
    markup = '<may-crawl site="site.test"></may-crawl><may-crawl src="a.json"></may-crawl>'
    site.pages |= host_page(markup, "widget.js") | {"/a.json": reply(api.post("/v1/audit", BLOG).body)}
    site.pages["/widget.js"] = reply(built()["widget.js"], Content_Type="text/javascript")
    page.goto(site.url)
    expect(page.locator("may-crawl").first).to_contain_text("The site was not asked")
    expect(page.locator("may-crawl").last).to_contain_text("Crawler policy of")


def test_with_an_api_only_the_checks_go_there(page, gateway, site, tmp_path):
    site.pages["/robots.txt"] = reply(BLOG)
    with running(StaticHost(tmp_path, gateway.url)) as host:
        (tmp_path / "blog.html").write_text(
            f'<script type="module" src="{host.home}widget.js"></script>'
            '<may-crawl site="site.test"></may-crawl>'
        )
        page.goto(f"{host.home}../../blog.html")
        link = page.get_by_role("link", name="Full report")
        expect(link).to_have_attribute("href", f"{host.home}?site=site.test&path=%2F")
        page.goto(link.get_attribute("href"))
        press(page, BLOCK_TRAINING)
        assert downloaded(page, "Download") == maycrawl.fix(BLOG, "ai-training").data
        press(page, "Check that it is live")
        expect(page.locator("#live-result")).to_contain_text("Not yet")
        page.goto(f"{host.home}docs")
        expect(page.locator("#diff .command")).to_contain_text(f"{gateway.url}/v1/diff")
    assert {url[len(gateway.url) :][:4] for url in page.requests if url.startswith(gateway.url)} == {"/v1/"}
    assert sum(map(len, built(gateway.url).values())) < 400_000


def test_a_new_build_replaces_the_old_one_and_leaves_other_files(tmp_path):
    static_site.write(built(), tmp_path)
    own = {"CNAME": b"a.test", "robots.txt": b"#", "maycrawl-notes/a.txt": b"a"}
    static_site.write(own, tmp_path)
    static_site.write(built(), tmp_path)
    static_site.main(str(tmp_path), " https://api.test/prod/ ")
    found = {
        str(path.relative_to(tmp_path)): path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()
    }
    assert found == built("https://api.test/prod") | own


@pytest.mark.parametrize(
    "api", ["api.test", "http://api.test", 'https://a.test/"><b>', "https://a.test/?k=1"]
)
def test_an_address_that_is_no_apis_is_refused(api, tmp_path):
    with pytest.raises(SystemExit, match="ApiUrl"):
        static_site.main(str(tmp_path), api)
    assert list(tmp_path.iterdir()) == []


def test_the_docs_give_the_policy_that_is_tested():
    assert STRICT in (ROOT / "docs/page.md").read_text()


def test_a_host_that_refuses_the_worker_leaves_a_page_that_says_so(browser, host):
    host.policy = f"{STRICT}; require-trusted-types-for 'script'"
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(host.home)
        page.locator("#editor").fill(FAULTY)
        expect(page.locator("#status")).to_contain_text("does not allow a worker")

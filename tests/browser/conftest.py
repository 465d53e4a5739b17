import time

import pytest
from playwright.sync_api import expect

from maycrawl_api.aws.cache import FileCache
from maycrawl_api.service import Service
from serve import Gateway
from tests.browser.samples import BLOG, LLMS, ROBOTS, host_page
from tests.support.api import Client
from tests.support.chromium import chromium
from tests.support.data import ROOT
from tests.support.site import redirect, reply, running
from tests.support.static_host import STRICT, StaticHost

expect.set_options(timeout=20_000)

_LISTEN = """
window.events = [];
for (const type of ["maycrawl-result", "maycrawl-error"])
  addEventListener(type, (event) => events.push({...event.detail, type}));
"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def api(fetcher):
    """Its clock runs `ahead` seconds early."""
    client = Client(Service(FileCache(fetch=fetcher.fetch, clock=lambda: time.time() + client.ahead)))
    client.ahead = 0
    return client


@pytest.fixture
def gateway(api):
    with running(Gateway(0, api.handler)) as server:
        yield server


@pytest.fixture
def page(browser, gateway):
    """Fails the test on a script error, an alert, a policy violation or a request to another host.

    A question is kept in `questions`, and gets `agrees` for an answer.
    """
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    page = context.new_page()
    page.requests, page.questions, page.agrees, faults = [], [], True, []

    def answer(dialog):
        (faults if dialog.type == "alert" else page.questions).append(dialog.type)
        dialog.accept() if page.agrees else dialog.dismiss()

    page.on("request", lambda request: page.requests.append(request.url))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", answer)
    page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    yield page
    context.close()
    assert faults == []
    assert all(url.startswith(("http://127.0.0.1:", "blob:")) for url in page.requests)


@pytest.fixture
def host(tmp_path):
    """Serves the static site that has no API, under a strict policy."""
    with running(StaticHost(tmp_path, policy=STRICT)) as server:
        yield server


@pytest.fixture
def checked(page, gateway, site):
    """The page, showing site.test."""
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


@pytest.fixture
def publish(site, api):
    """Replaces site.test's file, and lets enough time pass for the API to fetch it again."""

    def replace(text):
        site.pages["/robots.txt"], api.ahead = reply(text), api.ahead + 35

    return replace


@pytest.fixture
def modules(page, site):
    """An empty page that can import the web code's own modules."""
    web = ROOT / "functions/api/web"
    for file in web.rglob("*.js"):
        site.pages[f"/{file.relative_to(web)}"] = reply(file.read_bytes(), Content_Type="text/javascript")
    site.pages["/"] = reply("<!doctype html>", Content_Type="text/html")
    page.goto(site.url)
    return page


@pytest.fixture
def embed(page, gateway, site):
    """Loads widgets on a second origin, under a strict policy."""
    site.pages |= {"/robots.txt": reply(BLOG), "/llms.txt": reply("# Shop")}
    page.add_init_script(_LISTEN)

    def load(markup, script=f"{gateway.url}/widget.js", style=""):
        site.pages |= host_page(markup, script, style)
        page.goto(site.url)
        return page.locator("may-crawl")

    return load


@pytest.fixture
def accessibility_faults(page):
    axe = ROOT / "node_modules/axe-core/axe.min.js"
    if not axe.exists():
        pytest.skip("axe-core is not installed; it takes npm")

    def run(*rules, within="html"):
        page.evaluate(axe.read_text() + ";0")
        result = page.evaluate(
            "given => axe.run(...given)", [within, {"preload": False} | ({"runOnly": rules} if rules else {})]
        )
        assert result["passes"]
        assert "equalRatio" not in str(result["incomplete"])  # axe leaves invisible text undecided.
        return [
            (violation["id"], violation["nodes"][0]["html"], violation["nodes"][0]["failureSummary"])
            for violation in result["violations"]
        ]

    return run

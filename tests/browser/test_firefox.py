"""The main flows, in Firefox."""

import pytest

import maycrawl
from tests.browser.samples import BLOCK_TRAINING, BLOG, FAULTY, MENDED, ROBOTS, host_page
from tests.support.data import TRAINERS
from tests.support.firefox import firefox, until
from tests.support.site import reply

ENTER, CONTROL, CONTROL_END = "\ue007", "\ue009", "\ue009\ue010"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("firefox")


@pytest.fixture(scope="module")
def fox(folder):
    with firefox(folder) as browser:
        yield browser


def found(selector, root="document"):
    return f"{root}?.querySelector({selector!r})"


def type_into(fox, selector, text, root="document"):
    fox.ask("ElementSendKeys", id=fox.element(found(selector, root)), text=text)


def press(fox, name):
    named = f"(one) => !one.disabled && (one.ariaLabel ?? one.textContent) === {name!r}"
    fox.ask("ElementClick", id=fox.element(f"[...document.querySelectorAll('button')].find({named})"))


def shows(fox, selector, words, root="document"):
    until(lambda: words in (fox.value(found(selector, root) + "?.innerText") or ""), words)


def test_the_widget_checks_a_site_and_reads_a_saved_report(fox, gateway, site, api):
    markup = '<may-crawl id="live"></may-crawl><may-crawl id="saved" src="a.json" path="/admin/"></may-crawl>'
    site.pages |= host_page(markup, f"{gateway.url}/widget.js", "#saved { --maycrawl-background: #fff }")
    site.pages |= {"/robots.txt": reply(BLOG), "/a.json": reply(api.post("/v1/audit", BLOG).body)}
    fox.ask("Navigate", url=site.url)
    live, saved = (f"document.getElementById('{name}').shadowRoot" for name in ("live", "saved"))
    shows(fox, "[data-token=ClaudeBot]", "Line 5", saved)
    type_into(fox, "form input", "site.test" + ENTER, live)
    shows(fox, "[data-purpose=ai-training]", f"1 of {len(TRAINERS)} blocked", live)
    assert fox.value(f"getComputedStyle({found('.frame', live)}).backgroundColor") == "lch(100 0 0)"
    type_into(fox, "[part=path] input", "/admin/x", live)
    shows(fox, "[data-token=ClaudeBot]", "Line 5", live)


def test_the_page_checks_repairs_fixes_and_matches_a_list(fox, gateway, site, folder):
    crlf = ROBOTS.replace("\n", "\r\n")
    site.pages["/robots.txt"] = reply(crlf)
    fox.ask("Navigate", url=gateway.url)
    type_into(fox, "#site", "site.test" + ENTER)
    shows(fox, ".sentence", "GPTBot may not fetch /: line 9")
    type_into(fox, "#path", "/admin/x")
    press(fox, "ClaudeBot")
    shows(fox, ".sentence", "ClaudeBot may not fetch /admin/x: line 2")

    (folder / "map.xml").write_text("<urlset><url><loc>https://site.test/admin/</loc></url></urlset>")
    type_into(fox, "#url-picker", str(folder / "map.xml"))
    shows(fox, "#url-result", "1 URL by line 2")

    press(fox, "Repair line 12")
    shows(fox, "#step-effect", "/typo")
    press(fox, "Undo")
    type_into(fox, "#editor", CONTROL_END)
    type_into(fox, "#editor", "# mine" + ENTER)
    shows(fox, "#edit", "No crawler's access changes")
    until(lambda: fox.value("!('stale' in document.body.dataset)"), "a current report")
    press(fox, BLOCK_TRAINING)
    shows(fox, "#new-file", "This blocks")
    fox.ask("Refresh")
    shows(fox, "#new-file", "This blocks")
    press(fox, "Download")
    saved, expected = folder / "robots.txt", maycrawl.fix(crlf + "# mine\r\n", block=["ai-training"]).data
    until(lambda: saved.exists() and saved.read_bytes() == expected, "the download")


def test_with_no_api_an_owner_pastes_repairs_blocks_and_downloads(fox, host, folder):
    (saved := folder / "robots.txt").unlink(missing_ok=True)
    fox.ask("Navigate", url=host.home)
    for keys in (FAULTY, *(CONTROL + key for key in "axv")):  # Cutting fills the clipboard.
        type_into(fox, "#editor", keys)
    press(fox, "Repair line 2")
    shows(fox, "#step-effect", "/admin/")
    until(lambda: fox.value("!('stale' in document.body.dataset)"), "a current report")
    press(fox, BLOCK_TRAINING)
    shows(fox, "#new-file", "What your edit changes from the file that you pasted")
    press(fox, "Download")
    until(lambda: saved.exists() and saved.read_text() == MENDED, "the download")

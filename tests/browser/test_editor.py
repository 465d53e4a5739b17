"""The editor keeps every byte, or says why it cannot."""

import pytest
from playwright.sync_api import expect

import maycrawl
from tests.browser.samples import BLOCK_TRAINING, ROBOTS, check, downloaded, paste, pick, press
from tests.support.site import reply

SMALL = "User-agent: *\nDisallow: /a\n"
PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x10"
LARGE = SMALL + ("#" * 9999 + "\n") * 60


@pytest.fixture
def editor(page, gateway):
    page.goto(gateway.url + "#paste")
    return page.get_by_label("Your robots.txt")


def append(editor, text):
    editor.press("Control+End")
    editor.press_sequentially(text)


@pytest.mark.parametrize(
    "text",
    [LARGE, "\ufeff" + SMALL.replace("\n", "\r\n"), "# \ufffd\rUser-agent: *\r\nAllow: /é\n"],
    ids=["over 500 KiB", "mark and CRLF", "mixed ends"],
)
def test_typing_keeps_all_other_bytes(page, editor, text):
    pick(page, text)
    expect(page.locator(".sentence")).to_be_visible()
    append(editor, "#")
    assert downloaded(page, "Download") == (text + "#").encode()


def test_a_file_over_the_limit_is_still_called_so_after_an_edit(page, editor):
    pick(page, LARGE)
    expect(page.locator("#findings")).to_contain_text("500 KiB")
    with page.expect_response("**/v1/audit?*"):
        append(editor, "#")
    expect(page.locator("body[data-stale]")).to_have_count(0)
    expect(page.locator("#findings")).to_contain_text("500 KiB")


def test_a_fetched_file_that_was_cut_is_not_edited(page, gateway, site):
    site.pages["/robots.txt"] = reply(LARGE)
    page.goto(gateway.url + "?site=site.test")
    press(page, "Edit this file")
    expect(page.locator("[data-kind=uneditable]")).to_contain_text("over 500 KiB")
    expect(page.get_by_label("Your robots.txt")).to_be_hidden()


@pytest.mark.parametrize(
    ("text", "codec", "name", "effect"),
    [
        ("User-agent: *\nDisallow: /café/\n", "cp1252", "Windows-1252", "/caf%C3%A9/"),
        ("# café\n" + SMALL, "cp1252", "Windows-1252", "No crawler's access changes"),
        (SMALL, "utf-16", "UTF-16", "/a"),
    ],
)
def test_another_encoding_is_locked_until_its_owner_converts_it(
    page, gateway, site, text, codec, name, effect
):
    site.pages["/robots.txt"] = reply(text.encode(codec))
    page.goto(gateway.url + "?site=site.test")
    press(page, "Edit this file")
    append(page.get_by_label("Your robots.txt"), "x")
    assert downloaded(page, "Download") == text.encode(codec)
    press(page, f"Convert it from {name} to UTF-8")
    expect(page.locator("#edit")).to_contain_text(effect)
    assert downloaded(page, "Download") == text.encode()


def test_a_replacement_character_is_no_reason_to_refuse_a_fix(page, gateway, site):
    site.pages["/robots.txt"] = reply("# \ufffd\n" + SMALL)
    page.goto(gateway.url + "?site=site.test")
    press(page, BLOCK_TRAINING)
    assert downloaded(page, "Download") == maycrawl.fix("# \ufffd\n" + SMALL, block=["ai-training"]).data


def test_a_file_that_was_saved_again_after_it_was_opened_still_works(page, editor, tmp_path):
    file = tmp_path / "robots.txt"
    file.write_text(SMALL)
    page.locator("#picker").set_input_files(file)
    expect(editor).to_have_value(SMALL)
    file.write_text(ROBOTS)
    page.get_by_label("Path or URL to test").fill("/a")
    page.get_by_label("Crawler or User-Agent header").fill("Mozilla/5.0 (compatible; GPTBot/1.2)")
    expect(page.locator(".sentence")).to_contain_text("GPTBot may not fetch /a: line 2")


def test_a_dropped_folder_is_named_and_the_draft_stays(page, editor, tmp_path):
    editor.fill(SMALL)
    box, session = editor.bounding_box(), page.context.new_cdp_session(page)
    drag = {
        "x": box["x"] + 9,
        "y": box["y"] + 9,
        "data": {"items": [], "files": [str(tmp_path)], "dragOperationsMask": 1},
    }
    for step in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", drag | {"type": step})
    expect(page.locator("#editor-refusal")).to_contain_text("is a folder")
    expect(editor).to_have_value(SMALL)


def test_a_pasted_file_brings_its_own_line_ends(page, editor):
    for text in (SMALL.replace("\n", "\r\n"), ROBOTS):
        paste(page, editor, text)
        assert downloaded(page, "Download") == text.encode()


def test_a_draft_is_not_thrown_away_without_asking(checked):
    page, editor = checked, checked.get_by_label("Your robots.txt")
    press(page, "Edit this file")
    append(editor, "# mine")
    page.agrees = False
    with page.expect_event("dialog"):
        pick(page, SMALL)
    press(page, "Paste or drop a file")
    editor.fill(SMALL)
    press(page, "A live site")
    press(page, "Edit your new file")
    page.reload()
    expect(editor).to_have_value(ROBOTS + "# mine")
    press(page, "Copy")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == ROBOTS + "# mine"
    pick(page, SMALL)
    expect(editor).to_have_value(SMALL)
    assert page.questions == ["confirm"]


@pytest.mark.parametrize("width", [1280, 375])
def test_the_editor_stays_where_it_is(page, editor, width):
    page.set_viewport_size({"width": width, "height": 800})
    place = "one => one.getBoundingClientRect().top + scrollY"
    top = editor.evaluate(place)
    paste(page, editor, ROBOTS)
    expect(page.locator("#plain")).to_be_visible()
    assert editor.evaluate(place) == top
    pick(page, ROBOTS.encode("utf-16"))
    expect(page.locator("#editor-lock")).to_contain_text("UTF-16")
    pick(page, PNG)
    expect(page.locator("#editor-refusal")).to_be_visible()
    assert editor.evaluate(place) == top


def test_no_file_locks_the_editor_for_good(page, editor):
    pick(page, SMALL)
    pick(page, PNG, "logo.png")
    expect(page.locator("#editor-refusal")).to_contain_text("logo.png is no text file")
    expect(editor).to_have_value(SMALL)
    pick(page, ROBOTS.encode("utf-16"))
    expect(editor).not_to_be_editable()
    paste(page, editor, SMALL)
    assert downloaded(page, "Download") == SMALL.encode()
    pick(page, ROBOTS.encode("utf-16"))
    expect(editor).not_to_be_editable()
    press(page, "Clear")
    expect(editor).to_be_editable()
    expect(editor).to_have_value("")


def test_lines_are_numbered_marked_and_reached(page, editor):
    pick(page, ROBOTS)
    expect(page.locator("#gutter .deciding")).to_have_attribute("data-line", "9")
    assert "Disalow" in page.locator("#gutter [data-line='12']").get_attribute("title")
    page.get_by_role("button", name="Line 12", exact=True).first.click()
    expect(editor).to_be_focused()
    assert editor.evaluate("one => one.value.slice(one.selectionStart, one.selectionEnd)") == "Disalow: /typo"


def test_a_repair_shows_its_effect_and_can_be_undone_after_more_typing(page, editor):
    pick(page, ROBOTS)
    page.get_by_role("button", name="Repair line 12").first.press("Enter")
    expect(editor).to_have_value(ROBOTS.replace("Disalow", "Disallow"))
    expect(page.locator("#step-effect")).to_contain_text("/typo")
    expect(page.get_by_role("button", name="Undo")).to_be_focused()
    append(editor, "# mine")
    press(page, "Undo")
    expect(editor).to_have_value(ROBOTS + "# mine")
    expect(editor).to_be_focused()


def test_the_notes_stay_open_while_typing(page, editor):
    pick(page, ROBOTS)
    page.locator("#findings summary").click()
    with page.expect_response("**/v1/audit?*"):
        append(editor, "#")
    expect(page.locator("body[data-stale]")).to_have_count(0)
    expect(page.locator("#findings details")).to_have_attribute("open", "")


def test_a_site_without_a_file_can_start_one(page, gateway):
    page.goto(gateway.url)
    check(page, "site.test")
    press(page, "Start a file")
    press(page, BLOCK_TRAINING)
    expect(page.locator("#new-file")).to_be_visible()
    robots = maycrawl.parse(downloaded(page, "Download"))
    assert [robots.allowed("/", name) for name in ("GPTBot", "Googlebot")] == [False, True]


def test_a_fix_that_is_not_met_does_not_look_like_success(page, editor):
    pick(page, "User-agent: *\nDisallow: /\n")
    page.get_by_text("Other choices").click()
    page.locator("select[name=ai-training]").select_option("allow")
    page.locator("select[name=search]").select_option("")
    press(page, "Make the new file")
    expect(page.locator("#fix-result [data-kind=unmet]")).to_contain_text("GPTBot")
    expect(page.locator("#new-file .primary")).to_have_count(0)


def test_a_verified_fix_with_many_changes_is_not_called_incomplete(page, editor):
    pick(page, "User-agent: *\n" + "".join(f"Disallow: /*a{n}\nAllow: /b{n}*c\n" for n in range(1500)))
    press(page, BLOCK_TRAINING)
    expect(page.locator("#new-file")).to_be_visible()
    expect(page.locator("#new-file")).not_to_contain_text("Incomplete")


def test_a_repairs_risk_is_shown_before_it_is_applied(page, editor):
    text = "User-agent: *\nDeny: /\n"
    [edit] = [one.edit for one in maycrawl.parse(text).warnings if one.edit]
    pick(page, text)
    expect(page.locator("#findings .risk")).to_contain_text(edit.risk)
    expect(editor).to_have_value(text)
    press(page, "Repair line 2 anyway")
    expect(editor).to_have_value(text.replace("Deny", "Disallow"))

"""One set of choices, which starts from the policy that the file records."""

import pytest
from playwright.sync_api import expect

import maycrawl
from maycrawl import PolicySection, SitePolicy
from tests.browser.samples import BLOCK_TRAINING, LATER, NEW, downloaded, press
from tests.support.data import WORDPRESS

OPENAI = ("GPTBot", "OAI-SearchBot", "ChatGPT-User")


@pytest.fixture
def choices(page, gateway, publish):
    """The open form, for a site that serves the text."""

    def show(text):
        publish(text)
        page.goto(gateway.url + "?site=site.test")
        page.get_by_text("Other choices").click()

    return show


def made(page, button="Make the new file"):
    press(page, button)
    return downloaded(page, "Download").decode()


def test_the_main_button_uses_the_form_and_says_what_it_does(page, choices):
    choices(WORDPRESS)
    page.get_by_label("Block only these paths").fill("/premium/")
    expect(page.locator("#next-step")).to_contain_text("This closes only /premium/.")
    page.locator("select[name=search]").select_option("block")
    expect(page.get_by_role("button", name=BLOCK_TRAINING)).to_have_count(0)
    assert (
        made(page, "Apply my choices")
        == maycrawl.fix(WORDPRESS, "ai-training,search", paths="/premium/").text
    )


def test_a_month_later_a_company_is_let_in_a_section_added_and_all_taken_back(
    page, choices, accessibility_faults
):
    choices(NEW)
    expect(page.locator("#recorded")).to_contain_text("Kept out of the whole site: AI training.")
    expect(page.locator("select[name=ai-training]")).to_have_value("block")
    page.get_by_role("checkbox", name="OpenAI").check()
    assert made(page) == maycrawl.fix(NEW, allow=OPENAI).text
    expect(page.locator("#fix-result")).to_contain_text("GPTBot")

    press(page, "Add a section")
    page.get_by_label("The section's paths").fill("/premium/")
    page.get_by_role("checkbox", name="AI search").check()
    assert accessibility_faults(within=".intro") == []
    policy = SitePolicy(["ai-training"], OPENAI, sections=[PolicySection(["/premium/"], ["ai-search"])])
    assert made(page) == maycrawl.fix(WORDPRESS, policy=policy).text
    assert made(page, "Take it all back") == WORDPRESS


@pytest.mark.parametrize(
    "policy",
    [
        SitePolicy(["*"], ["search", "GPTBot"], ["ai-input=no"], include_unconfirmed=False),
        SitePolicy(
            ["ai-search", "seo", "MyBot"], ["ai-search"], [], ["/a/", "/b,c"], ["/a/x/"], ["https://a.test/s"]
        ),
        SitePolicy(
            allow=OPENAI,
            sections=[PolicySection([], ["CCBot"]), PolicySection(["/p/"], ["ads", "search"], ["/p/f"])],
        ),
    ],
    ids=range(3),
)
def test_the_form_holds_any_policy_and_brings_its_file_up_to_date(page, choices, policy):
    stale = maycrawl.fix(WORDPRESS, policy=policy).text.replace("Disallow: /wp-admin/", "Disallow: /wp/", 1)
    choices(stale)
    expect(page.locator("#recorded")).to_contain_text("The file is out of date")
    assert made(page, "Bring the file up to date") == maycrawl.fix(stale).text


@pytest.mark.parametrize("button", [BLOCK_TRAINING, "Edit this file"])
def test_an_edit_starts_from_the_file_as_it_is_now(page, choices, publish, button):
    choices(WORDPRESS)
    publish(LATER)
    assert "Disallow: /new/" in made(page, button)


def test_a_policy_that_was_published_meanwhile_is_not_replaced_unseen(page, choices, publish):
    choices(WORDPRESS)
    publish(maycrawl.fix(WORDPRESS, "seo").text)
    press(page, BLOCK_TRAINING)
    expect(page.locator("#fix-status")).to_contain_text("Its policy is now another")
    expect(page.get_by_label("Other crawlers to block")).to_have_value("seo")
    expect(page.locator("#new-file")).to_be_hidden()


def test_the_editor_and_the_steps_have_one_file_and_one_download(page, choices):
    choices(WORDPRESS)
    made(page, BLOCK_TRAINING)
    press(page, "Go on in the editor")
    page.get_by_label("Your robots.txt").fill(f"# Mine\n{NEW}")
    for _ in range(2):
        expect(page.get_by_role("button", name="Download", exact=True)).to_have_count(1)
        assert downloaded(page, "Download").decode() == f"# Mine\n{NEW}"
        press(page, "A live site")


def test_an_error_names_the_field_that_the_owner_sees(page, choices):
    choices(WORDPRESS)
    status = page.locator("#fix-status")
    page.get_by_label("Block only these paths").fill("premium")
    press(page, BLOCK_TRAINING)
    expect(status).to_have_text("✎Check “Block only these paths”A path starts with a slash. Try /premium/.")
    expect(page.get_by_label("Block only these paths")).to_be_focused()
    expect(status).to_be_in_viewport()
    press(page, "Undo these choices")
    press(page, "Add a section")
    press(page, "Make the new file")
    expect(status).to_contain_text("“The section's paths” in section 1")


def test_a_block_that_was_edited_by_hand_is_overwritten_only_when_asked(page, choices):
    choices(NEW.replace("User-agent: CCBot\n", "User-agent: CCBot\nUser-agent: Mine\n"))
    press(page, "Take it all back")
    expect(page.locator("#fix-status")).to_contain_text('has "User-agent: Mine"')
    expect(page.locator("#fix-status")).not_to_contain_text("force")
    assert made(page, "Overwrite the block") == WORDPRESS

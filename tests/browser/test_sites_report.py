"""The HTML report of many sites."""

import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from tests.support.cli import run_here
from tests.support.site import reply

FILES = {
    "open.txt": "User-agent: *\nDisallow: /admin/\n",
    "shut.txt": "User-agent: *\nDisallow: /\n",
    "page.txt": "<!doctype html><html><body>Shop</body></html>",
    "less-one.txt": "User-agent: GPTBot\nDisallow: /\n",
    "only-one.txt": "User-agent: *\nDisallow: /\nUser-agent: GPTBot\nAllow: /\n",
}


@pytest.fixture
def report(page, site, tmp_path):
    def show(files):
        for name, text in files.items():
            (tmp_path / name).write_text(text)
        html = run_here(["audit", *files, "--format", "html"], tmp_path)[1]
        site.pages["/"] = reply(html, Content_Type="text/html")
        site.pages["/other"] = reply("<!doctype html>", Content_Type="text/html")
        page.goto(site.url)

    return show


def test_it_sorts_by_how_many_are_let_in_and_filters(report, page, accessibility_faults):
    report(FILES)
    sites = page.locator("tbody tr:visible a")
    page.get_by_role("button", name="AI training").click()
    expect(sites).to_have_text(["shut.txt", "only-one.txt", "less-one.txt", "open.txt", "page.txt"])
    cells = [text.splitlines()[0] for text in page.locator("tbody td:nth-child(2)").all_inner_texts()]
    totals = page.locator("tfoot td").first.inner_text().splitlines()
    assert sorted(totals) == sorted(f"{words}: {cells.count(words)}" for words in set(cells))
    assert accessibility_faults() == []


def test_the_filter_keeps_the_unsure_and_rules_the_totals_after_back_too(report, page, site):
    report(
        FILES
        | {"cut.txt": FILES["shut.txt"] + "#" * 600_000, "blog.txt": FILES["shut.txt"] + "Allow: /blog/\n"}
    )
    sites, choice = page.locator("tbody tr:visible a"), page.get_by_label("Show the sites that let in")
    everything = page.locator("tfoot").inner_text().split()
    choice.select_option(label="AI training")
    for move in (lambda: None, lambda: (page.goto(site.url + "/other"), page.go_back())):
        move()
        expect(sites).to_have_text(
            ["open.txt", "page.txt", "less-one.txt", "only-one.txt", "cut.txt", "blog.txt"]
        )
        expect(page.locator("section:visible")).to_have_count(6)
        expect(page.get_by_role("status")).to_contain_text(
            "4 that let AI training in, on some paths at least, and 2 for which"
        )
        expect(page.locator("tfoot th")).to_have_text("6 of 7 sites")
        expect(page.locator("tfoot td").first).to_contain_text("None let in: 2")
    page.reload()
    expect(sites).to_have_count(6 if choice.input_value() else 7)
    choice.select_option("")
    assert page.locator("tfoot").inner_text().split() == everything


def test_every_printed_page_of_the_matrix_has_its_headings(report, page):
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not on PATH")
    report({f"{number}.txt": "" for number in range(30)})
    text = subprocess.run(["pdftotext", "-", "-"], input=page.pdf(), capture_output=True, check=True).stdout
    sheets = [sheet for sheet in text.decode().split("Each site")[0].split("\f") if "All let in" in sheet]
    assert len(sheets) > 1
    assert all("Warnings" in sheet for sheet in sheets)

"""A list's doubts go wherever its entries go."""

import copy
import json
import pickle
from itertools import islice

import pytest

import maycrawl
from tests.support.cli import rows
from tests.support.doubts import CLOSED, codes, served
from tests.support.site import reply

COPIES = {
    "itself": lambda urls: urls,
    "list": list,
    "sorted": sorted,
    "set": set,
    "filtered": lambda urls: [url for url in urls if url.endswith("/a")],
    "lazy": lambda urls: (url for url in urls if url.endswith("/a")),
    "sliced": lambda urls: list(urls)[1:],
    "begun": lambda urls: islice(urls, 1),
    "joined": lambda urls: ["https://a.test/typed", *urls],
    "deep": lambda urls: copy.deepcopy(list(urls)),
    "pickled": lambda urls: pickle.loads(pickle.dumps(list(urls))),
}
PAGES = "<urlset><url><loc>https://a.test/a</loc></url><url><loc>https://a.test/b</loc></url>"
JOBS = [
    lambda urls: maycrawl.check(CLOSED, urls),
    lambda urls: maycrawl.check(CLOSED, by_path=urls),
    lambda urls: maycrawl.check_sites(urls, fetch=lambda _: served(CLOSED).source),
    lambda urls: maycrawl.impact("", CLOSED, urls),
    lambda urls: maycrawl.diff(CLOSED, CLOSED, urls=urls),
]


@pytest.mark.parametrize("name", COPIES)
def test_a_copy_of_a_list_that_was_cut_short_is_no_all_clear(name, tmp_path):
    (tmp_path / "cut.xml").write_text(PAGES + "<url><loc>https://a.test/adm")
    (tmp_path / "whole.xml").write_text(PAGES + "</urlset>")
    for job in JOBS:
        cut, whole = (
            job(COPIES[name](maycrawl.load_urls(tmp_path / one))) for one in ("cut.xml", "whole.xml")
        )
        assert (cut.status, whole.status) == (3, 3 if name == "begun" else 0)


def test_a_batch_has_the_doubts_and_the_names_of_a_copied_list(site, tmp_path):
    site.pages |= {"/robots.txt": reply(CLOSED), "/": reply("<title>A</title>")}
    (tmp_path / "sites.csv").write_text(f'Client,Site\nAcme,{site.url}/\nOther,"https://b.test\n')
    listed = list(maycrawl.load_sites(tmp_path / "sites.csv"))
    for job in (maycrawl.lint_sources, maycrawl.inspect_pages, maycrawl.audit_sites):
        batch = job(listed, allow_private=True)
        assert (len(batch), batch.status, codes(batch)) == (1, 3, ["entry-not-read"])
    assert batch[0].name == "Acme"


def test_a_copy_keeps_the_doubts_of_its_own_reading(tmp_path):
    (file := tmp_path / "map.xml").write_text(PAGES + "<url>")
    urls = maycrawl.load_urls(file)
    before = list(urls)
    file.write_text(PAGES + "</urlset>")
    after = list(urls)
    assert [maycrawl.check(CLOSED, one).status for one in (before, after)] == [3, 0]


def test_the_urls_of_a_checks_rows_keep_the_lists_doubts(tmp_path):
    (tmp_path / "map.xml").write_text(PAGES + "<url>")
    first = maycrawl.check(CLOSED, maycrawl.load_urls(tmp_path / "map.xml"))
    assert maycrawl.check(CLOSED, [row.url for row in first], "GPTBot").doubts == first.doubts != ()


def test_doubts_that_no_entry_carries_on_are_a_warning(tmp_path):
    (tmp_path / "map.xml").write_text(PAGES + "<url>")
    with pytest.warns(UserWarning, match="No result has this doubt of a list: .*map.xml"):
        maycrawl.check(CLOSED, [url.lower() for url in maycrawl.load_urls(tmp_path / "map.xml")])


def test_a_report_on_many_sites_names_what_was_not_read_of_their_list(cli, site, file):
    site.pages["/robots.txt"] = reply(CLOSED)
    (file.parent / "sites.csv").write_text(f'Client,Site\nAcme,{site.url}\nOther,"https://b.test\n')
    command = "audit --sites sites.csv --allow-private"
    printed = json.loads(cli(f"{command} --json")[1])
    own = maycrawl.to_json(
        maycrawl.audit_sites(maycrawl.load_sites(file.parent / "sites.csv"), allow_private=True)
    )
    assert [doubt["code"] for one in printed for doubt in one["doubts"]] == ["entry-not-read"]
    assert [one["source"] for one in own] == [site.url, ""]
    assert "line 3" in rows(cli(f"{command} --format csv")[1])[1]["cause"]

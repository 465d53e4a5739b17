"""A list's doubts go wherever its entries go."""

import copy
import pickle
from itertools import islice

import pytest

import maycrawl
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

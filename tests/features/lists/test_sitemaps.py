"""Finding a site's sitemaps, and reading on past their faults."""

import gzip
import json

import pytest

import maycrawl
from tests.support.site import TDMREP, redirect, reply


def urls_of(site):
    urls = maycrawl.sitemap_urls(maycrawl.fetch(site.url, allow_private=True), allow_private=True)
    return [url.removeprefix(site.url) for url in urls], urls


@pytest.mark.parametrize("robots", [reply("User-agent: *\nDisallow:\n"), reply(status=404)])
def test_with_no_sitemap_line_the_usual_address_is_tried_and_that_is_said(site, robots):
    site.pages["/robots.txt"] = robots
    absent = maycrawl.sitemap_urls(maycrawl.fetch(site.url, allow_private=True), allow_private=True)
    assert [one.code for one in maycrawl.check("", absent, by_path="/").doubts] == ["sitemap-not-read"]
    with pytest.raises(maycrawl.FileUnreadable, match=r"sitemap\.xml"):
        maycrawl.check("", ["/a", *absent])
    assert absent.status == 3
    site.pages["/sitemap.xml"] = reply("<urlset><url><loc>/a</loc></url></urlset>")
    pages, urls = urls_of(site)
    assert (pages, urls.status, f"{site.url}/sitemap.xml was tried" in urls.notes[0]) == (["/a"], 0, True)


def test_a_robots_txt_that_was_refused_may_name_more(site):
    site.pages |= {"/robots.txt": reply(status=403), "/sitemap.xml": reply("/a\n")}
    pages, urls = urls_of(site)
    assert (pages, urls.status) == (["/a"], 3)


def test_a_bad_address_is_named_and_the_rest_are_given_once(site):
    entries = "".join(f"<url><loc>{page}</loc></url>\n" for page in ("/a", "/b?c&d", "e", "/a", "/f"))
    body = gzip.compress(f"<urlset>{entries}{' ' * 2_000_000}</urlset>".encode())
    site.pages["/sitemap.xml"] = reply(body, Content_Encoding="gzip")
    pages, urls = urls_of(site)
    places = [doubt.message.partition(", ")[2][:6] for doubt in urls.doubts]
    assert (pages, places) == (["/a", "/f"], ["line 2", "line 3"])


def test_alternates_are_checked_or_named_as_left_out(site, tmp_path):
    links = "".join(
        f'<xhtml:link rel="alternate" hreflang="de" href="{one}"/>'
        for one in ("/de", "/a", "https://other.test/fr")
    )
    text = f"<urlset><url><loc>/a</loc>{links}</url></urlset>"
    site.pages["/sitemap.xml"] = reply(text)
    assert sorted(urls_of(site)[0]) == ["/a", "/de"]
    (tmp_path / "map.xml").write_text(text)
    urls = maycrawl.load_urls(tmp_path / "map.xml")
    assert (list(urls), "left out 3 hreflang alternates" in urls.notes[0]) == (["/a"], True)


def test_a_row_without_a_site_is_named(site, cli, tmp_path):
    (tmp_path / "sites.csv").write_text(f"Client;Website\nAda;{site.url}\nBob;\nCy;\n")
    _, out, err = cli(f"audit --sites {tmp_path}/sites.csv --allow-private --format text")
    assert ("Bob: not checked." in out, "Cy: not checked." in out) == (True, True)
    assert "sites.csv, line 4: the row names no site." in err


def sitemap(*urls, kind="url"):
    root = "urlset" if kind == "url" else "sitemapindex"
    return f"<{root}>{''.join(f'<{kind}><loc>{url}</loc></{kind}>' for url in urls)}</{root}>"


@pytest.fixture
def mapped(site):
    site.pages |= {
        "/robots.txt": reply(f"User-agent: *\nDisallow: /no\nSitemap: {site.url}/index.xml\n"),
        "/index.xml": reply(
            sitemap(
                *(f"{site.url}/{name}" for name in ("index.xml", "a.php", "b.txt", "b.txt")), kind="sitemap"
            )
        ),
        "/a.php": reply(gzip.compress(sitemap(f"{site.url}/yes", "https://other.test/no").encode())),
        "/b.txt": reply(f"{site.url}/yes\n{site.url}/no/1\n"),
    }
    return f"{site.url} --sitemaps --allow-private"


def test_sitemaps_are_followed_once_and_other_origins_are_counted_apart(cli, site, mapped):
    status, out, _ = cli(f"check {mapped} --json")
    report = json.loads(out)
    assert (status, [one["url"] for one in report["checks"]]) == (1, [f"{site.url}/yes", f"{site.url}/no/1"])
    assert ([url.split("/")[2] for url in report["other_origin"]], site.paths) == (
        ["other.test"],
        ["/robots.txt", "/index.xml", "/a.php", "/b.txt", TDMREP],
    )


@pytest.mark.parametrize(
    "page", [reply(status=404), reply("<html>"), reply("Not found"), redirect("file:///x")]
)
def test_a_sitemap_that_cannot_be_read_is_named_and_is_no_all_clear(cli, site, mapped, page):
    site.pages["/b.txt"] = page
    status, _, err = cli(f"check {mapped}")
    assert (status, f"{site.url}/b.txt" in err) == (3, True)


def test_sitemaps_go_through_the_guard(cli, site, file):
    file.write_text(f"Sitemap: {site.url}/a.xml\n")
    assert (cli("check robots.txt --sitemaps")[0], site.requests) == (3, [])
    assert "names no sitemap" in cli("check - --sitemaps")[2]


def test_a_diff_names_the_pages_that_it_opens_and_closes(cli, site, mapped):
    out = cli(f"diff {mapped} -", "User-agent: GPTBot\nDisallow: /yes\n")[1]
    assert "Of 2 pages, the edit closes 1 and opens 1." in out
    assert f"1 closed for AI training: GPTBot\n  {site.url}/yes\n" in out

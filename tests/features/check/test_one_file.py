"""Many URLs of one site, and many sites."""

import csv
import gzip
import hashlib
import io
import json
import threading
import time
from unittest.mock import ANY

import pytest

import maycrawl
from tests.support import hostile
from tests.support.cli import on_terminal
from tests.support.data import WORDPRESS
from tests.support.site import redirect, reply

HOSTILE = (
    "User-agent: =cmd|x\nUser-agent: *\nLicense: https://a.test/;=1+1|<script>\nDisallow: <img/src=x>\n"
    "Disallow: /é\n"
)


def rows(out):
    return list(csv.DictReader(io.StringIO(out.removeprefix("\ufeff"))))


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


def test_csv_has_a_row_for_each_url_and_crawler(cli):
    status, out, _ = cli("check robots.txt --urls - -a GPTBot -a seo --format csv", "/a\n/wp-admin/x\n")
    count = 1 + len(maycrawl.list_crawlers("seo").crawlers)
    assert (status, out.splitlines()[0], len(rows(out))) == (
        1,
        "url,user_agent,allowed,line,rule,state,ai-train,ai-input,search,doubts",
        2 * count,
    )
    assert (
        out.splitlines()[1 + count]
        == "/wp-admin/x,GPTBot,false,2,Disallow: /wp-admin/,ok,unstated,unstated,unstated,"
    )
    assert len(rows(cli("check robots.txt /a /wp-admin/ --only blocked --format csv")[1])) == 1


def test_a_long_result_is_summed_up_and_a_missing_list_leaves_no_half(cli):
    urls = "".join(f"/wp-admin/{n}\n/{n}\n" for n in range(600))
    heading, line = cli("check robots.txt --urls - -a GPTBot,CCBot", urls)[1].splitlines()
    assert (heading, line.split()[:3]) == ("600 of 1,200 blocked for GPTBot and CCBot", ["600", "line", "2:"])
    assert cli("check robots.txt --urls - --urls absent --format csv", urls)[:2] == (2, "")


def test_sitemaps_are_followed_once_and_other_origins_are_counted_apart(cli, site, mapped):
    status, out, _ = cli(f"check {mapped} --json")
    report = json.loads(out)
    assert (status, [one["url"] for one in report["checks"]]) == (1, [f"{site.url}/yes", f"{site.url}/no/1"])
    assert ([url.split("/")[2] for url in report["other_origin"]], site.paths) == (
        ["other.test"],
        ["/robots.txt", "/index.xml", "/a.php", "/b.txt"],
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


def test_the_route_fetches_only_robots_txt(api, site):
    site.pages["/robots.txt"] = reply(WORDPRESS)
    body = {
        "url": "site.test",
        "urls": ["https://site.test/wp-admin/", "https://other.test/"],
        "user_agents": ["GPTBot"],
    }
    found = api.post("/v1/check", json.dumps(body)).json
    assert found["checks"] == [
        {
            "url": body["urls"][0],
            "user_agent": "GPTBot",
            "allowed": False,
            "line": 2,
            "rule": "Disallow: /wp-admin/",
            "state": "ok",
            "uses": dict.fromkeys(("ai-train", "ai-input", "search"), "unstated"),
            "crawl_delay": None,
            "statements": [],
            "licences": [],
            "digest": hashlib.sha256(WORDPRESS.encode()).hexdigest(),
            "fetched_at": ANY,
            "doubts": [],
        }
    ]
    assert (found["other_origin"], site.paths) == (["https://other.test/"], ["/robots.txt"])


def test_the_route_keeps_its_limits(api):
    def post(text, count):
        urls = [f"/wp-admin/{'a' * 200}{n}" for n in range(count)]
        return api.post("/v1/check", json.dumps({"robots": text, "urls": urls, "user_agents": ["search"]}))

    full = post(WORDPRESS, 1000)
    assert (len(full.body) <= 2_000_000, full.json["omitted"], full.json["summary"][0]["blocked"]) == (
        True,
        ["checks.details", "checks"],
        1000,
    )
    assert [post(WORDPRESS, 1001).status, post(hostile.wildcards(400_000).decode(), 1000).status] == [
        400,
        400,
    ]


def test_every_site_gets_its_row_in_order_and_a_host_two_requests_at_most(cli, site):
    lock, open_now, seen = threading.Lock(), [], []

    def slowly(stream):
        with lock:
            open_now.append(1)
            seen.append(len(open_now))
        time.sleep(0.03)
        open_now.pop()
        stream.write(reply(WORDPRESS))

    site.pages |= {"/robots.txt": slowly, "/llms.txt": slowly}
    listed = ["robots.txt", *(f"{site.url}/{n}" for n in range(12))]
    status, out, _ = cli("audit --sites - --format csv --allow-private", "\n".join(listed))
    found = rows(out)
    assert (status, out.startswith("source,state,"), [row["source"] for row in found]) == (2, True, listed)
    assert (found[0]["cause"], found[1]["search"], max(seen)) == (
        '"robots.txt" is no site address.',
        "mostly-open",
        2,
    )


def test_a_sites_text_stays_text_in_each_format(cli, file):
    file.write_text(HOSTILE)
    (file.parent / "=1+é.txt").write_text(HOSTILE)
    out = cli("audit robots.txt =1+é.txt --format csv")[1]
    assert (out[0], rows(out)[1]["source"], ";=" in out) == ("\ufeff", "'=1+é.txt", False)
    table = cli("audit robots.txt --format markdown")[1].splitlines()
    assert (len({line.replace("\\|", "").count("|") for line in table}), "<" in table[2]) == (1, False)
    page = cli("audit robots.txt --format html")[1]
    assert (page.count("<script>"), "<img" in page, "&lt;img" in page) == (1, False, True)


def test_a_terminal_gets_a_progress_bar(file):
    assert "2/2" in on_terminal("audit robots.txt robots.txt --format csv", file.parent)

"""The add-on, in real crawls."""

import gzip
import json
import subprocess
import sys
import time
from itertools import pairwise

from maycrawl.integrations.scrapy.job_file import JobFile
from tests.support.data import ROOT
from tests.support.doubts import CLOSED
from tests.support.site import SITE_FILES, Site, in_turn, redirect, reply, running
from tests.support.spider import ENVIRONMENT, SETTINGS, Spider, crawl


def page(html="<p>Text", **headers):
    return reply(html, Content_Type="text/html", **headers)


def links(*paths):
    return page("".join(f'<a href="{path}">Link</a>' for path in paths))


def test_each_response_has_its_permission_and_a_closed_page_goes_to_the_errback(site, tmp_path):
    site.pages |= {
        "/robots.txt": reply(CLOSED),
        "/": links("/admin/", "/header", "/tag"),
        "/header": page(X_Robots_Tag="noai"),
        "/tag": page(gzip.compress(b'<meta name="robots" content="noml">'), Content_Encoding="gzip"),
    }
    got, failed, stats = crawl(tmp_path, [f"{site.url}/"])
    assert got == {f"{site.url}/": "unstated", f"{site.url}/header": "refused", f"{site.url}/tag": "refused"}
    assert (failed, stats["robotstxt/forbidden"]) == ({f"{site.url}/admin/": ["ok", False]}, 1)
    assert (site.paths[:2], len(site.paths), stats["downloader/request_count"]) == (SITE_FILES, 5, 3)


def test_a_site_with_a_delay_holds_up_no_other_and_its_redirects_are_still_filtered(site, tmp_path):
    site.pages |= {
        "/robots.txt": reply(f"{CLOSED}Crawl-delay: 0.4"),
        "/0": page('<img src="/1.png">'),
        "/1": redirect("/0"),
        "/1.png": reply(),
    }
    with running(Site()) as other:
        other.pages |= {f"/{number}": links(f"/{number + 1}") for number in range(10)}
        urls = [*(f"{site.url}/{number}" for number in range(6)), f"{other.url}/0"]
        got, _, stats = crawl(tmp_path, urls, CONCURRENT_REQUESTS=2)
    assert min(b - a for a, b in pairwise(site.times)) >= 0.4
    assert (len(other.paths), other.times[-1] < site.times[4]) == (13, True)
    assert (site.paths.count("/0"), f"{site.url}/1.png" in got, stats["downloader/request_count"]) == (
        1,
        True,
        18,
    )


def test_retry_after_also_stops_the_requests_that_stand_in_the_slots_queue(site, tmp_path):
    def slowly_refuse(out):
        time.sleep(0.3)
        site.pages["/2"] = page()
        out.write(reply(status=429, Retry_After=1))

    paths = [f"/{number}" for number in range(5)]
    site.pages |= dict.fromkeys(paths, page()) | {"/": links(*paths), "/2": slowly_refuse}
    got, failed, stats = crawl(
        tmp_path, [f"{site.url}/"], CONCURRENT_REQUESTS_PER_DOMAIN=1, DOWNLOAD_DELAY=0.1
    )
    refused = site.paths.index("/2")
    assert site.times[refused + 1] - site.times[refused] >= 1.3
    assert (len(got), failed, stats["retry/count"], refused < 6) == (6, {}, 1, True)


def test_an_outage_is_waited_out_and_one_that_lasts_goes_to_the_errback(site, tmp_path):
    down = reply(status=503, Retry_After=1)
    site.pages |= {"/robots.txt": in_turn(down, reply(CLOSED)), "/": page()}
    with running(Site()) as other:
        other.pages["/robots.txt"] = down
        got, failed, stats = crawl(
            tmp_path, [f"{site.url}/", f"{site.url}/admin/", f"{other.url}/"], RETRY_TIMES=1
        )
    assert list(got) == [f"{site.url}/"]
    assert failed == {f"{site.url}/admin/": ["ok", False], f"{other.url}/": ["unreachable", True]}
    assert (other.paths, stats["maycrawl/given_up"]) == (["/robots.txt"] * 2, 1)


def test_with_a_jobdir_what_was_put_off_is_fetched_by_the_next_run(site, tmp_path):
    site.pages |= {"/robots.txt": in_turn(reply(status=503), reply(CLOSED)), "/": page()}
    runs = [crawl(tmp_path, [f"{site.url}/"], JOBDIR="job", RETRY_TIMES=0)[:2] for _ in range(3)]
    assert runs == [[{}, {}], [{f"{site.url}/": "unstated"}, {}], [{}, {}]]


def test_a_delay_beyond_the_limit_ends_the_crawl(site, tmp_path):
    site.pages["/robots.txt"] = reply(f"{CLOSED}Crawl-delay: 3600")
    assert crawl(tmp_path, [f"{site.url}/"])[1] == {f"{site.url}/": ["ok", True]}


def test_a_page_from_the_cache_does_not_keep_its_sites_turn(site, tmp_path):
    site.pages |= {"/robots.txt": reply(f"{CLOSED}Crawl-delay: 0.1"), "/": links("/a"), "/a": page()}
    runs = [crawl(tmp_path, [f"{site.url}/"], HTTPCACHE_ENABLED=True)[0] for _ in range(2)]
    assert (runs[0] == runs[1], len(runs[1]), site.paths.count("/a")) == (True, 2, 1)


def test_the_next_run_keeps_to_a_retry_after_that_the_last_one_got(site, tmp_path):
    site.pages["/"] = reply(status=429, Retry_After=3600)
    for _ in range(2):
        crawl(tmp_path, [f"{site.url}/"], JOBDIR="job")
    assert site.paths.count("/") == 1


def test_downloads_that_bypass_the_scheduler_wait_without_holding_up_other_sites(site, tmp_path):
    down = reply(status=503, Retry_After=6)  # Scrapy may take five seconds to see that a place is free.
    with running(Site()) as images:
        images.pages |= {
            "/robots.txt": in_turn(down, reply(CLOSED)),
            "/a.png": reply(),
        }
        site.pages |= {f"/{number}": links(f"/{number + 1}") for number in range(5)}
        site.pages["/0"] = page(f'<a href="/1">Link</a><img src="{images.url}/a.png">')
        got = crawl(tmp_path, [f"{site.url}/0"], CONCURRENT_REQUESTS=1)[0]
    assert (f"{images.url}/a.png" in got, site.times[-1] < images.times[1]) == (True, True)


def test_the_shell_is_told_of_a_wait_that_is_too_long(site, tmp_path):
    site.pages["/robots.txt"] = reply(f"{CLOSED}Crawl-delay: 3600")
    settings = [
        f"--set={name}={json.dumps(value) if name == 'ADDONS' else value}" for name, value in SETTINGS.items()
    ]
    command = [sys.executable, "-m", "scrapy.cmdline", "shell", site.url, "-c", "response", *settings]
    done = subprocess.run(command, cwd=tmp_path, env=ENVIRONMENT, capture_output=True, text=True, timeout=30)
    assert ("wants a wait" in done.stderr, site.paths) == (True, ["/robots.txt"]), done.stderr


def test_the_stored_format_opens():
    [left] = JobFile(ROOT / "tests/data/scrapy-job-1").load(Spider())
    assert (left.origin, left.free_at, left.requests[0].url) == (
        "https://a.test",
        1_800_000_000,
        "https://a.test/page",
    )

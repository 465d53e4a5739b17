import subprocess
import sys
import urllib.robotparser

import pytest

from maycrawl.integrations.robotparser import RobotFileParser
from maycrawl.integrations.scrapy import RobotParser
from tests.support.cli import ENVIRONMENT
from tests.support.site import reply

TEXT = (
    "User-agent: Oddity\nCrawl-delay: 2\nRequest-rate: 3/20\nDisallow: /no\nSitemap: https://a.test/map.xml\n"
)
SPIDER = """
import sys, scrapy, scrapy.crawler
class Spider(scrapy.Spider):
    name, start_urls = "all", sys.argv[1:]
    def parse(self, response):
        return response.follow_all(css="a")
process = scrapy.crawler.CrawlerProcess({
    "ROBOTSTXT_OBEY": True,
    "ROBOTSTXT_PARSER": "maycrawl.integrations.scrapy.RobotParser",
    "USER_AGENT": "Mozilla/5.0 (compatible; Oddity/1.0)",
    "TELNETCONSOLE_ENABLED": False,
})
process.crawl(Spider)
process.start()
"""


def test_a_real_scrapy_crawl_skips_just_the_closed_pages(site, tmp_path):
    links = reply(
        "".join(f'<a href="{path}">a</a>' for path in ("/yes", "/no", "/no/but", "/a.pdf")),
        Content_Type="text/html",
    )
    site.pages |= {"/": links, "/robots.txt": reply(TEXT + "Allow: /no/but\nDisallow: /*.pdf$\n")}
    subprocess.run(
        [sys.executable, "-c", SPIDER, site.url + "/"],
        cwd=tmp_path,
        env=ENVIRONMENT,
        check=True,
        capture_output=True,
    )
    assert sorted(site.paths) == ["/", "/no/but", "/robots.txt", "/yes"]


@pytest.mark.parametrize("status", [200, 401, 404, 503])
def test_it_stands_in_for_urllib(site, status):
    site.pages["/robots.txt"] = reply(TEXT, status)

    def answers(parser):
        before = parser.can_fetch("Oddity", "/yes")
        parser.read()
        verdicts = [
            parser.can_fetch(name, site.url + path)
            for name in ("Oddity/1.0", "*")
            for path in ("/no", "/yes")
        ]
        return (
            before,
            verdicts,
            parser.crawl_delay("Oddity"),
            parser.request_rate("Oddity"),
            parser.site_maps(),
            parser.mtime() > 0,
        )

    url = f"{site.url}/robots.txt"
    assert answers(RobotFileParser(url)) == answers(urllib.robotparser.RobotFileParser(url))


@pytest.mark.parametrize(
    "url", ["https://a.test/no" + "a" * 100_000, "http://[/no", "/no\ud800\udcff", "no.md"], ids=range(4)
)
@pytest.mark.parametrize(
    "agent", ["Oddity", "Mozilla/5.0 " + "(x; y) " * 5000 + "Oddity/1.0"], ids=["short", "long"]
)
def test_no_url_or_header_raises(url, agent):
    parser, scrapys = RobotFileParser(), RobotParser.from_crawler(None, TEXT.encode())
    parser.parse(TEXT.splitlines())
    assert [
        parser.can_fetch(agent, url),
        scrapys.allowed(url.encode("utf-8", "surrogatepass"), agent.encode()),
    ] == [False, False]
    assert [parser.can_fetch("", url), scrapys.allowed(url, b"\xff" * 9999), scrapys.crawl_delay(agent)] == [
        True,
        True,
        2,
    ]

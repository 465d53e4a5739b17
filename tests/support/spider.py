"""A real Scrapy spider with the add-on, in a process of its own. It follows every link."""

import json
import subprocess
import sys

import scrapy
from scrapy.crawler import AsyncCrawlerProcess

from tests.support.data import ROOT

ENVIRONMENT = {"PYTHONPATH": f"{ROOT}:{ROOT / 'layers/matcher'}"}
SETTINGS = {
    "ADDONS": {"maycrawl.integrations.scrapy.Addon": 0},
    "USER_AGENT": "AcmeBot/1.0",
    "ROBOTSTXT_OBEY": True,
    "MAYCRAWL_ALLOW_PRIVATE": True,
    "TELNETCONSOLE_ENABLED": False,
    "REMOTE_CONTROL_ENABLED": False,
    "LOG_LEVEL": "INFO",
}


class Spider(scrapy.Spider):
    name = "links"

    def __init__(self, **options):
        super().__init__(**options)
        self.got, self.failed = {}, {}

    async def start(self):
        for url in self.start_urls:
            yield scrapy.Request(url, errback=self.on_failure)

    async def parse(self, response):
        self.got[response.url] = response.meta["maycrawl"].uses["ai-train"]
        for link in response.css("a::attr(href)").getall():
            yield response.follow(link, errback=self.on_failure)
        for link in response.css("img::attr(src)").getall():  # As a media pipeline fetches.
            image = await self.crawler.engine.download_async(response.follow(link))
            self.got[image.url] = image.meta["maycrawl"].uses["ai-train"]

    def on_failure(self, failure):
        found = getattr(failure.value, "permission", None)
        self.failed[failure.request.url] = (
            [found.state, bool(found.retry_at)] if found is not None else repr(failure.value)
        )


def crawl(folder, urls, **settings):
    """The pages that it got with their `ai-train`, those that failed, and its statistics."""
    done = subprocess.run(
        [sys.executable, "-m", __name__, json.dumps(SETTINGS | settings), *urls],
        cwd=folder,
        env=ENVIRONMENT,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (done.returncode, "Traceback" in done.stderr) == (0, False), done.stderr
    return json.loads(done.stdout)


if __name__ == "__main__":
    process = AsyncCrawlerProcess(json.loads(sys.argv[1]))
    crawler = process.create_crawler(Spider)
    process.crawl(crawler, start_urls=sys.argv[2:])
    process.start()
    print(json.dumps([crawler.spider.got, crawler.spider.failed, crawler.stats.get_stats()], default=str))

"""For Scrapy's own middleware: ROBOTSTXT_PARSER = "maycrawl.integrations.scrapy.RobotParser"."""

from typing import Self

from ..._base.octets import as_bytes
from ..._base.paths import sent_path
from ..._core.document import Document


class RobotParser:
    def __init__(self, robotstxt_body: bytes | str) -> None:
        self._document = Document(as_bytes(robotstxt_body))

    @classmethod
    def from_crawler(cls, crawler: object, robotstxt_body: bytes) -> Self:
        return cls(robotstxt_body)

    def allowed(self, url: str | bytes, user_agent: str | bytes) -> bool:
        text = url if isinstance(url, str) else url.decode("utf-8", "surrogateescape")
        return self._document.allows(self._document.identify_sent(user_agent), sent_path(text))[0]

    def crawl_delay(self, user_agent: str | bytes) -> float | None:
        return self._document.crawl_delay(self._document.identify_sent(user_agent))

"""The one setting that makes a spider polite: ADDONS = {"maycrawl.integrations.scrapy.Addon": 0}."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from scrapy.settings import BaseSettings


class Addon:
    def update_settings(self, settings: "BaseSettings") -> None:
        from scrapy.downloadermiddlewares.robotstxt import RobotsTxtMiddleware

        from .middlewares import Gate, ResponseReader

        name = "DOWNLOADER_MIDDLEWARES"
        settings.set_in_component_priority_dict(name, RobotsTxtMiddleware, None)
        # The gate comes after all that may change a request, and before the statistics count it as sent.
        settings.setdefault_in_component_priority_dict(name, Gate, 840)
        # The reader gets only the last response, and gets it unpacked.
        settings.setdefault_in_component_priority_dict(name, ResponseReader, 110)

"""Filling a client's folder from robots.txt records, such as Common Crawl's. It needs maycrawl[warc]."""

from .job import Filled, fill

__all__ = ["Filled", "fill"]

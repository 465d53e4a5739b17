"""The requests that were put off when a crawl ended, kept in JOBDIR as Scrapy keeps its own queue."""

import logging
import pickle
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from scrapy import Request, Spider
from scrapy.utils.request import request_from_dict

from ..._base.wording import counted
from ..._io.files import replace_file

logger = logging.getLogger("maycrawl")


class LeftOver(NamedTuple):
    origin: str
    free_at: float
    """The timestamp before which the origin must not be asked."""
    requests: list[Request]


class JobFile:
    """The digit in its name is the format's version."""

    def __init__(self, folder: str) -> None:
        self._path = Path(folder, "maycrawl-put-off-1.pickle")

    def load(self, spider: Spider) -> Iterator[LeftOver]:
        """The file stays until the next one replaces it, so that a crash loses nothing."""
        for origin, free_at, saved in pickle.loads(self._path.read_bytes()) if self._path.exists() else ():
            yield LeftOver(
                origin, free_at, [request_from_dict(pickle.loads(one), spider=spider) for one in saved]
            )

    def save(self, left: list[LeftOver], spider: Spider) -> None:
        rows = [(origin, free_at, list(_pickled(requests, spider))) for origin, free_at, requests in left]
        replace_file(self._path, pickle.dumps(rows))
        if count := sum(len(saved) for _, _, saved in rows):
            logger.warning("Put off %s until the next run with this JOBDIR.", counted(count, "request"))


def _pickled(requests: list[Request], spider: Spider) -> Iterator[bytes]:
    for request in requests:
        try:
            yield pickle.dumps(request.to_dict(spider=spider))
        except (ValueError, TypeError, AttributeError, pickle.PicklingError) as error:
            logger.error("%s cannot be saved for the next run: %s", request, error)

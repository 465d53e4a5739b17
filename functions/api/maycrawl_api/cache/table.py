"""Fetched files in DynamoDB, shared by all instances.

An item is `pk` (the file's address), `expires_at`, `format`, `about` (JSON) and `body` (zlib). The cache is
disposable: to change the layout, raise FORMAT, and older items become misses.
"""

import json
import time
import zlib
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, TypeVar

from maycrawl import Fetched
from maycrawl.hosting import MAX_FILE_BYTES, Deadline, in_background

if TYPE_CHECKING:
    from mypy_boto3_dynamodb import DynamoDBClient

FORMAT = "1"
MAX_STORED_BYTES = 128 * 1024
"""A write is billed by the kilobyte. A larger file stays in memory only."""
TIMEOUT_SECONDS = 1.0

T = TypeVar("T")
Item = dict[str, Any]


class TableFailure(Exception):
    """DynamoDB was slow or gave an error."""


class Table:
    def __init__(self, name: str) -> None:
        self._name = name

    @cached_property
    def _client(self) -> "DynamoDBClient":
        import boto3
        from botocore.config import Config

        limits = Config(
            connect_timeout=TIMEOUT_SECONDS, read_timeout=TIMEOUT_SECONDS, retries={"total_max_attempts": 1}
        )
        return boto3.session.Session().client("dynamodb", config=limits)

    def get(self, urls: Sequence[str]) -> dict[str, Fetched | None]:
        def get_one(client: "DynamoDBClient", url: str) -> Fetched | None:
            return _decode(url, client.get_item(TableName=self._name, Key={"pk": {"S": url}}).get("Item", {}))

        return dict(zip(urls, self._each(get_one, urls), strict=True))

    def put(self, files: Sequence[tuple[Fetched, int]]) -> None:
        items = [_encode(file, expires_at) for file, expires_at in files]
        small = [item for item in items if len(item["body"]["B"]) <= MAX_STORED_BYTES]
        self._each(lambda client, item: client.put_item(TableName=self._name, Item=item), small)

    def _each(self, call: Callable[["DynamoDBClient", Any], T], arguments: Sequence[Any]) -> list[T]:
        """Side by side, under one deadline: botocore's own time-outs let a dripping reply run on."""
        try:
            client = self._client
            deadline = Deadline(TIMEOUT_SECONDS)
            pending = [in_background(partial(call, client, argument)) for argument in arguments]
            return [future.result(deadline.left()) for future in pending]
        except Exception as error:  # Whatever went wrong, the answer must still come.
            raise TableFailure(type(error).__name__) from error


def _encode(file: Fetched, expires_at: int) -> Item:
    about = [
        file.state,
        int(file.fetched_at.timestamp()),
        file.status,
        file.truncated,
        file.redirects,
        file.problem,
    ]
    return {
        "pk": {"S": file.url},
        "expires_at": {"N": str(expires_at)},
        "format": {"N": FORMAT},
        "about": {"S": json.dumps(about)},
        "body": {"B": zlib.compress(file.body)},
    }


def _decode(url: str, item: Item) -> Fetched | None:
    """None for an item that is absent, expired (DynamoDB deletes late), of another format or damaged."""
    try:
        if item["format"]["N"] != FORMAT or float(item["expires_at"]["N"]) <= time.time():
            return None
        inflater = zlib.decompressobj()
        body = inflater.decompress(item["body"]["B"], MAX_FILE_BYTES + 1)
        match json.loads(item["about"]["S"]):
            case [
                "ok" | "missing" | "forbidden" | "unreachable" as state,
                int(fetched_at),
                int() | None as status,
                bool(truncated),
                list(redirects),
                str() | None as problem,
            ] if inflater.eof:
                when = datetime.fromtimestamp(fetched_at, UTC)
                return Fetched(url, state, when, status, body, truncated, tuple(map(str, redirects)), problem)
    except (KeyError, ValueError, OverflowError, zlib.error):
        pass
    return None

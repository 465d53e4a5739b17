"""The meter's table: counters that are added to on a condition, and small records.

Unlike the cache, this is stored data. Every item carries FORMAT, and a later release must read it.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from maycrawl.hosting import Deadline

from .. import clients

if TYPE_CHECKING:
    from mypy_boto3_dynamodb import DynamoDBClient

FORMAT = 1

T = TypeVar("T")
Value = int | str | bytes
Record = dict[str, Any]


class LedgerFailure(Exception):
    """DynamoDB was slow or gave an error. A write may or may not have happened."""


class Ledger:
    def __init__(self, name: str, seconds: float = 1.0) -> None:
        self._name, self._seconds = name, seconds

    @cached_property
    def _client(self) -> "DynamoDBClient":
        client: DynamoDBClient = clients.client("dynamodb", self._seconds)
        return client

    def get(self, pk: str) -> Record:
        """Empty where there is none."""
        found = self._call(
            lambda client: client.get_item(TableName=self._name, Key={"pk": {"S": pk}}, ConsistentRead=True)
        )
        return _record(found.get("Item", {}))

    def update(
        self,
        pk: str,
        *,
        add: Mapping[str, int] = {},
        put: Mapping[str, Value] = {},
        put_once: Mapping[str, Value] = {},
        if_below: Mapping[str, int] = {},
    ) -> Record | None:
        """The item afterwards. None, and no change, where a counter is not below its bound."""
        if any(bound <= 0 for bound in if_below.values()):
            return None
        once = {"format": FORMAT, **put_once}
        settings = [f"#{name} = :put_{name}" for name in put]
        settings += [f"#{name} = if_not_exists(#{name}, :once_{name})" for name in once]
        additions = ", ".join(f"#{name} :add_{name}" for name in add)
        parts = {"add": add, "put": put, "once": once, "below": if_below}
        request: dict[str, Any] = {
            "TableName": self._name,
            "Key": {"pk": {"S": pk}},
            "UpdateExpression": f"SET {', '.join(settings)}" + (f" ADD {additions}" if add else ""),
            "ExpressionAttributeNames": {f"#{name}": name for part in parts.values() for name in part},
            "ExpressionAttributeValues": {
                f":{kind}_{name}": _typed(value)
                for kind, part in parts.items()
                for name, value in part.items()
            },
            "ReturnValues": "ALL_NEW",
        }
        if if_below:
            request["ConditionExpression"] = " AND ".join(
                f"(attribute_not_exists(#{name}) OR #{name} < :below_{name})" for name in if_below
            )

        def write(client: "DynamoDBClient") -> Record | None:
            try:
                return _record(client.update_item(**request)["Attributes"])
            except client.exceptions.ConditionalCheckFailedException:
                return None

        return self._call(write)

    def starting_with(self, prefix: str) -> Iterator[Record]:
        """It reads the whole table, so it is for the operator's tools only."""
        pages = self._client.get_paginator("scan").paginate(
            TableName=self._name,
            ConsistentRead=True,
            FilterExpression="begins_with(pk, :prefix)",
            ExpressionAttributeValues={":prefix": {"S": prefix}},
        )
        return (_record(item) for page in pages for item in page["Items"])

    def _call(self, call: Callable[["DynamoDBClient"], T]) -> T:
        try:
            client = self._client
            return Deadline(self._seconds).run(lambda: call(client))
        except Exception as error:
            raise LedgerFailure(type(error).__name__) from error


def _typed(value: Value) -> Record:
    return {"N": str(value)} if isinstance(value, int) else {"S" if isinstance(value, str) else "B": value}


def _record(item: Mapping[str, Any]) -> Record:
    record = {
        name: int(value) if kind == "N" else value
        for name, typed in item.items()
        for kind, value in typed.items()
    }
    if record.get("format", FORMAT) > FORMAT:
        raise LedgerFailure("an item of a newer format")
    return record

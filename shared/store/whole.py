"""A tenant's partition as a whole: reading all of it, closing it to writes, and erasing it."""

import random
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from itertools import islice
from typing import TYPE_CHECKING, Any

from shared.store import attempts, directory, items
from shared.store.backoff import tries
from shared.store.items import Item
from shared.store.records import Record, SlugClaim

if TYPE_CHECKING:
    from types_boto3_dynamodb import DynamoDBClient

_BATCH_SIZE, _BATCH_TRIES = 25, 8
# Every transaction checks one, and DynamoDB fails two that check the same item at once.
_FENCES = 16


class Closure(Record):
    """What is left of a deleted account: items that hold its id, and nothing else."""

    KIND = "closure"


class AccountSuspension(Record):
    """While it is there, the owner can only export, and can claim no public address."""

    KIND = "account-suspension"
    BELONGS_TO = "owner"

    at: datetime
    reason: str = ""  # the owner is told it


class WholeTenant:
    def __init__(self, client: "DynamoDBClient", table_name: str, tenant_id: str) -> None:
        self._client, self._table, self._tenant_id = client, table_name, tenant_id

    def documents(self, after: str | None) -> Iterator[tuple[str, tuple[str, ...], str]]:
        """Each record's kind, ids and JSON, from the sort key `after` on."""
        for item in self._items(after):
            yield items.kind_of(item), items.ids_of(item), item["document"]["S"]

    def still_open(self) -> Item:
        """The part of a transaction that fails it once the tenant is closed."""
        check = {
            "TableName": self._table,
            "Key": self._fence(random.randrange(_FENCES)),
            "ConditionExpression": "attribute_not_exists(pk)",
        }
        return {"ConditionCheck": check}

    def is_closed(self) -> bool:
        return "Item" in self._client.get_item(
            TableName=self._table, Key=self._fence(0), ConsistentRead=True
        )

    def close(self, sweep_at: datetime | None) -> None:
        fences = [self._fence(n) | items.format_mark() for n in range(_FENCES)]
        if sweep_at:
            fences[0] |= items.due_keys(Closure.KIND, sweep_at)
        self.put(fences)

    def begin_attempt(self, kind: type[Record], ids: tuple[str, ...], now: datetime) -> bool:
        """False unless it is still due. Counted first, so work that kills its Lambda backs off."""
        key = self._fence(0) if kind is Closure else items.key_of(self._tenant_id, kind, ids)
        found = self._client.get_item(TableName=self._table, Key=key, ConsistentRead=True)
        item, errors = found.get("Item", {}), self._client.exceptions
        if not attempts.is_due(item, now):
            return False
        try:
            self._client.put_item(TableName=self._table, **attempts.one_more_attempt(item, now))
        except (errors.ConditionalCheckFailedException, errors.TransactionConflictException):
            return False  # it has just changed; if it is still due, the next sweep finds it
        return True

    def give_up(self, *claims: SlugClaim) -> None:
        for claim in claims:
            if claim.space == "slug" and self._holds(claim):  # first, so that a retry finishes it
                self.delete([directory.entry_key(claim.slug)])
            with suppress(self._client.exceptions.ConditionalCheckFailedException):
                self._client.delete_item(
                    TableName=self._table,
                    Key=items.slug_key(claim.slug, claim.space),
                    ConditionExpression="tenantId = :tenant",
                    ExpressionAttributeValues={":tenant": {"S": self._tenant_id}},
                )

    def withhold(self, slug: str, is_withheld: bool) -> None:
        """The claim itself is marked, so that a visitor's request needs no further read."""
        tenant = {"S": self._tenant_id}
        claim = items.slug_key(slug) | items.format_mark() | {"tenantId": tenant}
        with suppress(self._client.exceptions.ConditionalCheckFailedException):
            self._client.put_item(
                TableName=self._table,
                Item=claim | ({items.WITHHELD: {"BOOL": True}} if is_withheld else {}),
                ConditionExpression="tenantId = :tenant",
                ExpressionAttributeValues={":tenant": tenant},
            )

    def erase(self) -> None:
        self.delete(self._items(None, ProjectionExpression="pk, sk"))

    def put(self, new: Iterable[Item]) -> None:
        self._write([{"PutRequest": {"Item": item}} for item in new])

    def delete(self, keys: Iterable[Item]) -> None:
        self._write([{"DeleteRequest": {"Key": key}} for key in keys])

    def _write(self, requests: list[Any]) -> None:
        """In batches, with no condition."""
        for start in range(0, len(requests), _BATCH_SIZE):
            self._write_batch(requests[start : start + _BATCH_SIZE])

    def _holds(self, claim: SlugClaim) -> bool:
        key = items.slug_key(claim.slug, claim.space)
        found = self._client.get_item(TableName=self._table, Key=key, ConsistentRead=True)
        return found.get("Item", {}).get("tenantId") == {"S": self._tenant_id}

    def _fence(self, number: int) -> Item:
        return {"pk": {"S": f"closed#{self._tenant_id}"}, "sk": {"S": f"{number}#"}}

    def _items(self, after: str | None, **options: Any) -> Iterator[Item]:  # noqa: ANN401
        partition = {"S": items.partition_of(self._tenant_id)}
        if after:
            options["ExclusiveStartKey"] = {"pk": partition, "sk": {"S": after}}
        pages = self._client.get_paginator("query").paginate(
            TableName=self._table,
            ConsistentRead=True,
            KeyConditionExpression="pk = :tenant",
            ExpressionAttributeValues={":tenant": partition},
            **options,
        )
        for page in pages:
            yield from page["Items"]

    def _write_batch(self, remaining: list[Any]) -> None:
        for _ in islice(tries(0.02, 1), _BATCH_TRIES):
            # A throttled batch succeeds in part, and hands back the rest.
            answer = self._client.batch_write_item(RequestItems={self._table: remaining})
            if not (remaining := answer.get("UnprocessedItems", {}).get(self._table, [])):
                return
        raise TimeoutError("the table kept throttling a batch")

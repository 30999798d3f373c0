"""One tenant's records. No method takes a tenant id, so none can reach another's."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from copy import copy
from functools import wraps
from time import monotonic
from typing import TYPE_CHECKING, Any, ParamSpec, Self, TypeVar

from botocore.exceptions import ClientError

from shared.core.errors import (
    AccountDeleted,
    AccountSuspended,
    Invalid,
    NotFound,
    Stale,
    Unavailable,
)
from shared.core.ids import is_id, new_id
from shared.store import directory, items
from shared.store.backoff import tries
from shared.store.batches import get_each
from shared.store.items import Item
from shared.store.records import Change, MixedRecords, Page, R, Record, Removal, SlugClaim, Stamp
from shared.store.whole import AccountSuspension, WholeTenant

if TYPE_CHECKING:
    from types_boto3_dynamodb import DynamoDBClient

PAGE_SIZE = 50
_RACE_SECONDS, _CROWDED_TRIES = 10, 6
_LOST_A_RACE = {"ConditionalCheckFailed", "TransactionConflict"}

# Entered around each commit. It gives the record that must still be as it was read.
Guard = Callable[[], AbstractContextManager[Record | None]]

P = ParamSpec("P")
T = TypeVar("T")


def again_if_stale(use_case: Callable[P, T]) -> Callable[P, T]:
    """For a use case that loads, decides and commits: when it loses a race, it starts again."""

    @wraps(use_case)
    def until_it_wins(*args: P.args, **kwargs: P.kwargs) -> T:
        deadline, backoff = monotonic() + _RACE_SECONDS, tries(0.01, 0.3)
        while True:
            next(backoff)
            try:
                return use_case(*args, **kwargs)
            except Stale:
                if monotonic() >= deadline:
                    raise

    return until_it_wins


class _Crowded(Unavailable):
    def __init__(self) -> None:
        super().__init__("table_busy", "Shingle is very busy. Try again in a moment.")


class TenantStore:
    def __init__(self, client: "DynamoDBClient", table_name: str, tenant_id: str) -> None:
        if not is_id(tenant_id):
            raise ValueError("not a tenant id")
        self._client = client
        self._table = table_name
        self.tenant_id = tenant_id
        self.whole = WholeTenant(client, table_name, tenant_id)
        self._guard: Guard = nullcontext

    def guarded_by(self, guard: Guard) -> Self:
        """The same records, for code that may commit only while something else holds."""
        guarded = copy(self)
        guarded._guard = guard
        return guarded

    def find(self, kind: type[R], *ids: str) -> R | None:
        if not all(map(is_id, ids)):
            return None
        item = self._get(items.key_of(self.tenant_id, kind, ids))
        return items.from_item(kind, item) if item else None

    def get(self, kind: type[R], *ids: str) -> R:
        record = self.find(kind, *ids)
        if record is None:
            raise NotFound(kind.noun())
        return record

    def find_each(self, *kinds: type[Record]) -> MixedRecords:
        """Kinds of which a tenant has only one, in one call."""
        keys = [items.key_of(self.tenant_id, kind, ()) for kind in kinds]
        return _mixed(kinds, self._get_each(keys))

    def find_many(self, kind: type[R], ids: Iterable[str]) -> list[R]:
        """Those of these ids that there are, in the order given."""
        wanted = list(dict.fromkeys(filter(is_id, ids)))
        keys = [items.key_of(self.tenant_id, kind, (id_,)) for id_ in wanted]
        found = {items.ids_of(item)[0]: item for item in self._get_each(keys)}
        return [items.from_item(kind, found[id_]) for id_ in wanted if id_ in found]

    def all(self, kind: type[R], *prefix: str) -> list[R]:
        """Every record whose key starts with `prefix`, in key order."""
        return [items.from_item(kind, item) for item in self._query(self._under(kind, prefix))]

    def ids(self, kind: type[Record]) -> list[tuple[str, ...]]:
        """Each record's key, without its document."""
        return [items.ids_of(key) for key in self._keys(kind, ())]

    def between(self, kind: type[R], first: str, last: str) -> list[R]:
        """The records whose ids start with `first`, with `last`, or with anything between."""
        start = items.sort_key(kind, ())
        return [items.from_item(kind, item) for item in self._span(start + first, start + last)]

    def together(self, *kinds: type[Record], start: tuple[str, ...] = ()) -> MixedRecords:
        """Kinds that are neighbours in key order, in one query, from the ids `start` onwards."""
        in_order = sorted(kinds, key=lambda kind: kind.KIND)
        first, last = items.sort_key(in_order[0], start), items.sort_key(in_order[-1], ())
        return _mixed(kinds, self._span(first, last))

    def page(
        self,
        kind: type[R],
        *prefix: str,
        cursor: str | None,
        newest_first: bool = False,
        size: int = PAGE_SIZE,
    ) -> Page[R]:
        """The records after `cursor`, which is only the last id of the page before."""
        # One more than a page shows whether there is another.
        options: Item = {"ScanIndexForward": not newest_first, "Limit": size + 1}
        if cursor is not None:
            if not is_id(cursor):
                raise Invalid("invalid_cursor", "cursor: must be the `next` of the page before.")
            options["ExclusiveStartKey"] = items.key_of(self.tenant_id, kind, (*prefix, cursor))
        found = self._client.query(**self._under(kind, prefix), **options)
        records = tuple(items.from_item(kind, item) for item in found["Items"][:size])
        has_more = len(found["Items"]) > size or "LastEvaluatedKey" in found
        return Page(items=records, next=records[-1].key()[-1] if has_more else None)

    def commit(self, *changes: Change) -> None:
        """Apply all changes or none. Raises Stale if a record has changed since it was read."""
        writes = [self._write(change) for change in changes]
        if any(isinstance(one, SlugClaim) and one.space == "slug" for one in changes):
            # A request that began before a suspension must not publish after it.
            self.check_not_suspended()
            writes.append(self._absent(AccountSuspension))
        with self._guard() as held:
            checks = [self._unchanged(held)] if held else []
            listed = directory.writes_following(changes, self._table)
            self._transact([*writes, *checks], [*self._stamps(changes), *listed])

    def stage(self, records: Sequence[Record]) -> None:
        """Store more than a transaction holds. Nothing may point to them until this returns."""
        self.whole.put(items.to_item(self.tenant_id, record) for record in records)
        if self.whole.is_closed():  # a batch can have no condition
            self.whole.erase()
            raise AccountDeleted

    def discard(self, kind: type[Record], *prefix: str) -> None:
        """Delete the records under `prefix`. Nothing may point to them any more."""
        self.whole.delete(self._keys(kind, prefix))

    def check_not_suspended(self, operator_contact: str = "") -> None:
        if suspension := self.find(AccountSuspension):
            raise AccountSuspended(suspension.reason, operator_contact)

    def is_slug_free(self, slug: str) -> bool:
        return self._get(items.slug_key(slug)) is None

    def _transact(self, writes: list[Item], unconditional: list[Item]) -> None:
        for number in tries(0.01, 0.5):
            try:
                self._transact_once(writes, unconditional)
                return
            except _Crowded:
                if number == _CROWDED_TRIES:
                    raise

    def _transact_once(self, writes: list[Item], unconditional: list[Item]) -> None:
        parts: list[Any] = [*writes, *unconditional, self.whole.still_open()]
        try:
            self._client.transact_write_items(TransactItems=parts)
        except ClientError as error:
            reasons = error.response.get("CancellationReasons", [])
            *own, fence = [reason.get("Code") for reason in reasons] or [None]
            if fence == "ConditionalCheckFailed":
                raise AccountDeleted from error
            if _LOST_A_RACE.intersection(own[: len(writes)]):
                raise Stale from error
            # boto3 does not try a cancelled transaction again, even one that was only throttled.
            if {*_LOST_A_RACE, "ThrottlingError"}.intersection((*own, fence)):
                raise _Crowded from error
            raise

    def _get(self, key: Item) -> Item | None:
        found = self._client.get_item(TableName=self._table, Key=key, ConsistentRead=True)
        return found.get("Item")

    def _get_each(self, keys: list[Item]) -> Iterator[Item]:
        return get_each(self._client, self._table, keys)

    def _under(self, kind: type[Record], prefix: tuple[str, ...]) -> Item:
        partition, start = items.partition_for(self.tenant_id, kind), items.sort_key(kind, prefix)
        return self._request("begins_with(sk, :prefix)", tenant=partition, prefix=start)

    def _keys(self, kind: type[Record], prefix: tuple[str, ...]) -> Iterator[Item]:
        return self._query(self._under(kind, prefix) | {"ProjectionExpression": "pk, sk"})

    def _span(self, first: str, last: str) -> Iterator[Item]:
        end = f"{last}~"  # after every character that an id may hold
        bounds = {"tenant": items.partition_of(self.tenant_id), "first": first, "last": end}
        return self._query(self._request("sk BETWEEN :first AND :last", **bounds))

    def _request(self, sort_condition: str, **values: str) -> Item:
        """A query that cannot leave the partition `tenant`."""
        return {
            "TableName": self._table,
            "ConsistentRead": True,
            "KeyConditionExpression": f"pk = :tenant AND {sort_condition}",
            "ExpressionAttributeValues": {f":{name}": {"S": text} for name, text in values.items()},
        }

    def _query(self, request: Item) -> Iterator[Item]:
        for page in self._client.get_paginator("query").paginate(**request):
            yield from page["Items"]

    def _write(self, change: Change) -> Item:
        if isinstance(change, SlugClaim):
            owner = {**items.format_mark(), "tenantId": {"S": self.tenant_id}}
            claim = items.slug_key(change.slug, change.space) | owner
            return {"Put": {"Item": claim, **self._only_at(0)}}
        if isinstance(change, Removal):
            key = items.key_of(self.tenant_id, type(change.record), change.record.key())
            return {"Delete": {"Key": key, **self._only_at(change.record.version)}}
        item = items.to_item(self.tenant_id, change)
        return {"Put": {"Item": item, **self._only_at(change.version)}}

    def _stamps(self, changes: Sequence[Change]) -> list[Item]:
        """With no condition, so that writers of different records do not make each other stale."""
        records = (one.record if isinstance(one, Removal) else one for one in changes)
        names = {one.STAMP for one in records if isinstance(one, Record) and one.STAMP}
        stamps = (items.to_item(self.tenant_id, Stamp(name=n, token=new_id())) for n in names)
        return [{"Put": {"TableName": self._table, "Item": stamp}} for stamp in stamps]

    def _unchanged(self, record: Record) -> Item:
        key = items.key_of(self.tenant_id, type(record), record.key())
        return {"ConditionCheck": {"Key": key, **self._only_at(record.version)}}

    def _absent(self, kind: type[Record]) -> Item:
        key = items.key_of(self.tenant_id, kind, ())
        return {"ConditionCheck": {"Key": key, **self._only_at(0)}}

    def _only_at(self, version: int) -> Item:
        if version == 0:
            return {"TableName": self._table, "ConditionExpression": "attribute_not_exists(pk)"}
        return {
            "TableName": self._table,
            "ConditionExpression": "version = :read",
            "ExpressionAttributeValues": {":read": {"N": str(version)}},
        }


def _mixed(kinds: Sequence[type[Record]], found: Iterable[Item]) -> MixedRecords:
    by_name = {kind.KIND: kind for kind in kinds}
    wanted = ((by_name.get(items.kind_of(item)), item) for item in found)
    return MixedRecords([items.from_item(kind, item) for kind, item in wanted if kind])

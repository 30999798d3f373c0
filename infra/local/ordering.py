"""Makes a query on the emulator cost what it reads, as on DynamoDB.

ministack sorts and tests a whole partition for every query. This keeps the keys in order, and hands
it only the range that Shingle's key conditions ask for. ministack still checks and answers.
"""

from bisect import bisect_left, bisect_right, insort
from collections import defaultdict
from functools import lru_cache
from typing import Any

from ministack.services import dynamodb

from infra.local import names
from infra.local.journal import Item

_VIEW = "shingle-range"
_LAST = "\U0010ffff"
Place = tuple[str, str, str]  # the sort value, and the item's key


class Ordering:
    def __init__(self) -> None:
        self._places: dict[tuple[str, str], list[Place]] = defaultdict(list)
        self._set, self._remove = dynamodb._set_item, dynamodb._remove_item
        self._query = dynamodb._query

    def install(self) -> None:
        dynamodb._set_item, dynamodb._remove_item = self.set_item, self.remove_item
        dynamodb._query = self.query
        # It parses a query's condition again for each item. The answer rests on the text alone.
        dynamodb._condition_syntax_error = lru_cache(dynamodb._condition_syntax_error)

    def set_item(self, table: Item, pk: str, sk: str, item: Item) -> Item | None:
        old: Item | None = self._set(table, pk, sk, item)
        self._move(table, old, item)
        return old

    def remove_item(self, table: Item, pk: str, sk: str) -> Item | None:
        self._move(table, table["items"].get(pk, {}).get(sk), None)
        old: Item | None = self._remove(table, pk, sk)
        return old

    def query(self, request: Item) -> Any:  # noqa: ANN401 - ministack's own kind of response
        table = dynamodb._tables.get(request.get("TableName"))
        places = self._wanted(request) if table and table["TableName"] == names.TABLE else None
        if places is None:
            return self._query(request)
        items: dict[str, Item] = defaultdict(dict)
        for _, pk, sk in places:
            items[pk][sk] = table["items"][pk][sk]
        dynamodb._tables[_VIEW] = table | {"items": items, dynamodb._INDEX_MEMBERS: None}
        try:
            return self._query(request | {"TableName": _VIEW})
        finally:
            del dynamodb._tables[_VIEW]

    def _wanted(self, request: Item) -> list[Place] | None:
        given = {n: v.get("S") for n, v in request.get("ExpressionAttributeValues", {}).items()}
        if given.keys() == {":tenant", ":prefix"}:
            group, first, last = (
                ("pk", given[":tenant"]),
                given[":prefix"],
                given[":prefix"] + _LAST,
            )
        elif given.keys() == {":tenant", ":first", ":last"}:
            group, first, last = ("pk", given[":tenant"]), given[":first"], given[":last"]
        elif given.keys() == {":kind", ":by"}:
            group, first, last = ("dueKind", given[":kind"]), "", given[":by"]
        else:
            return None
        places, is_forward = self._places.get(group, []), request.get("ScanIndexForward", True)
        if group[0] == "pk" and (start := request.get("ExclusiveStartKey")):
            first, last = (start["sk"]["S"], last) if is_forward else (first, start["sk"]["S"])
        low, high = bisect_left(places, (first,)), bisect_right(places, (last, _LAST))
        if group[0] == "pk" and "Limit" in request:
            most = request["Limit"] + 2  # the start key, and one to show that there are more
            low, high = (
                (low, min(high, low + most)) if is_forward else (max(low, high - most), high)
            )
        return places[low:high]

    def _move(self, table: Item, old: Item | None, new: Item | None) -> None:
        if table["TableName"] != names.TABLE:
            return
        for group, order in (("pk", "sk"), ("dueKind", "dueAt")):
            if old and group in old:
                places = self._places[group, old[group]["S"]]
                del places[bisect_left(places, _place(old, order))]
            if new and group in new:
                insort(self._places[group, new[group]["S"]], _place(new, order))


def _place(item: Item, order: str) -> Place:
    return item[order]["S"], item["pk"]["S"], item["sk"]["S"]

"""Lists, for the sitemap, the storefronts of a release that kept no directory of them.

It scans the table, which no Lambda may do, so it runs with the deployer's own access.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from shared.aws.connection import Connection
from shared.catalog.pointer import CatalogPointer
from shared.store import directory, items
from shared.store.items import Item

if TYPE_CHECKING:
    from types_boto3_dynamodb import DynamoDBClient

_IS_DONE = {"pk": {"S": "upgrade#directory"}, "sk": {"S": "upgrade#"}}


def list_earlier_storefronts(connection: Connection, table_name: str) -> int:
    """How many were added. Once it has been through a table with storefronts, it does nothing."""
    client: DynamoDBClient = connection.client("dynamodb")
    if "Item" in client.get_item(TableName=table_name, Key=_IS_DONE):
        return 0
    live = {items.from_item(CatalogPointer, one).slug: one for one in _pointers(client, table_name)}
    missing = live.keys() - set(directory.slugs_in(client, table_name))
    added = sum(_add(client, table_name, slug, live[slug]) for slug in missing)
    if live:
        client.put_item(TableName=table_name, Item=_IS_DONE | items.format_mark())
    return added


def _pointers(client: "DynamoDBClient", table_name: str) -> Iterator[Item]:
    pages = client.get_paginator("scan").paginate(
        TableName=table_name,
        FilterExpression="sk = :pointer",
        ExpressionAttributeValues={":pointer": {"S": items.sort_key(CatalogPointer, ())}},
    )
    for page in pages:
        yield from page["Items"]


def _add(client: "DynamoDBClient", table_name: str, slug: str, pointer: Item) -> bool:
    """False where the owner has taken the storefront down since the scan."""
    key = {"pk": pointer["pk"], "sk": pointer["sk"]}
    is_live: Item = {"Key": key, "ConditionExpression": "attribute_exists(pk)"}
    parts: list[Any] = [
        {"ConditionCheck": {"TableName": table_name, **is_live}},
        directory.listing(slug, table_name),
    ]
    try:
        client.transact_write_items(TransactItems=parts)
    except client.exceptions.TransactionCanceledException as error:
        if error.response["CancellationReasons"][0]["Code"] != "ConditionalCheckFailed":
            raise
        return False
    return True

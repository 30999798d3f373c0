"""The published storefronts' addresses, for the sitemap. No Lambda may scan the table for them."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from shared.store import items
from shared.store.items import Item
from shared.store.records import Change, Record, Removal

if TYPE_CHECKING:
    from types_boto3_dynamodb import DynamoDBClient

_PARTITION = {"S": "directory#"}


def entry_key(slug: str) -> Item:
    return {"pk": _PARTITION, "sk": {"S": f"{slug}#"}}


def listing(slug: str, table_name: str) -> Item:
    return {"Put": {"TableName": table_name, "Item": entry_key(slug) | items.format_mark()}}


def writes_following(changes: Sequence[Change], table_name: str) -> Iterator[Item]:
    """The parts of a transaction that keep the directory in step with these changes."""
    for change in changes:
        if isinstance(change, Record) and (slug := change.public_slug()):
            yield listing(slug, table_name)
        elif isinstance(change, Removal) and (slug := change.record.public_slug()):
            yield {"Delete": {"TableName": table_name, "Key": entry_key(slug)}}


def slugs_in(client: "DynamoDBClient", table_name: str) -> list[str]:
    pages = client.get_paginator("query").paginate(
        TableName=table_name,
        KeyConditionExpression="pk = :directory",
        ExpressionAttributeValues={":directory": _PARTITION},
    )
    return [item["sk"]["S"].removesuffix("#") for page in pages for item in page["Items"]]

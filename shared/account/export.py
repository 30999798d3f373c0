"""Everything that a tenant has, as one JSON document that is written as it is read."""

import json
import re
from base64 import b64encode
from collections.abc import Iterator
from datetime import datetime

from shared.aws.files import Files
from shared.core.errors import Invalid
from shared.store.items import FORMAT
from shared.store.tenant import TenantStore

# A streamed response may be 200 MB. Past this much, `next` leads to another part.
PART_SIZE = 150 * 2**20
_CHUNK = 2**16
_CURSOR = re.compile(r"[ -~]{1,500}")  # printable ASCII
_FILE = "file:"
# Kept for a day: copies of answers for repeated requests, and the count of a storefront's requests.
_SHORT_LIVED = ("receipt", "recent-requests")
_NOTES_TO_THE_SWEEP = ("edition-check", "old-transcript")
# A kept view is only a copy of what the other records give. Reports of the page were sent to the
# operator in confidence.
_INTERNAL = (*_SHORT_LIVED, *_NOTES_TO_THE_SWEEP, "kept-view", "page-reports")


def export(
    store: TenantStore, files: Files, now: datetime, cursor: str | None, part_size: int = PART_SIZE
) -> Iterator[bytes]:
    if cursor is not None and not _CURSOR.fullmatch(cursor):
        raise Invalid("invalid_cursor", "cursor: must be the `next` of the part before.")
    head = {"format": FORMAT, "tenantId": store.tenant_id, "exportedAt": now.isoformat()}
    items = _items(store, files, cursor or "")
    return _chunked(_document(json.dumps(head)[:-1], items, part_size))


def _items(store: TenantStore, files: Files, cursor: str) -> Iterator[tuple[str, str]]:
    """Each with the cursor that follows it."""
    is_in_files = cursor.startswith(_FILE)
    documents = () if is_in_files else store.whole.documents(cursor.replace(":", "#"))
    for kind, ids, document in documents:
        if kind not in _INTERNAL:
            head = json.dumps({"kind": kind, "ids": ids})[:-1]
            yield ":".join((kind, *ids, "")), f'{head}, "data": {document}}}'
    for name in files.names():
        if not is_in_files or _FILE + name > cursor:
            data = {"base64": b64encode(files.get(name)).decode()}
            yield _FILE + name, json.dumps({"kind": "file", "ids": [name], "data": data})


def _document(head: str, items: Iterator[tuple[str, str]], part_size: int) -> Iterator[str]:
    yield f'{head}, "items": ['
    size, following = 0, None
    for cursor, item in items:
        yield f",\n{item}" if size else f"\n{item}"
        if (size := size + len(item.encode())) > part_size:
            following = cursor
            break
    yield f'\n], "next": {json.dumps(following)}}}\n'


def _chunked(pieces: Iterator[str]) -> Iterator[bytes]:
    chunk = bytearray()
    for piece in pieces:
        chunk += piece.encode()
        if len(chunk) >= _CHUNK:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk)

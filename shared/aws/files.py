"""One tenant's files in S3. No method takes a tenant id, so none can reach another's."""

from typing import TYPE_CHECKING

from shared.core.errors import NotFound

if TYPE_CHECKING:
    from types_boto3_s3 import S3Client


class Files:
    def __init__(self, client: "S3Client", bucket: str, tenant_id: str) -> None:
        self._client, self._bucket, self._prefix = client, bucket, f"{tenant_id}/"

    def put(self, name: str, content: bytes) -> None:
        self._client.put_object(Bucket=self._bucket, Key=self._prefix + name, Body=content)

    def get(self, name: str) -> bytes:
        try:
            found = self._client.get_object(Bucket=self._bucket, Key=self._prefix + name)
        except self._client.exceptions.NoSuchKey:
            raise NotFound("file") from None
        return found["Body"].read()

    def names(self) -> list[str]:
        """In order."""
        pages = self._client.get_paginator("list_objects_v2").paginate(
            Bucket=self._bucket, Prefix=self._prefix
        )
        return [
            one["Key"].removeprefix(self._prefix)
            for page in pages
            for one in page.get("Contents", ())
        ]

    def delete(self, name: str) -> None:
        self._client.delete_object(Bucket=self._bucket, Key=self._prefix + name)

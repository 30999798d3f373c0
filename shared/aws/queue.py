"""SQS: handing a message back."""

from typing import TYPE_CHECKING

from shared.aws.connection import Connection

if TYPE_CHECKING:
    from types_boto3_sqs import SQSClient

# After this many, a message goes to the dead-letter queue.
DELIVERIES = 3


class Queue:
    def __init__(self, connection: Connection, url: str) -> None:
        self._client: SQSClient = connection.client("sqs")
        self._url = url

    def deliver_again(self, receipt: str, after_seconds: int) -> None:
        self._client.change_message_visibility(
            QueueUrl=self._url, ReceiptHandle=receipt, VisibilityTimeout=after_seconds
        )

"""Step Functions: starting an execution, and answering a task that waits."""

from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Protocol

from botocore.exceptions import BotoCoreError, ClientError

from shared.aws.connection import Connection
from shared.core.errors import Unavailable
from shared.core.model import Model

if TYPE_CHECKING:
    from types_boto3_stepfunctions import SFNClient


class Launcher(Protocol):
    def start(self, name: str, state: Model) -> None: ...


class Workflow:
    def __init__(self, connection: Connection, state_machine_arn: str) -> None:
        self._connection = connection
        self._arn = state_machine_arn

    def start(self, name: str, state: Model) -> None:
        """Start an execution. Starting the same name again does nothing."""
        try:
            with suppress(self._client.exceptions.ExecutionAlreadyExists):
                self._client.start_execution(
                    stateMachineArn=self._arn, name=name, input=state.model_dump_json()
                )
        except (BotoCoreError, ClientError) as error:
            raise Unavailable(
                "builder_unavailable", "The build could not be started. Try again in a moment."
            ) from error

    def finish_task(self, task_token: str) -> None:
        """Let a waiting task go on. One that has already ended needs nothing more."""
        errors = self._client.exceptions
        with suppress(errors.TaskTimedOut, errors.TaskDoesNotExist):
            self._client.send_task_success(taskToken=task_token, output="{}")

    @cached_property
    def _client(self) -> "SFNClient":
        client: SFNClient = self._connection.client("stepfunctions")
        return client

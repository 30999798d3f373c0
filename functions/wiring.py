"""The one place where the product's parts are put together."""

import os
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import TYPE_CHECKING

from functions.logs import log_api_error, logger, measured
from shared.aws.connection import Connection
from shared.aws.files import Files
from shared.aws.public_files import PublicFiles
from shared.aws.queue import Queue, Sender
from shared.aws.workflow import Workflow
from shared.business.audit import Actor
from shared.business.workspace import Workspace
from shared.core.clock import Clock, utc_now
from shared.core.config import Config
from shared.core.credentials import Credential
from shared.core.ids import NewId, new_id
from shared.llm.faults import ClaudeFault
from shared.store.table import Table

if TYPE_CHECKING:
    from types_boto3_s3 import S3Client

    from shared.aws.mail import Mailer
    from shared.llm.calls import Claude
    from shared.llm.models import Usage


@dataclass(frozen=True)
class Services:
    config: Config
    connection: Connection = field(default_factory=Connection)
    now: Clock = utc_now
    new_id: NewId = new_id
    claude_key: str = field(default="", repr=False)  # otherwise it is read from Secrets Manager

    @cached_property
    def table(self) -> Table:
        return Table(self.connection, self.config.table_name)

    @cached_property
    def workflow(self) -> Workflow:
        return Workflow(self.connection, self.config.builder_arn)

    @cached_property
    def researcher(self) -> Workflow:
        return Workflow(self.connection, self.config.researcher_arn)

    @cached_property
    def mailer(self) -> "Mailer":
        from shared.aws.mail import Ses  # few Lambdas send mail

        return Ses(self.connection, self.config.mail_sender, self.config.mail_region)

    @cached_property
    def reading_queue(self) -> Sender:
        return Queue(self.connection, self.config.reading_queue_url)

    @cached_property
    def urgent_queue(self) -> Queue:
        return Queue(self.connection, self.config.urgent_queue_url)

    @cached_property
    def routine_queue(self) -> Queue:
        return Queue(self.connection, self.config.routine_queue_url)

    def files(self, tenant_id: str) -> Files:
        return Files(self._s3, self.config.bucket_name, tenant_id)

    @cached_property
    def public_files(self) -> PublicFiles:
        return PublicFiles(self._s3, self.config.public_bucket_name)

    @cached_property
    def _s3(self) -> "S3Client":
        client: S3Client = self.connection.client("s3")
        return client

    def claude(self) -> "Claude":
        """The secret is read again every few minutes, so a rotated key needs no deploy."""
        # Imported here, because only calls to Claude should pay the SDK's second and a half.
        from shared.llm.claude import AnthropicClaude

        credential = self._claude_credential()
        if credential not in self._clients:
            self._clients.clear()
            self._clients[credential] = AnthropicClaude(
                credential, self.config, _log_usage, log_api_error
            )
        return self._clients[credential]

    def _claude_credential(self) -> Credential:
        if not self.config.claude_workspace:
            return self.claude_key or _secret(self.config.claude_key_arn)
        if (credentials := self.connection.credentials()) is None:
            raise ClaudeFault("claude_key_refused")
        return credentials

    @cached_property
    def _clients(self) -> dict[Credential, "Claude"]:
        return {}

    def workspace(
        self, tenant_id: str, actor: Actor, correlation_id: str, request_id: str | None = None
    ) -> Workspace:
        return Workspace(
            store=self.table.of_tenant(tenant_id),
            actor=actor,
            now=self.now,
            new_id=self.new_id,
            request_id=request_id or self.new_id(),
            correlation_id=correlation_id,
        )


def _log_usage(usage: "Usage") -> None:
    logger.info(
        "claude called", extra=measured({"Tokens": usage.tokens, "Dollars": float(usage.cost)})
    )


def _secret(arn: str) -> str:
    from aws_lambda_powertools.utilities.parameters import get_secret

    return str(get_secret(arn, max_age=300)).strip()


@cache
def lambda_services() -> Services:
    """Made at a Lambda's first call, and kept while it is warm."""
    return Services(Config.from_environment(os.environ))

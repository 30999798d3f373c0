"""The one place where the product's parts are put together."""

import os
from dataclasses import dataclass, field
from functools import cache, cached_property

from shared.aws.connection import Connection
from shared.aws.workflow import Workflow
from shared.business.audit import Actor
from shared.business.workspace import Workspace
from shared.core.clock import Clock, utc_now
from shared.core.config import Config
from shared.core.ids import NewId, new_id
from shared.store.table import Table


@dataclass(frozen=True)
class Services:
    config: Config
    connection: Connection = field(default_factory=Connection)
    now: Clock = utc_now
    new_id: NewId = new_id

    @cached_property
    def table(self) -> Table:
        return Table(self.connection, self.config.table_name)

    @cached_property
    def workflow(self) -> Workflow:
        return Workflow(self.connection, self.config.builder_arn)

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


@cache
def lambda_services() -> Services:
    """Made at a Lambda's first call, and kept while it is warm."""
    return Services(Config.from_environment(os.environ))

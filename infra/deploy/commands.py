"""The commands behind `make deploy` and `make adopt`."""

import json
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

import typer
from botocore.exceptions import BotoCoreError, ClientError

from infra.deploy import adopting
from infra.deploy.checks import findings
from infra.deploy.target import Target, synthesised
from infra.earlier_storefronts import list_earlier_storefronts
from shared.aws.connection import Connection

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


class Place(NamedTuple):
    """Given to the app by its caller, so that nothing but __main__ reaches AWS."""

    connection: Connection
    templates: Path

    def target(self, stage: str, given: dict[str, str]) -> Target:
        return Target(self.connection, stage, synthesised(self.templates, stage), given)


@app.command()
def check(
    context: typer.Context,
    stage: str,
    settings: Annotated[list[str] | None, typer.Argument()] = None,
    checks: Literal["stop", "warn"] = "stop",
) -> None:
    if bare := [one for one in settings or () if "=" not in one]:
        raise typer.BadParameter(f"Write each setting as Name=value, and not as {bare[0]}.")
    given = dict(one.split("=", 1) for one in settings or ())
    found = findings(context.obj.target(stage, given))
    for finding in found:
        typer.echo(f"{finding.level.title()}: {finding.fault}\n      {finding.remedy}")
    if not found:
        typer.echo("The settings, the bootstrap, the Lambda quota and mail are in order.")
    if checks == "stop" and any(finding.level == "stop" for finding in found):
        typer.echo("Nothing was deployed. To go ahead all the same, add CHECKS=warn.")
        raise typer.Exit(1)


@app.command()
def finish(context: typer.Context, outputs_file: Path) -> None:
    """After a deploy, from the outputs that CDK wrote."""
    [outputs] = json.loads(outputs_file.read_bytes()).values()
    typer.echo(f"Shingle is at {outputs['ApiUrl']}")
    try:
        added = list_earlier_storefronts(context.obj.connection, outputs["TableName"])
    except (BotoCoreError, ClientError) as error:
        typer.echo(f"The sitemap may lack earlier storefronts until the next deploy: {error}")
        return
    if added:
        typer.echo(f"Earlier storefronts added to the sitemap: {added}.")


@app.command()
def adopt(context: typer.Context, stage: str, table: str, pool: str, bucket: str) -> None:
    if not (table and pool and bucket):
        raise typer.BadParameter("Give TABLE, POOL and BUCKET. Owners need all three.")
    try:
        adopting.adopt(context.obj.target(stage, {}), adopting.Data(table, pool, bucket))
    except (adopting.NotAdopted, BotoCoreError, ClientError) as error:
        typer.echo(error)
        raise typer.Exit(1) from None
    typer.echo(f"Adopted. Now run make deploy STAGE={stage}, with every setting that it had.")

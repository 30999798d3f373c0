"""The CDK app that cdk.json names. STAGE names one of the deployments that an account may hold."""

import os
import re
from pathlib import Path

from aws_cdk import App, Validations
from aws_cdk import aws_lambda as lambda_
from cdk_nag import AwsSolutionsChecks

from infra.bundle import build_bundle
from infra.exceptions import acknowledge
from infra.stack import ShingleStack


def deployment(app: App, stage: str, code: Path) -> ShingleStack:
    if not re.fullmatch(r"[a-z][a-z0-9]{0,15}", stage):
        raise SystemExit("STAGE must be up to 16 small letters and digits, like prod.")
    stack = ShingleStack(app, f"Shingle-{stage}", lambda _stack: lambda_.Code.from_asset(str(code)))
    acknowledge(stack)
    return stack


if __name__ == "__main__":
    # The bundle is zipped from where it is built, so that cdk.out does not fill with copies.
    in_place = {"aws:cdk:disable-asset-staging": True}
    app = App(outdir=os.environ.get("CDK_OUTDIR", "cdk.out"), context=in_place)
    deployment(app, os.environ.get("STAGE", "prod"), build_bundle(Path("build/bundle")))
    Validations.of(app).add_plugins(AwsSolutionsChecks(app))
    app.synth()

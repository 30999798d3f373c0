"""The CDK app that cdk.json names."""

from pathlib import Path

from aws_cdk import App
from aws_cdk import aws_lambda as lambda_

from infra.bundle import build_bundle
from infra.stack import ShingleStack

if __name__ == "__main__":
    app = App()
    bundle = build_bundle(Path(app.outdir) / "bundle")
    ShingleStack(app, "Shingle", lambda _stack: lambda_.Code.from_asset(str(bundle)))
    app.synth()

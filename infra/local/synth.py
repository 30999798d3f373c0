"""Writes template.json, so that running Shingle needs no Node. Run it with `make template`."""

import json

from aws_cdk import App, CfnParameter, Stack
from aws_cdk import aws_lambda as lambda_
from aws_cdk import aws_s3 as s3

from infra.local import names
from infra.stack import ShingleStack


def local_template() -> str:
    app = App(context={"aws:cdk:enable-path-metadata": False})
    ShingleStack(app, names.STACK, _shim, names.TABLE, _emulator_url, names.FILES)
    template = dict(app.synth().get_stack_by_name(names.STACK).template)
    # The emulator has no CDK bootstrap stack to check, and this template needs none.
    del template["Rules"], template["Parameters"]["BootstrapVersion"]
    return json.dumps(template, indent=1) + "\n"


def _shim(stack: Stack) -> lambda_.Code:
    bucket = s3.Bucket.from_bucket_name(stack, "Code", names.CODE_BUCKET)
    return lambda_.Code.from_bucket(bucket, names.CODE_KEY)


def _emulator_url(stack: Stack) -> str:
    return CfnParameter(stack, names.URL_PARAMETER).value_as_string


if __name__ == "__main__":
    names.TEMPLATE.write_text(local_template(), encoding="utf-8")

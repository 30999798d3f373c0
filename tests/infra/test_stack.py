import json
import os

import pytest
from aws_cdk import App
from aws_cdk import aws_lambda as lambda_

from functions.endpoints import ENDPOINTS
from infra.bundle import runtime_requirements
from infra.local import names
from infra.local.synth import local_template
from infra.stack import ShingleStack
from tests.samples import ROOT


@pytest.fixture(scope="module")
def deployed(tmp_path_factory):
    code = tmp_path_factory.mktemp("code")
    (code / "empty.py").touch()
    app = App()
    ShingleStack(app, "Shingle", lambda _: lambda_.Code.from_asset(str(code)))
    return app.synth().get_stack_by_name("Shingle").template["Resources"]


def of_type(resources, kind):
    return {name: r["Properties"] for name, r in resources.items() if r["Type"] == f"AWS::{kind}"}


def module_of(function):
    streamed = function["Environment"]["Variables"].get("SHINGLE_MODULE")
    return f"{streamed}.handler" if streamed else function["Handler"]


def operations(resources):
    [api] = of_type(resources, "ApiGateway::RestApi").values()
    paths = api["Body"]["paths"].items()
    return {(verb.upper(), path): one for path, verbs in paths for verb, one in verbs.items()}


def actions_of(resources, handler):
    [function] = [
        f for f in of_type(resources, "Lambda::Function").values() if module_of(f) == handler
    ]
    role = {"Ref": function["Role"]["Fn::GetAtt"][0]}
    [policy] = [p for p in of_type(resources, "IAM::Policy").values() if role in p["Roles"]]
    listed = [statement["Action"] for statement in policy["PolicyDocument"]["Statement"]]
    actions = {a for entry in listed for a in ([entry] if isinstance(entry, str) else entry)}
    return {action for action in actions if not action.startswith("logs:")}


def test_the_shipped_template_is_current():
    is_current = names.TEMPLATE.read_text(encoding="utf-8") == local_template()
    assert is_current, "Run make template."


def test_the_local_stack_is_the_deployed_one_less_its_tls_policies(deployed):
    local = json.loads(names.TEMPLATE.read_text(encoding="utf-8"))["Resources"]
    extra = {deployed[name]["Type"] for name in deployed.keys() - local.keys()}
    assert extra == {"AWS::SQS::QueuePolicy", "AWS::S3::BucketPolicy"}
    assert local.keys() <= deployed.keys()


def test_every_route_reaches_its_own_lambda_and_v1_needs_cognito(deployed):
    functions = of_type(deployed, "Lambda::Function").values()

    def handler(operation):
        uri = json.dumps(operation["x-amazon-apigateway-integration"]["uri"])
        return next(module_of(f) for f in functions if f":function:{f['FunctionName']}/" in uri)

    wired = {route: (handler(op), op["security"]) for route, op in operations(deployed).items()}
    assert wired == {
        route: (
            f"{e.module}.handler",
            [{"owners": []}] if "/v1/" in route[1] else [],
        )
        for e in ENDPOINTS
        for route in e.routes
    }


def test_roles_hold_only_what_their_function_needs(deployed):
    assert actions_of(deployed, "functions.api.pricing.handler") == set()
    assert actions_of(deployed, "functions.api.storefront.handler") == {
        "dynamodb:GetItem",
        "dynamodb:Query",
        "s3:GetObject",
        "s3:ListBucket",
    }
    assert "states:StartExecution" not in actions_of(deployed, "functions.api.proposals.handler")
    assert "dynamodb:Scan" not in json.dumps(deployed)


def test_the_table_outlives_the_stack_and_poisoned_messages_leave_the_queue(deployed):
    [table] = [r for r in deployed.values() if r["Type"] == "AWS::DynamoDB::Table"]
    assert table["DeletionPolicy"] == "Retain"
    assert table["Properties"]["PointInTimeRecoverySpecification"]["PointInTimeRecoveryEnabled"]
    queues = of_type(deployed, "SQS::Queue")
    redrives = [queue["RedrivePolicy"] for queue in queues.values() if "RedrivePolicy" in queue]
    assert [one["deadLetterTargetArn"]["Fn::GetAtt"][0] in queues for one in redrives] == [
        True,
        True,
    ]


def test_the_bundle_leaves_out_what_only_runs_locally():
    requirements = " ".join(runtime_requirements())
    assert "fastapi" in requirements
    assert "ministack" not in requirements


def test_only_functions_that_call_claude_can_read_its_key(deployed):
    handlers = [module_of(f) for f in of_type(deployed, "Lambda::Function").values()]
    readers = {h for h in handlers if "secretsmanager:GetSecretValue" in actions_of(deployed, h)}
    stages = {
        f"functions.stages.{s}.handler" for s in ("segments", "packages", "playbook", "advisor")
    }
    chat = {"functions.api.messages.handler", "functions.api.stream.handler"}
    assert readers == {
        *chat,
        *stages,
        "functions.jobs.research.handler",
        "functions.jobs.reading.handler",
    }


def test_the_stream_route_streams_through_the_web_adapter(deployed):
    integrations = (op["x-amazon-apigateway-integration"] for op in operations(deployed).values())
    [streamed, _export] = [
        one for one in integrations if one.get("responseTransferMode") == "STREAM"
    ]
    assert "response-streaming-invocations" in json.dumps(streamed["uri"])
    [function, _export] = [
        f for f in of_type(deployed, "Lambda::Function").values() if "Layers" in f
    ]
    assert "LambdaAdapterLayerArm64" in json.dumps(function["Layers"])
    assert function["Environment"]["Variables"]["AWS_LWA_INVOKE_MODE"] == "response_stream"
    assert os.access(ROOT / function["Handler"], os.X_OK)


def test_one_schedule_runs_the_sweep_and_only_the_sweep_reads_the_index_or_sends_mail(deployed):
    [rule] = of_type(deployed, "Events::Rule").values()
    target = deployed[rule["Targets"][0]["Arn"]["Fn::GetAtt"][0]]["Properties"]
    assert (rule["ScheduleExpression"], target["Handler"]) == (
        "rate(1 minute)",
        "functions.jobs.sweep.handler",
    )
    policies = [json.dumps(policy) for policy in of_type(deployed, "IAM::Policy").values()]
    [sweeps] = [policy for policy in policies if "/index/" in policy or "ses:" in policy]
    assert target["Role"]["Fn::GetAtt"][0] in sweeps

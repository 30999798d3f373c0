"""What needs CDK is imported inside each test, so that only one worker starts it."""

import json
import os
import re
from collections import Counter

from functions.endpoints import ENDPOINTS
from infra.bundle import runtime_requirements
from infra.deploy.adopting import importable
from infra.deploy.checks import findings
from infra.deploy.target import Target
from infra.local import names
from shared.aws.connection import Connection
from shared.aws.queue import DELIVERIES
from shared.core.config import Config
from shared.imports.batch import READ_WITHIN
from tests.infra.accounts import IN_ORDER, SENDER, Account, quota
from tests.infra.templates import (
    definition_of,
    deployed_template,
    module_of,
    of_type,
    operations,
    tasks_in,
)
from tests.samples import ROOT


def test_the_shipped_template_is_current():
    from infra.local.synth import local_template

    is_current = names.TEMPLATE.read_text(encoding="utf-8") == local_template()
    assert is_current, "Run make template."


def test_the_local_stack_is_the_deployed_one_less_its_tls_policies_and_alarms(deployed):
    local = json.loads(names.TEMPLATE.read_text(encoding="utf-8"))["Resources"]
    here = Counter(resource["Type"] for resource in local.values())
    there = Counter(r["Type"] for name, r in deployed.items() if not name.startswith("Watching"))
    assert (there - here).keys() == {"AWS::SQS::QueuePolicy", "AWS::S3::BucketPolicy"}
    assert here <= there


def test_every_route_reaches_its_own_lambda_and_v1_needs_cognito(deployed):
    functions = of_type(deployed, "Lambda::Function").values()

    def handler(operation):
        uri = json.dumps(operation["x-amazon-apigateway-integration"]["uri"])
        return next(module_of(f) for f in functions if f":function:{f['FunctionName']}/" in uri)

    wired = {route: (handler(op), op["security"]) for route, op in operations(deployed).items()}
    for path in {path for _, path in wired if path.startswith("/v1/")}:
        assert wired.pop(("OPTIONS", path)) == ("functions.api.health.handler", [])
    assert "/local" not in json.dumps(deployed)
    assert wired == {
        route: (
            f"{e.module}.handler",
            [{"owners": []}] if "/v1/" in route[1] else [],
        )
        for e in ENDPOINTS
        for route in e.routes
    }


def test_the_table_outlives_the_stack_and_poisoned_messages_leave_the_queue(deployed):
    [table] = [r for r in deployed.values() if r["Type"] == "AWS::DynamoDB::Table"]
    assert table["DeletionPolicy"] == "Retain"
    assert table["Properties"]["PointInTimeRecoverySpecification"]["PointInTimeRecoveryEnabled"]
    queues = of_type(deployed, "SQS::Queue")
    redrives = [queue["RedrivePolicy"] for queue in queues.values() if "RedrivePolicy" in queue]
    assert [one["deadLetterTargetArn"]["Fn::GetAtt"][0] in queues for one in redrives] == [True] * 4


def test_the_bundle_leaves_out_what_only_runs_locally():
    requirements = " ".join(runtime_requirements())
    assert "fastapi" in requirements
    assert "ministack" not in requirements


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


def test_a_sweep_that_fails_is_not_run_again_on_top_of_the_next(deployed):
    [config] = (
        one
        for one in of_type(deployed, "Lambda::EventInvokeConfig").values()
        if one["FunctionName"]["Ref"].startswith("Sweep")
    )
    assert (config["MaximumRetryAttempts"], config["MaximumEventAgeInSeconds"]) == (0, 60)


def test_whatever_an_account_needs_to_be_unique_is_named_for_its_stage(deployed):
    def text(value):
        return json.dumps(value)

    named = {
        (resource["Type"], field): value
        for resource in deployed.values()
        for field, value in resource.get("Properties", {}).items()
        if re.search(r"(Name|^Domain)$", field) and "Ref" not in text(value)
        if "Shingle-test" not in text(value)
    }
    # Each of these is unique only within something that is the stage's own.
    assert {field for _, field in named} <= {
        "PolicyName",
        "StageName",
        "MetricName",
        "FunctionName",
    }
    assert all("Fn::GetAtt" in v for (_, field), v in named.items() if field == "FunctionName")
    assert not of_type(deployed, "ApiGateway::Account")
    assert "Export" not in text(deployed_template()["Outputs"])


def test_each_timeout_ends_inside_the_one_around_it(deployed):
    from infra import streaming

    functions = of_type(deployed, "Lambda::Function")
    seconds = {module_of(f).removesuffix(".handler"): f["Timeout"] for f in functions.values()}
    sdk = Connection("http://127.0.0.1").client("dynamodb").meta.config
    one_call = (sdk.connect_timeout + sdk.read_timeout) * sdk.retries["total_max_attempts"]
    assert one_call < min(seconds[endpoint.module] for endpoint in ENDPOINTS)
    for endpoint in ENDPOINTS:
        integration = operations(deployed)[endpoint.routes[0]]["x-amazon-apigateway-integration"]
        assert seconds[endpoint.module] * 1000 <= integration.get("timeoutInMillis", 29_000)
    assert Config(table_name="").model_silence_seconds < streaming.TIMEOUT.to_seconds()

    waits = {}
    for source in of_type(deployed, "Lambda::EventSourceMapping").values():
        worker = functions[source["FunctionName"]["Ref"]]
        queue = deployed[source["EventSourceArn"]["Fn::GetAtt"][0]]["Properties"]
        assert worker["Timeout"] < queue["VisibilityTimeout"]
        assert "MaximumConcurrency" in source["ScalingConfig"]
        waits[worker["Handler"].split(".")[2]] = queue["VisibilityTimeout"]
    assert waits["reading"] * DELIVERIES <= READ_WITHIN.total_seconds()

    for machine in of_type(deployed, "StepFunctions::StateMachine").values():
        whole = definition_of(machine)
        for task in tasks_in(whole):
            inner = functions.get(task["Resource"].rpartition(":")[2])
            least = inner["Timeout"] if inner else waits["research"]
            assert least <= task["TimeoutSeconds"] < whole["TimeoutSeconds"]


def test_every_setting_is_used_and_described_in_the_manual(deployed):
    from infra.settings import NUMBERS, TEXTS

    template = deployed_template()
    used = json.dumps([template["Resources"], template["Conditions"]])
    manual = (ROOT / "docs/operating.md").read_text(encoding="utf-8")
    for name in (*TEXTS, *NUMBERS):
        assert (f'{{"Ref": "{name}"}}' in used, f"`{name}`" in manual) == (True, True), name
    [stage] = of_type(deployed, "ApiGateway::Stage").values()
    assert stage["MethodSettings"][0]["ThrottlingRateLimit"] == {"Ref": "RequestsASecond"}


def test_data_is_encrypted_and_kept_and_the_key_is_in_no_template(deployed):
    [bucket] = of_type(deployed, "S3::Bucket").values()
    assert bucket["BucketEncryption"]
    assert bucket["VersioningConfiguration"] == {"Status": "Enabled"}
    kept = {r["Type"] for r in deployed.values() if r.get("DeletionPolicy") == "Retain"}
    assert kept == {"AWS::DynamoDB::Table", "AWS::S3::Bucket", "AWS::Cognito::UserPool"}
    [secret] = of_type(deployed, "SecretsManager::Secret").values()
    assert secret.keys() == {"Description"}


def test_the_table_and_the_pool_cannot_be_deleted_by_a_slip(deployed):
    [table] = of_type(deployed, "DynamoDB::Table").values()
    [pool] = of_type(deployed, "Cognito::UserPool").values()
    assert table["DeletionProtectionEnabled"] is True
    assert pool["DeletionProtection"] == "ACTIVE"


def test_what_is_adopted_stands_alone_and_is_all_that_a_deleted_stack_leaves(deployed):
    adopted = importable(deployed_template())
    assert adopted.keys() == {n for n, r in deployed.items() if r.get("DeletionPolicy") == "Retain"}
    assert not re.search(r'"Ref"|Fn::', json.dumps(adopted))
    # The deploy that follows would replace a resource, or fail, if it added one of these.
    fixed = {"TableName", "BucketName", "KeySchema", "GlobalSecondaryIndexes", "Schema"}
    fixed |= {"UsernameAttributes", "UsernameConfiguration"}
    for name, resource in adopted.items():
        assert not fixed & (deployed[name]["Properties"].keys() - resource["Properties"].keys())


def test_the_checks_before_a_deploy_can_read_the_real_template():
    def faults(free, **settings):
        account = Account(IN_ORDER | {"GetAccountSettings": quota(free)})
        target = Target(account, "test", deployed_template(), {"MailSender": SENDER} | settings)
        return [finding.level for finding in findings(target)]

    assert faults(1000, VisitorLambdas="50") == []
    assert faults(1000) == ["note"]
    assert faults(10) == ["stop"]

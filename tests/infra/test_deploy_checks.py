import json
from datetime import UTC, datetime

import pytest
from botocore.exceptions import EndpointConnectionError, NoCredentialsError, NoRegionError
from typer.testing import CliRunner

from infra.deploy.commands import Place, app
from infra.local import names
from tests.infra.accounts import (
    IN_ORDER,
    NO_STACK,
    SENDER,
    SES,
    Account,
    identities,
    quota,
    refusal,
    stack_with,
)

PARAMETERS = json.loads(names.TEMPLATE.read_bytes())["Parameters"] | {
    "BootstrapVersion": {"Default": "/cdk-bootstrap/hnb659fds/version"},
    "VisitorLambdas": {"Type": "Number", "Default": 0, "MinValue": 0},
}
RESOURCES = {
    name: {"Type": f"AWS::Lambda::{kind}", "Properties": properties}
    for name, kind, properties in [
        ("Reading", "EventSourceMapping", {"ScalingConfig": {"MaximumConcurrency": 8}}),
        (
            "Research",
            "EventSourceMapping",
            {"ScalingConfig": {"MaximumConcurrency": {"Ref": "ResearchWorkers"}}},
        ),
        ("Storefront", "Function", {"ReservedConcurrentExecutions": {}}),
        ("Requests", "Function", {"ReservedConcurrentExecutions": {}}),
        ("Catalog", "Function", {}),
    ]
}


@pytest.fixture
def check(tmp_path):
    template = {"Parameters": PARAMETERS, "Resources": RESOURCES}
    (tmp_path / "Shingle-prod.template.json").write_text(json.dumps(template))

    def run(settings=f"MailSender={SENDER}", **answers):
        place = Place(Account(IN_ORDER | answers), tmp_path)
        words = ["check", "prod", *settings.split()]
        return CliRunner().invoke(app, words, obj=place, catch_exceptions=False)

    return run


def test_an_account_in_order_is_let_through(check):
    result = check(f"MailSender={SENDER} VisitorLambdas=20")
    assert (result.exit_code, "in order" in result.output) == (0, True)


@pytest.mark.parametrize(
    ("answers", "advice"),
    [
        ({"DescribeStacks": NoRegionError()}, "AWS_DEFAULT_REGION"),
        ({"DescribeStacks": NoCredentialsError()}, "aws configure"),
        ({"DescribeStacks": refusal("ExpiredToken")}, "aws sso login"),
        ({"GetParameter": refusal("ParameterNotFound")}, "npx aws-cdk bootstrap"),
        ({"GetParameter": {"Parameter": {"Value": "5"}}}, "npx aws-cdk bootstrap"),
        ({"GetAccountSettings": quota(10)}, "alone can take 16"),
        ({"GetAccountSettings": quota(16)}, "--quota-code L-B99A9384 --desired-value 1001"),
        ({"GetAccount": SES | {"ProductionAccessEnabled": False}}, "Request production access"),
        ({"GetAccount": SES | {"SendingEnabled": False}}, "paused"),
        (
            {"GetAccount": SES | {"SuppressionAttributes": {"SuppressedReasons": ["BOUNCE"]}}},
            "--suppressed-reasons BOUNCE COMPLAINT",
        ),
        ({"GetAccount": EndpointConnectionError(endpoint_url="ses")}, "set MailRegion"),
        ({"GetEmailIdentity": identities({})}, f"--email-identity {SENDER}"),
        ({"GetEmailIdentity": identities({SENDER: False})}, "Follow the link"),
        ({"GetEmailIdentity": identities({"example.com": True})}, "add MailDomain=example.com"),
    ],
)
def test_a_fault_in_the_account_stops_the_deploy_and_says_what_to_do(check, answers, advice):
    result = check(**answers)
    assert result.exit_code == 1
    assert advice in result.output


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ("MailSendr=a@example.com", "Did you mean MailSender?"),
        ("Engine=Claude", "must match guided|claude"),
        ("ResearchWorkers=1", "at least 2"),
        ("ResearchWorkers=many", "at least 2"),
        ("Engine", "Name=value"),
        (f"MailSender={SENDER} MailDomain=ample.com", "is not under ample.com"),
        (f"MailSender={SENDER} MailDomain=example.com", "add MailDomain= to"),
        ("VisitorLambdas=451", "would reserve 902"),
    ],
)
def test_a_wrong_setting_stops_the_deploy(check, settings, advice):
    result = check(settings)
    assert result.exit_code
    assert advice in result.output


@pytest.mark.parametrize(
    ("settings", "answers", "said"),
    [
        ("", {}, "No owner or client will be emailed"),
        ("", {"GetAccountSettings": quota(1000)}, "Deploy with VisitorLambdas=225"),
        ("", {"GetAccountSettings": quota(50)}, "suits a trial"),
        ("", {"GetParameter": refusal("AccessDeniedException")}, "Could not check the bootstrap"),
        ("", {"DescribeStacks": refusal("AccessDenied")}, "Could not check mail"),
        ("--checks warn", {"GetAccountSettings": quota(10)}, "Stop: Lambda has room for 10"),
    ],
)
def test_some_things_are_said_and_the_deploy_goes_on(check, settings, answers, said):
    result = check(settings, **answers)
    assert result.exit_code == 0
    assert said in result.output


def test_every_fault_is_told_at_once(check):
    result = check(
        GetParameter=refusal("ParameterNotFound"),
        GetAccountSettings=quota(10),
        GetEmailIdentity=identities({}),
    )
    assert result.output.count("Stop:") == 3


def test_a_setting_that_is_left_out_is_checked_at_its_previous_value(check):
    def only_in_ireland(asked):
        return identities({"example.com": asked["region"] == "eu-west-1"})(asked)

    before = stack_with(MailSender=SENDER, MailDomain="example.com", MailRegion="eu-west-1")
    answers = {"DescribeStacks": before, "GetEmailIdentity": only_in_ireland}
    assert check("", **answers).exit_code == 0
    assert "Add its DKIM records" in check("MailRegion=", **answers).output


def test_what_the_stack_already_reserves_is_not_counted_twice(check):
    answers = {"DescribeStacks": stack_with(VisitorLambdas="450"), "GetAccountSettings": quota(100)}
    assert check("", **answers).exit_code == 0


@pytest.mark.parametrize(
    ("restored", "scan", "table"),
    [
        ("", {"Count": 1}, "old-table"),
        ("from-backup", {"Count": 1}, "from-backup"),
        ("", {"Count": 0}, None),
        ("", refusal("ResourceNotFoundException"), None),
    ],
)
def test_a_new_stack_does_not_start_empty_beside_an_earlier_ones_data(check, restored, scan, table):
    made = datetime(2030, 1, 1, tzinfo=UTC)
    earlier = {"StackName": "Shingle-prod", "StackId": "earlier", "CreationTime": made}
    resources = [
        {"ResourceType": f"AWS::{kind}", "LogicalResourceId": logical, "PhysicalResourceId": name}
        for kind, logical, name in [
            ("S3::Bucket", "Files8E6940B8", "old-files"),
            ("S3::Bucket", "DoorApp", "not-data"),
            ("Cognito::UserPool", "SignInOwners1", "old-pool"),
            ("DynamoDB::Table", "TableCD117FA1", "old-table"),
        ]
    ]
    stacks = {"earlier": stack_with(RestoredTable=restored), "Shingle-prod": NO_STACK}
    result = check(
        f"MailSender={SENDER} VisitorLambdas=20",
        ListStacks={"StackSummaries": [earlier]},
        ListStackResources={"StackResourceSummaries": resources},
        DescribeStacks=lambda asked: stacks[asked["StackName"]],
        Scan=scan,
    )
    advice = f"make adopt STAGE=prod TABLE={table} POOL=old-pool BUCKET=old-files"
    assert result.exit_code == (1 if table else 0)
    assert (advice if table else "in order") in result.output

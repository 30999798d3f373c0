"""Who may sign in, and what each Lambda may read and send."""

import json

import pytest

from tests.infra.templates import (
    actions_of,
    deployed_template,
    evaluated,
    module_of,
    of_type,
)


def test_roles_hold_only_what_their_function_needs(deployed):
    assert actions_of(deployed, "functions.api.browser.handler") == set()
    assert actions_of(deployed, "functions.api.pricing.handler") == actions_of(
        deployed, "functions.api.me.handler"
    )  # it only reads, to find a suspension
    assert actions_of(deployed, "functions.api.storefront.handler") == {
        "dynamodb:GetItem",
        "dynamodb:BatchGetItem",
        "dynamodb:Query",
        "s3:GetObject",
        "s3:ListBucket",
        "s3:PutObject",  # these two for the public copies alone
        "s3:DeleteObject",
    }
    reading = actions_of(deployed, "functions.api.openings.handler")
    assert reading == {"dynamodb:GetItem", "dynamodb:BatchGetItem", "dynamodb:Query"}
    assert actions_of(deployed, "functions.api.requests.handler") - reading == {
        "dynamodb:PutItem",
        "dynamodb:DeleteItem",
        "dynamodb:ConditionCheckItem",
    }
    assert "states:StartExecution" not in actions_of(deployed, "functions.api.proposals.handler")
    assert "dynamodb:Scan" not in json.dumps(deployed)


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


def test_with_a_workspace_the_same_functions_may_ask_it_for_inference_and_no_more(deployed):
    policy = deployed["ClaudeOnAws"]
    functions = of_type(deployed, "Lambda::Function").values()
    callers = [f for f in functions if "SHINGLE_CLAUDE_KEY_ARN" in f["Environment"]["Variables"]]
    assert {role["Ref"] for role in policy["Properties"]["Roles"]} == {
        f["Role"]["Fn::GetAtt"][0] for f in callers
    }
    for variables in (f["Environment"]["Variables"] for f in callers):
        assert variables["SHINGLE_CLAUDE_WORKSPACE"] == {"Ref": "ClaudeWorkspace"}
        assert variables["SHINGLE_CLAUDE_REGION"]["Fn::If"][1] == {"Ref": "AWS::Region"}
    granted = {s["Action"]: s for s in policy["Properties"]["PolicyDocument"]["Statement"]}
    workspace = granted.pop("aws-external-anthropic:CreateInference")["Resource"]
    assert workspace["Fn::Join"][1][-2:] == [":workspace/", {"Ref": "ClaudeWorkspace"}]
    assert granted.keys() == {"sts:GetWebIdentityToken", "sts:TagGetWebIdentityToken"}
    assert "aws:CalledViaLast" in granted["sts:GetWebIdentityToken"]["Condition"]["StringEquals"]
    assert deployed_template()["Conditions"][policy["Condition"]] == {
        "Fn::Not": [{"Fn::Equals": [{"Ref": "ClaudeWorkspace"}, ""]}]
    }


def test_one_schedule_runs_the_sweep_and_only_the_sweep_reads_the_index(deployed):
    [rule] = of_type(deployed, "Events::Rule").values()
    target = deployed[rule["Targets"][0]["Arn"]["Fn::GetAtt"][0]]["Properties"]
    assert (rule["ScheduleExpression"], target["Handler"]) == (
        "rate(1 minute)",
        "functions.jobs.sweep.handler",
    )
    policies = [json.dumps(policy) for policy in of_type(deployed, "IAM::Policy").values()]
    [sweeps] = [policy for policy in policies if "/index/" in policy]
    assert target["Role"]["Fn::GetAtt"][0] in sweeps


@pytest.mark.parametrize(
    ("settings", "identity"),
    [
        ({}, "af-south-1:123456789012:identity/hello@mail.example.com"),
        ({"MailDomain": "example.com"}, "af-south-1:123456789012:identity/example.com"),
        ({"MailRegion": "eu-west-1"}, "eu-west-1:123456789012:identity/hello@mail.example.com"),
    ],
)
def test_cognito_is_told_which_identity_was_verified_and_where(deployed, settings, identity):
    [pool] = of_type(deployed, "Cognito::UserPool").values()
    given = settings | {"MailSender": "hello@mail.example.com", "AWS::Region": "af-south-1"}
    assert evaluated(pool["EmailConfiguration"], given) == {
        "EmailSendingAccount": "DEVELOPER",
        "SourceArn": f"arn:aws:ses:{identity}",
        "From": "hello@mail.example.com",
    }


def test_with_no_sender_cognito_mails_its_own_codes(deployed):
    [pool] = of_type(deployed, "Cognito::UserPool").values()
    assert evaluated(pool["EmailConfiguration"], {}) is None


def test_only_the_sweep_and_the_operator_send_mail_and_each_knows_how(deployed):
    functions = of_type(deployed, "Lambda::Function").values()
    senders = [f for f in functions if "ses:" in " ".join(actions_of(deployed, module_of(f)))]
    assert sorted(sender["Handler"] for sender in senders) == [
        "functions.jobs.operate.handler",
        "functions.jobs.sweep.handler",
    ]
    for sender in senders:
        variables = sender["Environment"]["Variables"]
        assert variables["SHINGLE_MAIL_REGION"] == {"Ref": "MailRegion"}
        assert "SHINGLE_PUBLIC_URL" in variables
        assert "ses:GetSuppressedDestination" in actions_of(deployed, module_of(sender))


def test_only_open_sign_up_lets_strangers_in_and_an_owner_may_add_a_second_factor(deployed):
    by_type = {one["Type"]: one.get("Properties") for one in deployed.values()}
    pool, client = by_type["AWS::Cognito::UserPool"], by_type["AWS::Cognito::UserPoolClient"]
    condition, *then = pool["AdminCreateUserConfig"]["AllowAdminCreateUserOnly"]["Fn::If"]
    assert deployed_template()["Conditions"][condition] == {
        "Fn::Equals": [{"Ref": "SignUp"}, "open"]
    }
    assert then == [False, True]
    assert pool["EnabledMfas"] == ["SOFTWARE_TOKEN_MFA"]
    assert "aws.cognito.signin.user.admin" in client["AllowedOAuthScopes"]

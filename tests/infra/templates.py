"""The template that would be deployed, with an empty bundle."""

import json
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory


@cache
def deployed_template():
    # CDK starts a Node process as it is imported, which only one worker needs.
    from aws_cdk import App

    from infra.app import deployment

    with TemporaryDirectory() as code, TemporaryDirectory() as out:
        (Path(code) / "empty.py").touch()
        app = App(outdir=out)
        stack = deployment(app, "test", Path(code))
        return app.synth().get_stack_by_name(stack.stack_name).template


def evaluated(part, settings):
    """A part of the template, as CloudFormation would read it with these settings."""
    template = deployed_template()
    defaults = {name: one.get("Default") for name, one in template["Parameters"].items()}
    account = {"AWS::Partition": "aws", "AWS::AccountId": "123456789012", "AWS::NoValue": None}
    match part:
        case {"Ref": name}:
            return (defaults | account | settings)[name]
        case {"Fn::If": [condition, yes, no]}:
            holds = evaluated(template["Conditions"][condition], settings)
            return evaluated(yes if holds else no, settings)
        case {"Fn::Equals": [left, right]}:
            return evaluated(left, settings) == evaluated(right, settings)
        case {"Fn::Join": [between, parts]}:
            return between.join(evaluated(one, settings) for one in parts)
        case dict():
            return {key: evaluated(value, settings) for key, value in part.items()}
    return part


def definition_of(machine, queue_url="queue"):
    """A state machine's definition, in which each Lambda is named by its logical id."""

    def resolved(part):
        if isinstance(part, str):
            return part
        if "Fn::GetAtt" in part:
            return f"arn:aws:lambda:us-east-1:123456789012:function:{part['Fn::GetAtt'][0]}"
        return "aws" if part["Ref"] == "AWS::Partition" else queue_url

    return json.loads("".join(map(resolved, machine["DefinitionString"]["Fn::Join"][1])))


def tasks_in(definition):
    for state in definition["States"].values():
        if state["Type"] == "Task":
            yield state
        if inner := state.get("ItemProcessor"):
            yield from tasks_in(inner)


def of_type(resources, kind):
    return {
        name: r.get("Properties") for name, r in resources.items() if r["Type"] == f"AWS::{kind}"
    }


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

"""The cdk-nag rules that the stack does not follow, each with its reason."""

from aws_cdk import Acknowledgment, Stack, Validations
from aws_cdk import aws_lambda as lambda_
from aws_cdk import aws_s3 as s3
from aws_cdk import aws_stepfunctions as sfn
from constructs import IConstruct

from infra.door import PICTURES

_NO_GATEWAY_LOGS = (
    "Gateway logs need a role that the whole account shares, which two stages would fight over. "
    "Each Lambda logs the requests that it answers."
)
_SENDS_MAIL = {
    "IAM5[Resource::*]": "The SES identity may be the address or its domain. "
    "A condition holds the sender. The suppression list has no ARN."
}
# By the construct that each applies to.
_REASONS = {
    "Api": {
        "APIG1": _NO_GATEWAY_LOGS,
        "APIG6": _NO_GATEWAY_LOGS,
        "APIG2": "Each Lambda checks its request against a typed model, and can say what to fix.",
        "APIG3": "The firewall is a monthly cost, so it is a setting. The stage is throttled.",
    },
    "ClaudeKey": {"SMG4": "Only Anthropic can issue a key, so an operator rotates it by hand."},
    "ClaudeOnAws": {
        "IAM5[Resource::*]": "STS's token actions take no resource. Conditions hold the token to "
        "Anthropic's audiences, and to calls made by its gateway."
    },
    "Door/Distribution": {
        "CFR1": "Owners and their clients may be in any country.",
        "CFR2": "The firewall is on the gateway, where the old address cannot go around it.",
        "CFR3": "An access log would hold visitors' addresses and their private pages' tokens.",
        "CFR4": "With Domain it is TLS 1.2 or later. Under CloudFront's name that cannot be set.",
    },
    "Door/Key": {"SMG4": "It vouches only for a sender's address, and opens no data."},
    "Door/Public": {"S1": "It holds only copies of what is public."},
    "Files": {"S1": "Only the stack's own roles reach the bucket, and their requests are logged."},
    "SignIn": {
        "COG2": "Owners may turn on a second factor, but need none to try Shingle.",
        "COG8": "The Plus plan is charged for each owner, so it is the operator's choice.",
    },
    "Research/ResearchRole": {"IAM5[Resource::*]": "A task token is its own authority."},
    "OperateRole": _SENDS_MAIL,
    "Sweep/SweepRole": _SENDS_MAIL,
}
_STATE_MACHINES = {
    "SF1": "The state holds ids only, and a Standard machine keeps its history for 90 days.",
    "SF2": "The correlation id follows a build through the logs, without X-Ray.",
}


def acknowledge(stack: Stack) -> None:
    _accept(stack, {"L1": "The bundle's wheels and bytecode are made for this version of Python."})
    everything = stack.node.find_all()
    for construct in everything:
        _accept(construct, _REASONS.get(construct.node.path.partition("/")[2], {}))
        if isinstance(construct, s3.CfnBucket):
            objects = f"IAM5[Resource::<{stack.get_logical_id(construct)}.Arn>/*]"
            _accept(stack, {objects: "A key starts with the tenant, known only from the token."})
            pictures = objects.replace("/*]", f"/{PICTURES}]")
            _accept(stack, {pictures: "Any storefront's pictures, and none of the app's files."})
        if isinstance(construct, sfn.StateMachine):
            versions = {
                f"IAM5[Resource::<{stack.get_logical_id(function)}.Arn>:*]": (
                    "The versions of one function that this machine invokes."
                )
                for function in everything
                if isinstance(function, lambda_.CfnFunction)
            }
            _accept(construct, _STATE_MACHINES | versions)


def _accept(construct: IConstruct, reasons: dict[str, str]) -> None:
    for rule, reason in reasons.items():
        Validations.of(construct).acknowledge(
            Acknowledgment(id=f"AwsSolutions::AwsSolutions-{rule}", reason=reason)
        )

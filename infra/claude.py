"""The secret that holds Claude's key."""

from aws_cdk import Stack
from aws_cdk import aws_iam as iam
from aws_cdk import aws_lambda as lambda_
from aws_cdk import aws_secretsmanager as secrets


class ClaudeAccess:
    def __init__(self, stack: Stack) -> None:
        key = secrets.CfnSecret(stack, "ClaudeKey", description="The Anthropic API key, as text.")
        # On AWS a Ref is the ARN too, but the emulator gives the name.
        self.key_arn = key.attr_id

    def grant(self, function: lambda_.Function) -> None:
        function.add_to_role_policy(
            iam.PolicyStatement(actions=["secretsmanager:GetSecretValue"], resources=[self.key_arn])
        )
        function.add_environment("SHINGLE_CLAUDE_KEY_ARN", self.key_arn)

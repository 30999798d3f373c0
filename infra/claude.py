"""The choice of engine, its limits, and the secret that holds Claude's key."""

from aws_cdk import CfnParameter, Stack
from aws_cdk import aws_iam as iam
from aws_cdk import aws_lambda as lambda_
from aws_cdk import aws_secretsmanager as secrets

from shared.core.config import CLAUDE_URL, Limits


class ClaudeAccess:
    def __init__(self, stack: Stack) -> None:
        limits = Limits()
        parameters = {
            "SHINGLE_ENGINE": CfnParameter(
                stack, "Engine", default="guided", allowed_values=["guided", "claude"]
            ),
            "SHINGLE_MODEL_URL": CfnParameter(stack, "ModelUrl", default=CLAUDE_URL),
            "SHINGLE_REQUESTS_A_MINUTE": CfnParameter(
                stack, "RequestsAMinute", default=str(limits.requests_a_minute)
            ),
            "SHINGLE_DAILY_SPEND_CAP": CfnParameter(
                stack, "DailySpendCap", default=str(limits.daily_spend_cap)
            ),
        }
        self.environment = {name: value.value_as_string for name, value in parameters.items()}
        key = secrets.CfnSecret(stack, "ClaudeKey", description="The Anthropic API key, as text.")
        # On AWS a Ref is the ARN too, but the emulator gives the name.
        self.key_arn = key.attr_id

    def grant(self, function: lambda_.Function) -> None:
        function.add_to_role_policy(
            iam.PolicyStatement(actions=["secretsmanager:GetSecretValue"], resources=[self.key_arn])
        )
        function.add_environment("SHINGLE_CLAUDE_KEY_ARN", self.key_arn)

"""What lets one Lambda stream: the Web Adapter, which runs a web server in place of a handler."""

from aws_cdk import Duration, Stack
from aws_cdk import aws_lambda as lambda_

HANDLER = "functions/api/run.sh"
TIMEOUT = Duration.minutes(5)
ENVIRONMENT = {
    "AWS_LAMBDA_EXEC_WRAPPER": "/opt/bootstrap",
    "AWS_LWA_INVOKE_MODE": "response_stream",
    "AWS_LWA_PORT": "8080",
    "AWS_LWA_READINESS_CHECK_PROTOCOL": "tcp",
}


def add_web_adapter(function: lambda_.Function) -> None:
    region = Stack.of(function).region
    arn = f"arn:aws:lambda:{region}:753240598075:layer:LambdaAdapterLayerArm64:27"
    function.add_layers(lambda_.LayerVersion.from_layer_version_arn(function, "WebAdapter", arn))

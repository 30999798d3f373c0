"""The REST API: a Lambda for each endpoint, behind the Cognito authorizer."""

import json

from aws_cdk import Duration, Stack
from aws_cdk import aws_apigateway as gateway
from aws_cdk import aws_stepfunctions as sfn
from constructs import Construct

from functions.endpoints import ENDPOINTS
from infra import streaming
from infra.lambdas import Lambdas
from infra.sign_in import SignIn

STAGE = "live"
# The gateway gives up at 29 seconds.
_TIMEOUT = Duration.seconds(28)
_NOT_SIGNED_IN = {
    "type": "about:blank",
    "title": "Unauthorized",
    "status": 401,
    "code": "token_invalid",
    "detail": "Sign in, and send your ID token as Authorization: Bearer.",
    "retryable": False,
}


class Api(Construct):
    def __init__(
        self,
        scope: Construct,
        lambdas: Lambdas,
        sign_in: SignIn,
        builder: sfn.IStateMachine,
        researcher: sfn.IStateMachine,
        is_emulated: bool,
    ) -> None:
        super().__init__(scope, "Api")
        stack = Stack.of(self)
        self.rest_api = gateway.RestApi(
            self,
            "Shingle",
            endpoint_types=[gateway.EndpointType.REGIONAL],
            deploy_options=gateway.StageOptions(stage_name=STAGE),
            cloud_watch_role=False,
            # Pictures and compressed files pass as bytes, whatever a browser says it accepts.
            binary_media_types=["*/*"],
        )
        self.rest_api.add_gateway_response(
            "NotSignedIn",
            type=gateway.ResponseType.UNAUTHORIZED,
            response_headers={"Content-Type": "'application/problem+json'"},
            templates={"application/json": json.dumps(_NOT_SIGNED_IN)},
        )
        authorizer = gateway.CognitoUserPoolsAuthorizer(
            self, "Authorizer", cognito_user_pools=[sign_in.pool]
        )
        own_host = f"{self.rest_api.rest_api_id}.execute-api.{stack.region}.{stack.url_suffix}"
        hosts = {"SHINGLE_ALLOWED_HOSTS": "127.0.0.1" if is_emulated else own_host}
        # Not the API's own `url`, which waits for the Lambdas that are told of it.
        sign_in.return_to(f"https://{own_host}/{STAGE}/", f"shingle-{self.rest_api.rest_api_id}")
        for endpoint in ENDPOINTS:
            environment = hosts | sign_in.environment
            if endpoint.streams:
                environment = environment | streaming.ENVIRONMENT
                function = lambdas.create(
                    self,
                    endpoint.module,
                    endpoint.table,
                    streaming.TIMEOUT,
                    environment,
                    streaming.HANDLER,
                )
                integration = streaming.streaming_integration(function)
                if not is_emulated:  # the layer is published only on AWS
                    streaming.add_web_adapter(function)
            else:
                function = lambdas.create(
                    self, endpoint.module, endpoint.table, _TIMEOUT, environment
                )
                integration = gateway.LambdaIntegration(function, allow_test_invoke=False)
            lambdas.grant_files(function, endpoint.files)
            if endpoint.calls_claude:
                lambdas.claude.grant(function)
            if endpoint.starts_builds:
                builder.grant_start_execution(function)
                function.add_environment("SHINGLE_BUILDER_ARN", builder.state_machine_arn)
            if endpoint.starts_research:
                researcher.grant_start_execution(function)
                function.add_environment("SHINGLE_RESEARCHER_ARN", researcher.state_machine_arn)
            for method, path in endpoint.routes:
                self.rest_api.root.resource_for_path(path).add_method(
                    method, integration, authorizer=None if endpoint.is_public else authorizer
                )

"""The one stack, deployed to AWS and run locally."""

from collections.abc import Callable

from aws_cdk import CfnOutput, CfnParameter, Stack
from aws_cdk import aws_lambda as lambda_
from constructs import Construct

from infra.api import Api
from infra.builder import Builder
from infra.claude import ClaudeAccess
from infra.files import create_bucket
from infra.lambdas import Lambdas
from infra.reading import Reading
from infra.research import Research
from infra.sign_in import SignIn
from infra.sweep import Sweep
from infra.table import create_table


class ShingleStack(Stack):
    def __init__(
        self,
        scope: Construct,
        name: str,
        code: Callable[[Stack], lambda_.Code],
        table_name: str | None = None,
        emulator_url: Callable[[Stack], str] | None = None,
        bucket_name: str | None = None,
    ) -> None:
        super().__init__(scope, name, analytics_reporting=False)
        table = create_table(self, table_name)
        # The emulator speaks plain HTTP, and honours a refusal of it.
        bucket = create_bucket(self, bucket_name, requires_tls=emulator_url is None)
        lambdas = Lambdas(code(self), table, bucket, ClaudeAccess(self))
        sign_in = SignIn(self, emulator_url(self) if emulator_url else None)
        research = Research(self, lambdas, requires_tls=emulator_url is None)
        reading = Reading(self, lambdas, research.dead_letters, requires_tls=emulator_url is None)
        builder = Builder(self, lambdas, research)
        api = Api(
            self,
            lambdas,
            sign_in,
            builder.state_machine,
            research.state_machine,
            reading,
            is_emulated=bool(emulator_url),
        )
        # The local run serves its pages itself, so only it knows where links should lead.
        public_url = CfnParameter(self, "PublicUrl").value_as_string if emulator_url else api.url
        sweep = Sweep(self, lambdas, public_url)
        outputs = {
            "ScheduleName": sweep.rule.rule_name,
            "ApiUrl": f"{api.url}/",
            "ApiId": api.rest_api.rest_api_id,
            "TableName": table.table_name,
            "BuilderArn": builder.state_machine.state_machine_arn,
            "ResearcherArn": research.state_machine.state_machine_arn,
            "ReadingQueueUrl": reading.queue.queue_url,
            "DeadLettersUrl": research.dead_letters.queue_url,
            "ClaudeKeyArn": lambdas.claude.key_arn,
            "UserPoolId": sign_in.pool.user_pool_id,
            "UserPoolClientId": sign_in.client.user_pool_client_id,
        }
        for output, value in outputs.items():
            CfnOutput(self, output, value=value)

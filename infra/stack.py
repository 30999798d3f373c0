"""The one stack, deployed to AWS and run locally."""

from collections.abc import Callable

from aws_cdk import CfnOutput, CfnParameter, Duration, Stack
from aws_cdk import aws_lambda as lambda_
from constructs import Construct

from infra.api import Api
from infra.builder import Builder
from infra.claude import ClaudeAccess
from infra.files import create_bucket
from infra.lambdas import Lambdas, create_log_group
from infra.mail import cognito_mail, grant_mail
from infra.reading import Reading
from infra.research import Research
from infra.settings import Settings
from infra.sign_in import SignIn
from infra.sweep import Sweep
from infra.table import create_table, table_in_use
from infra.watching import Watching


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
        # Indented, the template would be near CloudFormation's limit of 1 MB.
        super().__init__(scope, name, analytics_reporting=False, suppress_template_indentation=True)
        is_on_aws = not emulator_url
        settings, table = Settings(self, is_on_aws), create_table(self, table_name)
        restored = settings.text("RestoredTable")
        lambdas = Lambdas(
            code(self),
            table_in_use(self, table, restored) if is_on_aws else table.table_name,
            # The emulator speaks plain HTTP, and honours a refusal of it.
            create_bucket(self, bucket_name, is_on_aws),
            ClaudeAccess(self, settings),
            create_log_group(self),
            settings,
        )
        sign_in = SignIn(self, emulator_url(self) if emulator_url else None)
        research = Research(self, lambdas, requires_tls=is_on_aws)
        reading = Reading(self, lambdas, research.dead_letters, requires_tls=is_on_aws)
        builder = Builder(self, lambdas, research).state_machine
        api = Api(self, lambdas, sign_in, builder, research.state_machine, reading, not is_on_aws)
        # The local run serves its pages itself, so only it knows where links should lead.
        public_url = api.url if is_on_aws else CfnParameter(self, "PublicUrl").value_as_string
        sweep = Sweep(self, lambdas, public_url)
        chores = sweep.add_queues(research.dead_letters, is_on_aws)
        builder_arn = {"SHINGLE_BUILDER_ARN": builder.state_machine_arn}
        operate = lambdas.create(
            self, "functions.jobs.operate", "write", Duration.seconds(30), builder_arn
        )
        builder.grant_start_execution(operate)
        sign_in.let_operate(operate)
        operate.add_environment("SHINGLE_PUBLIC_URL", public_url)
        grant_mail(operate, settings)
        lambdas.grant_files(operate, "write")
        if api.door:
            api.door.grant_pictures(operate, may_copy=False)
        if is_on_aws:
            sign_in.admit(settings.text("SignUp"))
            sign_in.mail_from(cognito_mail(self, settings))
            queues = {"research": research.queue, "price lists": reading.queue, **chores}
            Watching(self, lambdas, api.rest_api, builder, queues, research.dead_letters)
        outputs = {
            "ApiUrl": f"{api.url}/",
            "GatewayUrl": f"{api.gateway_url}/",
            "ApiId": api.rest_api.rest_api_id,
            "TableName": lambdas.table_name,
            "BucketName": lambdas.bucket.bucket_name,
            "BuilderArn": builder.state_machine_arn,
            "ResearcherArn": research.state_machine.state_machine_arn,
            "ReadingQueueUrl": reading.queue.queue_url,
            "DeadLettersUrl": research.dead_letters.queue_url,
            "ScheduleName": sweep.rule.rule_name,
            "ClaudeKeyArn": lambdas.claude.key_arn,
            "UserPoolId": sign_in.pool.user_pool_id,
            "UserPoolClientId": sign_in.client.user_pool_client_id,
        }
        for output, value in outputs.items():
            CfnOutput(self, output, value=value)

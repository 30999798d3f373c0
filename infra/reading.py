"""The queue of price lists for Claude to read, and its worker."""

from aws_cdk import Duration
from aws_cdk import aws_iam as iam
from aws_cdk import aws_lambda as lambda_
from aws_cdk import aws_lambda_event_sources as sources
from aws_cdk import aws_sqs as sqs
from constructs import Construct

from infra.lambdas import Lambdas
from shared.aws.queue import DELIVERIES

# Every delivery ends within the fifteen minutes that an import waits.
_WORKER_SECONDS = 270
_WORKERS = 8


class Reading(Construct):
    def __init__(
        self, scope: Construct, lambdas: Lambdas, dead_letters: sqs.Queue, requires_tls: bool
    ) -> None:
        super().__init__(scope, "Reading")
        self.queue = sqs.Queue(
            self,
            "Queue",
            visibility_timeout=Duration.seconds(_WORKER_SECONDS + 10),
            dead_letter_queue=sqs.DeadLetterQueue(queue=dead_letters, max_receive_count=DELIVERIES),
            enforce_ssl=requires_tls,
        )
        worker = lambdas.create(
            self, "functions.jobs.reading", "write", Duration.seconds(_WORKER_SECONDS)
        )
        lambdas.claude.grant(worker)
        lambdas.grant_files(worker, "read")
        worker.add_event_source(
            sources.SqsEventSource(self.queue, batch_size=1, max_concurrency=_WORKERS)
        )

    def grant_send(self, function: lambda_.Function) -> None:
        function.add_to_role_policy(
            iam.PolicyStatement(actions=["sqs:SendMessage"], resources=[self.queue.queue_arn])
        )
        function.add_environment("SHINGLE_READING_QUEUE_URL", self.queue.queue_url)

"""The research queue, its dead letters and its worker."""

from aws_cdk import Duration
from aws_cdk import aws_iam as iam
from aws_cdk import aws_lambda_event_sources as sources
from aws_cdk import aws_sqs as sqs
from constructs import Construct

from infra.lambdas import Lambdas

WORKERS = 8
_WORKER_SECONDS = 20
_DELIVERIES = 3
# AWS advises six times the function's timeout.
_VISIBILITY_SECONDS = 6 * _WORKER_SECONDS
# Long enough for every delivery of a message.
ANSWER_WITHIN = Duration.seconds(_DELIVERIES * _VISIBILITY_SECONDS)


class Research(Construct):
    def __init__(self, scope: Construct, lambdas: Lambdas, requires_tls: bool) -> None:
        super().__init__(scope, "Research")
        dead_letters = sqs.Queue(
            self, "DeadLetters", retention_period=Duration.days(14), enforce_ssl=requires_tls
        )
        self.queue = sqs.Queue(
            self,
            "Queue",
            visibility_timeout=Duration.seconds(_VISIBILITY_SECONDS),
            dead_letter_queue=sqs.DeadLetterQueue(
                queue=dead_letters, max_receive_count=_DELIVERIES
            ),
            enforce_ssl=requires_tls,
        )
        worker = lambdas.create(
            self, "functions.jobs.research", "write", Duration.seconds(_WORKER_SECONDS)
        )
        worker.add_event_source(
            sources.SqsEventSource(self.queue, batch_size=1, max_concurrency=WORKERS)
        )
        # A task token is its own authority, and the emulator denies any narrower resource.
        worker.add_to_role_policy(
            iam.PolicyStatement(actions=["states:SendTaskSuccess"], resources=["*"])
        )

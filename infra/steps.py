"""A Lambda as a step of a state machine."""

from aws_cdk import Duration
from aws_cdk import aws_lambda as lambda_
from aws_cdk import aws_stepfunctions as sfn
from aws_cdk import aws_stepfunctions_tasks as tasks
from constructs import Construct

_START_UP = Duration.seconds(15)


def invoke(
    scope: Construct, name: str, function: lambda_.Function, **extra: bool
) -> sfn.TaskStateBase:
    assert function.timeout
    task = tasks.LambdaInvoke(
        scope,
        name,
        lambda_function=function,
        payload=sfn.TaskInput.from_object({"run": sfn.JsonPath.object_at("$.run"), **extra}),
        payload_response_only=True,
        result_path="$.result",
        task_timeout=sfn.Timeout.duration(function.timeout.plus(_START_UP)),
        retry_on_service_exceptions=False,
    )
    # Steps return the failures that would recur, so whatever is raised is worth retrying.
    return task.add_retry(interval=Duration.seconds(1), backoff_rate=2, max_attempts=3)

"""The builder's state machine: five stages, the first of which fans out through the queue."""

from aws_cdk import Duration
from aws_cdk import aws_lambda as lambda_
from aws_cdk import aws_sqs as sqs
from aws_cdk import aws_stepfunctions as sfn
from aws_cdk import aws_stepfunctions_tasks as tasks
from constructs import Construct

from infra.lambdas import Lambdas
from infra.research import ANSWER_WITHIN, WORKERS
from shared.builder.build import STAGES, TIME_LIMIT

# Room for a design and its repair. Four tries of one stage still end inside the build's limit.
_STAGE_TIMEOUT = Duration.minutes(5)


class Builder(Construct):
    def __init__(self, scope: Construct, lambdas: Lambdas, queue: sqs.IQueue) -> None:
        super().__init__(scope, "Builder")
        functions = {
            name: lambdas.create(self, f"functions.stages.{name}", "write", _STAGE_TIMEOUT)
            for name in (*STAGES, "failure")
        }
        for stage in STAGES[1:]:
            lambdas.claude.grant(functions[stage])
        stopped = sfn.Fail(self, "Stopped", error="BuildStopped", cause="The build records why.")
        give_up = self._invoke("Record the failure", functions["failure"]).next(stopped)

        def step(name: str, function: lambda_.IFunction, **extra: bool) -> sfn.TaskStateBase:
            return self._invoke(name, function, **extra).add_catch(give_up, result_path="$.fault")

        rest: sfn.IChainable = sfn.Succeed(self, "Proposal ready")
        for stage in reversed(STAGES):
            choice = sfn.Choice(self, f"Go on after {stage}?")
            choice.when(sfn.Condition.boolean_equals("$.result.goOn", True), rest).otherwise(
                stopped
            )
            rest = step(stage.title(), functions[stage]).next(choice)
        definition = (
            sfn.Pass(self, "Begin", parameters={"run.$": "$"})
            .next(step("List the queries", functions["research"], isOpening=True))
            .next(self._ask_each(queue))
            .next(rest)
        )
        self.state_machine = sfn.StateMachine(
            self,
            "StateMachine",
            definition_body=sfn.DefinitionBody.from_chainable(definition),
            timeout=Duration.seconds(TIME_LIMIT.total_seconds()),
        )

    def _invoke(self, name: str, function: lambda_.IFunction, **extra: bool) -> sfn.TaskStateBase:
        task = tasks.LambdaInvoke(
            self,
            name,
            lambda_function=function,
            payload=sfn.TaskInput.from_object({"run": sfn.JsonPath.object_at("$.run"), **extra}),
            payload_response_only=True,
            result_path="$.result",
            retry_on_service_exceptions=False,
        )
        # Stages return the failures that would recur, so whatever is raised is worth retrying.
        return task.add_retry(interval=Duration.seconds(1), backoff_rate=2, max_attempts=3)

    def _ask_each(self, queue: sqs.IQueue) -> sfn.Map:
        errand = {
            "tenantId": sfn.JsonPath.string_at("$.run.tenantId"),
            "correlationId": sfn.JsonPath.string_at("$.run.correlationId"),
            "ticketId": sfn.JsonPath.string_at("$.run.buildId"),
            "queryId": sfn.JsonPath.string_at("$.queryId"),
            "taskToken": sfn.JsonPath.task_token,
        }
        ask = tasks.SqsSendMessage(
            self,
            "Ask the worker",
            queue=queue,
            message_body=sfn.TaskInput.from_object(errand),
            integration_pattern=sfn.IntegrationPattern.WAIT_FOR_TASK_TOKEN,
            task_timeout=sfn.Timeout.duration(ANSWER_WITHIN),
        )
        # The build goes on without it, and its proposal names what is missing.
        ask.add_catch(sfn.Pass(self, "Unanswered"))
        return sfn.Map(
            self,
            "Each query",
            items_path="$.result.queryIds",
            item_selector={"run.$": "$.run", "queryId.$": "$$.Map.Item.Value"},
            max_concurrency=WORKERS,
            result_path=sfn.JsonPath.DISCARD,
        ).item_processor(ask)

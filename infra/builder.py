"""The builder's state machine: five stages, the first of which fans out through the queue."""

from aws_cdk import Duration
from aws_cdk import aws_lambda as lambda_
from aws_cdk import aws_stepfunctions as sfn
from constructs import Construct

from infra.lambdas import Lambdas
from infra.research import Research
from infra.steps import invoke
from shared.builder.build import STAGES, TIME_LIMIT

# Room for a design and its repair. Four tries of one stage still end inside the build's limit.
_STAGE_TIMEOUT = Duration.minutes(5)


class Builder(Construct):
    def __init__(self, scope: Construct, lambdas: Lambdas, research: Research) -> None:
        super().__init__(scope, "Builder")
        functions = {
            name: lambdas.create(self, f"functions.stages.{name}", "write", _STAGE_TIMEOUT)
            for name in (*STAGES, "failure")
        }
        for stage in STAGES[1:]:
            lambdas.claude.grant(functions[stage])
        stopped = sfn.Fail(self, "Stopped", error="BuildStopped", cause="The build records why.")
        give_up = invoke(self, "Record the failure", functions["failure"]).next(stopped)

        def step(name: str, function: lambda_.Function, **extra: bool) -> sfn.TaskStateBase:
            return invoke(self, name, function, **extra).add_catch(give_up, result_path="$.fault")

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
            .next(research.ask_each(self, "$.result.queryIds", "$.result.ticketId"))
            .next(rest)
        )
        self.state_machine = sfn.StateMachine(
            self,
            "StateMachine",
            definition_body=sfn.DefinitionBody.from_chainable(definition),
            timeout=Duration.seconds(TIME_LIMIT.total_seconds()),
        )

"""A warm guided build, against the same state machine with Lambdas that do nothing."""

import io
import json
import re
import time
import zipfile

import httpx2

from tests.bench.measuring import local_stack, medians, ratio
from tests.owners import Owner
from tests.samples import ANSWERS

IDLE = """
import os
def handler(event, context):
    if os.environ["LOGS"]:
        print("{}")
    return {"goOn": True, "ticketId": "t", "queryIds": []}
"""
RUN = {"tenantId": "t", "buildId": "b", "attempt": 1, "correlationId": "c"}


def idle_machine(cloud, name, logs):
    steps, functions = map(cloud.connection.client, ("stepfunctions", "lambda"))
    real = steps.describe_state_machine(stateMachineArn=cloud.outputs["BuilderArn"])
    listed = functions.list_functions()["Functions"]
    role = next(f["Role"] for f in listed if f["Handler"] == "functions.jobs.research.handler")
    code = io.BytesIO()
    with zipfile.ZipFile(code, "w") as archive:
        archive.writestr("idle.py", IDLE)
    arn = functions.create_function(
        FunctionName=name,
        Runtime="python3.13",
        Role=role,
        Handler="idle.handler",
        Code={"ZipFile": code.getvalue()},
        Environment={"Variables": {"LOGS": logs}},
        Timeout=20,
    )["FunctionArn"]
    definition = re.sub(r'arn:aws:lambda:[^"]+', arn, real["definition"])
    created = steps.create_state_machine(name=name, definition=definition, roleArn=real["roleArn"])
    return created["stateMachineArn"]


def duration(steps, execution):
    while (found := steps.describe_execution(executionArn=execution))["status"] == "RUNNING":
        time.sleep(0.25)
    assert found["status"] == "SUCCEEDED", found
    return (found["stopDate"] - found["startDate"]).total_seconds()


def measure():
    with local_stack() as stack, httpx2.Client(base_url=stack.url, trust_env=False) as http:
        steps = stack.cloud.connection.client("stepfunctions")

        def guided():
            owner = Owner(http)
            owner.answer(ANSWERS)
            build_id = owner.ok("POST", "/v1/builds")["id"]
            machine = stack.cloud.outputs["BuilderArn"]
            return duration(steps, f"{machine.replace('stateMachine', 'execution')}:{build_id}-1")

        def idle(name, logs):
            machine = idle_machine(stack.cloud, name, logs)
            start = {"stateMachineArn": machine, "input": json.dumps(RUN)}
            return lambda: duration(steps, steps.start_execution(**start)["executionArn"])

        real, silent, logging = medians(15, guided, idle("silent", ""), idle("logging", "yes"))
    yield ratio("Guided build / stages that do nothing", real, silent, 2)
    yield ratio("Guided build / stages that only log a line", real, logging, None)

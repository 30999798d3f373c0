"""What the stack tells its operator."""

import re

import pytest

from functions.logs import measured
from tests.infra.templates import of_type
from tests.samples import ROOT


def test_every_alarm_tells_the_operator_and_is_in_the_runbook(deployed):
    alarms = of_type(deployed, "CloudWatch::Alarm").values()
    [topic] = of_type(deployed, "SNS::Topic")
    assert all(alarm["AlarmActions"] == [{"Ref": topic}] for alarm in alarms)
    called = {alarm["AlarmName"].removeprefix("Shingle-test-") for alarm in alarms}
    assert called >= {"DeadLetters", "FailedBuilds", "ServerErrors", "Spending", "IsolationEvents"}
    manual = (ROOT / "docs/operating.md").read_text(encoding="utf-8")
    assert [name for name in called if f"`{name}`" not in manual] == []


def alarm_called(resources, name):
    alarms = of_type(resources, "CloudWatch::Alarm").values()
    return next(alarm for alarm in alarms if alarm["AlarmName"] == f"Shingle-test-{name}")


@pytest.mark.parametrize("metric", ["Errors", "Throttles"])
def test_trouble_in_any_lambda_raises_an_alarm(deployed, metric):
    alarm = alarm_called(deployed, f"Lambda{metric}")
    assert (alarm["Namespace"], alarm["MetricName"]) == ("AWS/Lambda", metric)
    assert alarm["ComparisonOperator"] == "GreaterThanOrEqualToThreshold"
    assert "Dimensions" not in alarm


def measure_of(alarm):
    [measure] = (one["MetricStat"] for one in alarm["Metrics"])
    return measure["Metric"]["MetricName"], measure["Stat"]


def test_a_sweep_that_never_catches_up_raises_an_alarm(deployed):
    alarm = alarm_called(deployed, "SweepBehind")
    assert (measure_of(alarm), alarm["Threshold"]) == (("SweepsUnfinished", "Minimum"), 1)


def test_a_sweep_that_fails_or_never_starts_raises_an_alarm(deployed):
    alarm = alarm_called(deployed, "SweepStopped")
    assert measure_of(alarm) == ("SweepsUnfinished", "SampleCount")
    assert (alarm["ComparisonOperator"], alarm["Threshold"]) == ("LessThanThreshold", 1)
    assert alarm["TreatMissingData"] == "breaching"


def test_the_query_for_dollars_sums_fields_as_they_are_logged(deployed):
    queries = of_type(deployed, "Logs::QueryDefinition").values()
    [query] = [q["QueryString"] for q in queries if q["Name"].endswith("/Dollars by owner")]
    line = measured({"Tokens": 900, "Dollars": 0.25})
    summed = re.findall(r"sum\((\w+)\.(\d)\)", query)
    assert [line[field][int(place)] for field, place in summed] == [0.25, 900]
    assert "by tenant_id" in query

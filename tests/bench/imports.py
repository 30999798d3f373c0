"""Each Lambda's cold import in a fresh interpreter, against its four frameworks alone."""

import compileall
import subprocess
import sys
from statistics import median

from functions.endpoints import ENDPOINTS
from shared.builder.build import STAGES
from tests.bench.measuring import Result
from tests.samples import ROOT

FRAMEWORKS = "import boto3, fastapi, mangum; from aws_lambda_powertools import Logger"
MODULES = [
    *(endpoint.module for endpoint in ENDPOINTS),
    *(f"functions.stages.{name}" for name in (*STAGES, "failure")),
    "functions.jobs.research",
]
PROBE = """
import time
started = time.perf_counter()
{}
seconds = time.perf_counter() - started
import psutil
print(seconds, psutil.Process().memory_info().rss / 2**20)
"""
ROUNDS = 7


def cold(statement):
    output = subprocess.check_output([sys.executable, "-c", PROBE.format(statement)])
    return tuple(map(float, output.split()))


def measure():
    for package in ("functions", "shared"):
        compileall.compile_dir(ROOT / package, quiet=1)
    ratios, sizes = {}, {}
    for module in MODULES:
        pairs = [(cold(f"import {module}"), cold(FRAMEWORKS)) for _ in range(ROUNDS)]
        ratios[module] = median(own[0] / bare[0] for own, bare in pairs)
        sizes[module] = max(own[1] for own, _ in pairs)
    slowest, largest = max(ratios, key=ratios.get), max(sizes, key=sizes.get)
    yield Result("Cold import / frameworks alone, slowest Lambda", ratios[slowest], 1.3, slowest)
    yield Result("Cold import / frameworks alone, median Lambda", median(ratios.values()), None, "")
    yield Result("Memory after import, largest Lambda", sizes[largest], 100, largest, " MB")

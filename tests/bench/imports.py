"""The cold import of each Lambda that does not call Claude, against its frameworks alone."""

import compileall
import subprocess
import sys
from statistics import median

from functions.endpoints import ENDPOINTS
from tests.bench.measuring import Result
from tests.samples import ROOT

FRAMEWORKS = "import boto3, fastapi, mangum; from aws_lambda_powertools import Logger"
MODULES = [
    *(endpoint.module for endpoint in ENDPOINTS if not endpoint.calls_claude),
    "functions.stages.research",
    "functions.stages.failure",
    "functions.jobs.findings",
    "functions.jobs.sweep",
]
PROBE = """
import time
started = time.perf_counter()
{}
seconds = time.perf_counter() - started
import psutil
print(seconds, psutil.Process().memory_info().rss / 2**20)
"""
ROUNDS = 6


def cold(statement):
    output = subprocess.check_output([sys.executable, "-c", PROBE.format(statement)])
    return tuple(map(float, output.split()))


def measure():
    for package in ("functions", "shared"):
        compileall.compile_dir(ROOT / package, quiet=1)
    ratios, sizes = {}, {}
    for module in MODULES:
        pairs = [(cold(f"import {module}"), cold(FRAMEWORKS)) for _ in range(ROUNDS)]
        # The machine's noise only ever adds time, so the quickest run is the truest.
        ratios[module] = min(own[0] for own, _ in pairs) / min(bare[0] for _, bare in pairs)
        sizes[module] = max(own[1] for own, _ in pairs)
    slowest, largest = max(ratios, key=ratios.get), max(sizes, key=sizes.get)
    yield Result("Cold import / frameworks alone, slowest Lambda", ratios[slowest], 1.3, slowest)
    yield Result("Cold import / frameworks alone, median Lambda", median(ratios.values()), None, "")
    yield Result("Memory after import, largest Lambda", sizes[largest], 100, largest, " MB")

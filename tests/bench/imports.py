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
VISITORS = [f"functions.api.{name}" for name in ("storefront", "openings", "requests")]
# The frameworks load first in the same process, so a slow moment falls on both times alike.
PROBE = """
import gc, time
gc.set_threshold(50_000)  # as importing `functions` does
started = time.process_time()
{frameworks}
bare = time.process_time() - started
import {module}
whole = time.process_time() - started
import psutil
print(whole / bare, psutil.Process().memory_info().rss / 2**20)
"""
ROUNDS, SLOWEST = 5, 5


def cold(module):
    probe = PROBE.format(frameworks=FRAMEWORKS, module=module)
    return tuple(map(float, subprocess.check_output([sys.executable, "-c", probe]).split()))


def runs_of_each():
    """One run finds the slowest. No figure with a target rests on fewer than all the rounds."""
    runs = {module: [cold(module)] for module in MODULES}
    while True:
        ranked = sorted(runs, key=lambda module: median(ratio for ratio, _ in runs[module]))
        due = {module for module in (*VISITORS, *ranked[-SLOWEST:]) if len(runs[module]) < ROUNDS}
        if not due:
            return runs
        for module in due:
            runs[module].append(cold(module))


def measure():
    for package in ("functions", "shared"):
        compileall.compile_dir(ROOT / package, quiet=1)
    ratios, sizes = {}, {}
    for module, runs in runs_of_each().items():
        ratios[module] = median(ratio for ratio, _ in runs)
        sizes[module] = max(size for _, size in runs)
    for module in VISITORS:
        name = module.rpartition(".")[2]
        yield Result(f"Cold import / frameworks alone, {name}", ratios[module], 1.15, "")
    slowest, largest = max(ratios, key=ratios.get), max(sizes, key=sizes.get)
    yield Result("Cold import / frameworks alone, slowest Lambda", ratios[slowest], 1.3, slowest)
    yield Result("Cold import / frameworks alone, median Lambda", median(ratios.values()), None, "")
    yield Result("Memory after import, largest Lambda", sizes[largest], 100, largest, " MB")

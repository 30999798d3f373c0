"""A cold import and the first request together, so that work only put off shows as no gain."""

import compileall
import json
import os
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import httpx2

from infra.bundle import copy_product
from shared.aws.connection import LOCAL_KEY, LOCAL_REGION
from shared.diary.availability import WEEKDAYS
from tests.bench.imports import FRAMEWORKS, ROUNDS
from tests.bench.measuring import Result, local_stack
from tests.owners import Owner

PROBE = f"""
import gc, importlib, json, sys, time
gc.set_threshold(50_000)  # as importing `functions` does
started = time.process_time()
{FRAMEWORKS}
bare = time.process_time() - started
answer = importlib.import_module(sys.argv[1]).handler(json.loads(sys.argv[2]), None)
whole = time.process_time() - started
assert answer["statusCode"] == 200, answer
print(whole / bare)
"""


def environment_of(stack):
    settings = {f"SHINGLE_{name.upper()}": str(value) for name, value in stack.services.config}
    emulator = {
        "AWS_ENDPOINT_URL": stack.cloud.url,
        "AWS_ACCESS_KEY_ID": LOCAL_KEY,
        "AWS_SECRET_ACCESS_KEY": LOCAL_KEY,
        "AWS_DEFAULT_REGION": LOCAL_REGION,
        "no_proxy": "*",
    }
    return os.environ | settings | emulator


def first_visit(code, environment, module, path, query):
    event = {
        "resource": path,
        "path": path,
        "httpMethod": "GET",
        "headers": {"Host": "127.0.0.1"},
        "queryStringParameters": query,
        "requestContext": {},
    }
    command = [sys.executable, "-c", PROBE, module, json.dumps(event)]
    return float(subprocess.check_output(command, cwd=code, env=environment).splitlines()[-1])


def measure():
    with (
        TemporaryDirectory() as code,
        local_stack() as stack,
        httpx2.Client(base_url=stack.url, trust_env=False, timeout=60) as http,
    ):
        for package in copy_product(Path(code)):  # as it is deployed
            compileall.compile_dir(package, quiet=1)
        owner = Owner(http)
        catalog = owner.publish()
        owner.ok("PATCH", "/v1/settings", {"timeZone": "America/New_York"})
        weekly = {day: [["09:00", "17:00"]] for day in WEEKDAYS}
        owner.ok("PUT", "/v1/availability", {"weekly": weekly})
        page, chosen = httpx2.URL(catalog["storefrontUrl"]).path, catalog["packages"][0]["id"]
        visits = {
            "storefront": ("functions.api.storefront", page, None),
            "form": ("functions.api.openings", f"{page}/book", {"packageId": chosen}),
        }
        for name, visit in visits.items():
            runs = [first_visit(code, environment_of(stack), *visit) for _ in range(ROUNDS)]
            yield Result(f"Import and first request / frameworks, {name}", median(runs), None, "")

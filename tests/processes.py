"""Shingle as processes of its own."""

import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx2
import psutil

from infra.local.server import listener_on
from tests.samples import ROOT

SHINGLE = Path(sys.executable).with_name("shingle")


def shingle(*arguments, program=(SHINGLE,), **options):
    return subprocess.run(
        [*program, *arguments], capture_output=True, text=True, timeout=120, **options
    )


class Server:
    def __init__(self, data, *options, program=(SHINGLE,), **environment):
        command = [*program, "serve", "--port", "0", "--data", data, *options]
        with (data.parent / "log").open("a") as log:
            self.process = psutil.Popen(
                command, stdout=subprocess.PIPE, stderr=log, text=True, env=os.environ | environment
            )
        self.url = re.search(r"http://\S+", self.process.stdout.readline())[0]
        self.http = httpx2.Client(base_url=self.url, trust_env=False, timeout=60)

    def stop(self, how):
        """Returns the processes that were still alive ten seconds later."""
        family = self.process.children(recursive=True)
        self.process.send_signal(how)
        self.process.communicate(timeout=30)
        deadline = time.monotonic() + 10
        while (alive := [p for p in family if is_alive(p)]) and time.monotonic() < deadline:
            time.sleep(0.05)
        return alive


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


@contextmanager
def streaming_lambda(stack, model_url, key, endpoint="stream"):
    """run.sh as the Web Adapter starts it, over the emulated table and secret."""
    arn = stack.cloud.outputs["ClaudeKeyArn"]
    stack.cloud.connection.client("secretsmanager").put_secret_value(SecretId=arn, SecretString=key)
    with listener_on(0) as free:
        port = free.getsockname()[1]
    config = dict(stack.services.config) | {
        "engine": "claude",
        "model_url": model_url,
        "claude_key_arn": arn,
    }
    environment = {f"SHINGLE_{name.upper()}": str(value) for name, value in config.items()} | {
        "PATH": f"{SHINGLE.parent}{os.pathsep}{os.defpath}",
        "SHINGLE_MODULE": f"functions.api.{endpoint}",
        "AWS_LWA_PORT": str(port),
        "AWS_ENDPOINT_URL": stack.cloud.url,
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_ACCESS_KEY_ID": "test",
        "AWS_SECRET_ACCESS_KEY": "test",
        "AWS_CONFIG_FILE": os.devnull,
        "AWS_EC2_METADATA_DISABLED": "true",
    }
    process = psutil.Popen(
        [ROOT / "functions/api/run.sh"], cwd=ROOT, env=environment, stdout=subprocess.DEVNULL
    )
    try:
        while not any(connection.status == "LISTEN" for connection in process.net_connections()):
            assert process.poll() is None
            time.sleep(0.05)
        yield process, f"http://127.0.0.1:{port}"
    finally:
        process.kill()
        process.wait()

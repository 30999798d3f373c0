"""Starts the emulator, deploys the stack to it, and brings back the data."""

import io
import os
import shutil
import signal
import socket
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import httpx2
from botocore.exceptions import BotoCoreError, ClientError
from filelock import FileLock, Timeout

from infra.earlier_storefronts import list_earlier_storefronts
from infra.local import names, room
from infra.local.bucket_folder import BucketFolder
from infra.local.engine import EngineChoice
from shared.aws.connection import LOCAL_KEY, LOCAL_REGION, Connection
from shared.core.errors import Unavailable

LOOPBACK = "127.0.0.1"
EMULATOR = "infra.local.emulator"
# Nothing else of the user's environment reaches the emulator or its Lambdas.
_INHERITED = ("PATH", "LANG", "LC_ALL", "PYTHONPATH", "LD_LIBRARY_PATH", "SSL_CERT_FILE")


class CannotStart(Unavailable):
    def __init__(self, why: str) -> None:
        super().__init__("cannot_start", why)


@dataclass(frozen=True)
class Cloud:
    url: str
    outputs: dict[str, str]
    process: subprocess.Popen[bytes]

    @property
    def connection(self) -> Connection:
        return Connection(self.url)


@contextmanager
def local_cloud(data: Path, log: IO[str], choice: EngineChoice, public_url: str) -> Iterator[Cloud]:
    with _sole_use_of(data), _emulator(data.resolve(), log) as (url, process):
        try:
            outputs = _deploy(url, choice, public_url)
            httpx2.post(url + names.REPLAY_PATH, timeout=None, trust_env=False).raise_for_status()
            list_earlier_storefronts(Connection(url), names.TABLE)
            s3 = Connection(url).client("s3")
            for key, content in BucketFolder(data).objects():
                s3.put_object(Bucket=names.FILES, Key=key, Body=content)
        except (BotoCoreError, ClientError, httpx2.HTTPError) as error:
            raise CannotStart(f"The local stack could not be deployed: {error}") from error
        yield Cloud(url, outputs, process)


@contextmanager
def _sole_use_of(data: Path) -> Iterator[None]:
    with ExitStack() as held:
        with _as_a_data_folder(data):
            data.mkdir(mode=0o700, parents=True, exist_ok=True)
            held.enter_context(FileLock(data / "server.lock").acquire(blocking=False))
            shutil.rmtree(data / "tmp", ignore_errors=True)
            room.try_out(data)
            (data / "tmp").mkdir(exist_ok=True)
        yield


@contextmanager
def _as_a_data_folder(data: Path) -> Iterator[None]:
    try:
        yield
    except Timeout:
        raise CannotStart(
            f"Another Shingle is already using {data}. Stop it, or name another with --data."
        ) from None
    except OSError as error:
        unusable = f"{data} cannot be used as the data folder: {error.strerror}."
        raise CannotStart(room.needed(data) if room.is_lacking(error) else unusable) from None


@contextmanager
def _emulator(data: Path, log: IO[str]) -> Iterator[tuple[str, subprocess.Popen[bytes]]]:
    scratch = data / "tmp"
    with socket.create_server((LOOPBACK, 0), backlog=1024) as listener:
        port, fd = listener.getsockname()[1], listener.fileno()
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", EMULATOR, str(fd), data / "journal.jsonl"],
            env=_environment(port, scratch),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
            pass_fds=[fd],
            start_new_session=True,
        )
    assert process.stdin
    assert process.stdout
    try:
        if (trouble := process.stdout.readline().decode()) != "\n":
            raise CannotStart(trouble.strip() or "The emulator stopped as it was starting.")
        yield f"http://{LOOPBACK}:{port}", process
    finally:
        process.stdin.close()
        with suppress(subprocess.TimeoutExpired):
            process.wait(5)
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        process.stdout.close()
        shutil.rmtree(scratch, ignore_errors=True)


def _environment(port: int, scratch: Path) -> dict[str, str]:
    return {name: os.environ[name] for name in _INHERITED if name in os.environ} | {
        "HOME": str(scratch),
        "TMPDIR": str(scratch),
        "AUTH": "true",  # enforce each Lambda's role
        "BIND_HOST": LOOPBACK,
        "MINISTACK_HOST": LOOPBACK,
        "GATEWAY_PORT": str(port),
        "IOT_MTLS_ENABLED": "0",
        "SFTP_ENABLED": "0",
        "LAMBDA_EXECUTOR": "local",
        "MALLOC_ARENA_MAX": "1",  # or glibc keeps a heap for each thread of a past burst
        # With Docker in reach, ministack removes containers that carry its label.
        "DOCKER_HOST": "unix:///nonexistent",
        "LOG_LEVEL": "WARNING",
        "POWERTOOLS_LOG_LEVEL": "INFO",
        "AWS_ACCESS_KEY_ID": LOCAL_KEY,
        "AWS_SECRET_ACCESS_KEY": LOCAL_KEY,
        "AWS_DEFAULT_REGION": LOCAL_REGION,
        "AWS_EC2_METADATA_DISABLED": "true",
    }


def _deploy(url: str, choice: EngineChoice, public_url: str) -> dict[str, str]:
    connection = Connection(url)
    s3, cloudformation = connection.client("s3"), connection.client("cloudformation")
    s3.create_bucket(Bucket=names.CODE_BUCKET)
    s3.put_object(Bucket=names.CODE_BUCKET, Key=names.CODE_KEY, Body=_shim())
    s3.put_object(Bucket=names.CODE_BUCKET, Key="template.json", Body=names.TEMPLATE.read_bytes())
    _allow_mail(connection, public_url)
    addresses = {names.URL_PARAMETER: url, "PublicUrl": public_url, "MailSender": names.MAIL_SENDER}
    parameters = addresses | choice.stack_parameters()
    cloudformation.create_stack(
        StackName=names.STACK,
        TemplateURL=f"{url}/{names.CODE_BUCKET}/template.json",
        Parameters=[{"ParameterKey": k, "ParameterValue": v} for k, v in parameters.items()],
        Capabilities=["CAPABILITY_IAM"],
    )
    cloudformation.get_waiter("stack_create_complete").wait(
        StackName=names.STACK, WaiterConfig={"Delay": 0.1, "MaxAttempts": 1200}
    )
    [stack] = cloudformation.describe_stacks(StackName=names.STACK)["Stacks"]
    outputs = {output["OutputKey"]: output["OutputValue"] for output in stack["Outputs"]}
    if choice.key:  # the emulator keeps secrets in memory only
        secrets = connection.client("secretsmanager")
        secrets.put_secret_value(SecretId=outputs["ClaudeKeyArn"], SecretString=choice.key)
    return outputs


def _allow_mail(connection: Connection, public_url: str) -> None:
    """Like SES, the emulator starts in a sandbox. It only ever keeps mail in memory."""
    ses = connection.client("sesv2")
    ses.create_email_identity(EmailIdentity=names.MAIL_SENDER)
    ses.put_account_details(
        MailType="TRANSACTIONAL", WebsiteURL=public_url, ProductionAccessEnabled=True
    )


def _shim() -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as code:
        code.writestr("shim.py", "# Handlers are imported from the installed package.\n")
    return archive.getvalue()

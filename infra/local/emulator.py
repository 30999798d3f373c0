"""The emulator's process: ministack on a socket that its parent opened.

It leads its own process group, with the Lambdas in it, and takes the group down when its standard
input closes. That happens however the parent ends, even by `kill -9`.
"""

import json
import logging
import os
import signal
import socket
import sys
import threading
from pathlib import Path

import uvicorn
from aws_lambda_powertools.logging.formatter import LambdaPowertoolsFormatter
from filelock import FileLock
from ministack.app import app as ministack
from ministack.core import lambda_runtime
from ministack.services import dynamodb, lambda_svc

from infra.local import names, room, workers
from infra.local.bucket_folder import BucketFolder
from infra.local.durable import Durable
from infra.local.forks import Forks
from infra.local.journal import DamagedJournal, Item, Journal
from infra.local.ordering import Ordering

# A build's and the sweep's. More, such as Claude's SDK, would take the idle run over 400 MB.
PRELOADED = [
    "functions.stages",
    "functions.jobs.research",
    "functions.jobs.sweep",
    "shared.pricing.tax_law",
]


def main(listener_fd: int, journal_path: Path) -> None:
    forks = Forks(PRELOADED)
    threading.Thread(target=_end_with_parent, args=[forks], daemon=True).start()
    logging.root.handlers[0].setFormatter(LambdaPowertoolsFormatter(service="emulator"))
    # ministack would keep every Lambda's log in memory, where nobody sees it.
    lambda_svc._emit_lambda_logs = _pass_on_logs
    workers.install(forks)
    Ordering().install()
    # After a kill, the emulator before this one may take a moment to go.
    with FileLock(journal_path.with_suffix(".lock")):
        try:
            journal = Journal(journal_path)
        except DamagedJournal as damage:
            _tell_parent(str(damage))
            return
        except OSError as error:
            unusable = f"{journal_path} cannot be used: {error.strerror}."
            _tell_parent(room.needed(journal_path.parent) if room.is_lacking(error) else unusable)
            return
        _tell_parent("")
        config = uvicorn.Config(
            Durable(ministack, journal, BucketFolder(journal_path.parent), _restore),
            lifespan="on",
            ws="none",
            log_config=None,
            access_log=False,
            date_header=False,
            proxy_headers=False,
            # Outlasts an idle Lambda, whose next call would otherwise meet a closed connection.
            timeout_keep_alive=600,
        )
        uvicorn.Server(config).run([socket.socket(fileno=listener_fd)])


def _tell_parent(trouble: str) -> None:
    os.write(sys.stdout.fileno(), f"{trouble}\n".encode())


async def _restore(item: Item) -> None:
    request = json.dumps({"TableName": names.TABLE, "Item": item}).encode()
    headers = {"x-amz-target": "DynamoDB_20120810.PutItem"}
    status, _, body = await dynamodb.handle_request("POST", "/", headers, request, {})
    if status != 200:
        raise DamagedJournal(f"The table refused an item: {json.loads(body).get('__type')}")


def _pass_on_logs(_function: object, _request_id: str, text: str, *_: object, **__: object) -> None:
    for line in text.splitlines():
        # Anything else is the runtime's own account of a failure.
        entry = line if line.startswith("{") else json.dumps({"level": "ERROR", "message": line})
        sys.stderr.write(f"{entry}\n")


def _end_with_parent(forks: Forks) -> None:
    os.read(sys.stdin.fileno(), 1)
    lambda_runtime.reset()  # collects the Lambdas, so that none is left as a zombie
    forks.close()
    os.killpg(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    main(int(sys.argv[1]), Path(sys.argv[2]))

"""A process that imports the Lambdas' code once, and forks each time that one is to start.

A build runs seven Lambdas, each of which would otherwise spend most of a second on imports. Nothing
here reads a function's settings or holds its role: those come with its environment, after the fork.
"""

import gc
import json
import os
import runpy
import signal
import socket
import sys
import traceback
from contextlib import redirect_stdout
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import NoReturn

import botocore.session

from shared.aws.connection import Connection
from shared.core.patterns import LazyPattern


def main(requests: socket.socket, modules: list[str]) -> None:
    _load(modules)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # so that no ended Lambda stays as a zombie
    while descriptors := socket.recv_fds(requests, 1, 4)[1]:
        if os.fork() == 0:
            requests.close()
            _become_a_lambda(*descriptors)
        for descriptor in descriptors:
            os.close(descriptor)


def _load(modules: list[str]) -> None:
    # The logger keeps the stream that it finds, and a Lambda's standard output is for its answers.
    with redirect_stdout(sys.stderr):
        for name in modules:
            for inner in iter_modules(getattr(import_module(name), "__path__", []), f"{name}."):
                import_module(inner.name)
    LazyPattern.compile_all()
    # Each session would read AWS's descriptions of its services again. This client makes no call.
    botocore.session.create_loader = cache(botocore.session.create_loader)
    Connection("http://127.0.0.1").client("dynamodb").close()
    gc.freeze()  # or a collection would touch, and so copy, every page


def _become_a_lambda(lifeline: int, *streams: int) -> NoReturn:
    try:
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        for number, stream in enumerate(streams):
            os.dup2(stream, number)
            os.close(stream)
        with open(lifeline, closefd=False) as line:
            order = json.loads(line.readline())
        os.write(lifeline, f"{os.getpid()}\n".encode())
        os.chdir(order["cwd"])
        os.environ.clear()
        os.environ.update(order["env"])
        runpy.run_path(order["script"], run_name="__main__")
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(0)


if __name__ == "__main__":
    main(socket.socket(fileno=int(sys.argv[1])), sys.argv[2:])

"""shingle import: a price list in, and which of its prices fall short out."""

import json
import time
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

import typer

from functions.http.uploads import FILE_LIMIT, check_file_size
from infra.cli.answers_file import read_past
from infra.cli.build import own_stack
from infra.cli.client import Client
from infra.cli.talk import Talk
from infra.local.engine import EngineChoice
from shared.core.errors import ShingleError

_POLL_SECONDS = 0.3


class Asked(NamedTuple):
    file: Path
    goal: str | None
    is_confirmed: bool
    as_json: bool


def import_file(asked: Asked, url: str, email: str | None, choice: EngineChoice) -> None:
    check_file_size(len(content := read_past(asked.file, FILE_LIMIT)))
    with nullcontext(url) if email else own_stack(0, None, choice) as address:
        client = Client(address, email or "trial@example.com")
        read = client.send("POST", "/v1/imports", files={"file": (asked.file.name, content)})
        path = f"/v1/imports/{read['id']}"
        while read["status"] == "reading":
            time.sleep(_POLL_SECONDS)
            read = client.call("GET", path)
        if read["status"] == "failed":
            raise ShingleError("not_read", read["error"])
        if asked.goal:
            client.call("PATCH", path, {"incomeGoal": asked.goal})
        if asked.is_confirmed:
            client.call("POST", f"{path}/confirm")
        if asked.as_json:
            typer.echo(json.dumps(client.call("GET", path), indent=2, ensure_ascii=False))
        else:
            _talk_through(client, read["id"])
    if not email:
        typer.echo(
            "This was a trial, and nothing was kept. --email adds to your business.", err=True
        )


def _talk_through(client: Client, import_id: str) -> None:
    talk = Talk(client, "import")
    talk.post({"action": {"type": "choose", "choice": "take", "subject": import_id}})
    talk.show()
    while talk.state["phase"] != "done" and talk.state["importId"]:
        (talk.fill_in_form if talk.message["form"] else talk.take_a_line)()
        talk.show()

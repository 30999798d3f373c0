"""A session, in the terminal."""

import re

import typer

from infra.cli.client import Client
from infra.cli.report import Json
from shared.core.errors import ShingleError


class Talk:
    def __init__(self, client: Client, kind: str) -> None:
        session = client.call("POST", "/v1/advisor/sessions", {"type": kind})
        self._client, self._path = client, f"/v1/advisor/sessions/{session['id']}/messages"
        self.message: Json = session["messages"][-1]
        self.state: Json = session["state"]

    @property
    def words(self) -> str:
        """The message, less its Markdown."""
        return re.sub(r"\\(\W)|\*\*", r"\1", self.message["content"])

    def show(self, lists_fields: bool = False) -> None:
        typer.echo(f"\n{self.words}")
        form = self.message["form"]
        for field in form["fields"] if form and lists_fields else ():
            options = " / ".join(option["label"] for option in field["options"])
            typer.echo(f"  {field['label']}: {options}".rstrip(": "))

    def take_a_line(self) -> None:
        # Chips are picked by letter, because a number is often the answer itself.
        chips = {_letter(n): chip for n, chip in enumerate(self.message["chips"])}
        typer.secho("  ".join(f"[{key}] {chip['label']}" for key, chip in chips.items()), dim=True)
        typed = typer.prompt("", prompt_suffix="> ").strip()
        chip = chips.get(typed.lower())
        self.post({"action": chip["action"]} if chip else {"content": typed})

    def fill_in_form(self) -> None:
        """Left wholly empty, it offers the chips instead."""
        form = self.message["form"]
        values = {field["name"]: _asked(field) for field in form["fields"]}
        if any(values.values()):
            self.post({"action": form["action"] | {"values": values}})
        elif self.message["chips"]:
            self.take_a_line()

    def post(self, body: Json) -> None:
        try:
            exchange = self._client.call("POST", self._path, body)
        except ShingleError as error:
            typer.echo(error.detail)
        else:
            self.message, self.state = exchange["message"], exchange["state"]


def _asked(field: Json) -> str:
    options = {str(number): option for number, option in enumerate(field["options"], 1)}
    for number, option in options.items():
        typer.echo(f"  {number}. {option['label']}")
    how = " (numbers, with spaces between)" if field["kind"] == "checkbox" else ""
    shown = next(
        (n for n, option in options.items() if option["value"] == field["value"]), field["value"]
    )
    typed: str = typer.prompt(field["label"] + how, default=shown, show_default=bool(shown))
    if not options:
        return typed
    return "; ".join(
        options[n]["value"] if n in options else n for n in typed.replace(",", " ").split()
    )


def _letter(number: int) -> str:
    return chr(ord("a") + number % 26) * (number // 26 + 1)

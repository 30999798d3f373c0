"""shingle interview: an owner's whole journey in the terminal."""

import typer

from infra.cli.client import Client
from infra.cli.report import Json, print_proposal, show_progress
from shared.core.errors import ShingleError


def run_interview(url: str, email: str) -> None:
    client = Client(url, email)
    while True:
        if client.call("GET", "/v1/me")["state"] in ("interviewing", "active"):
            _converse(client)
        proposal_id = show_progress(client.follow(client.call("GET", "/v1/me")["buildId"]))
        if _review(client, client.call("GET", f"/v1/proposals/{proposal_id}")):
            break
    typer.echo(f"\nYour storefront is live: {client.call('GET', '/v1/catalog')['storefrontUrl']}")


def _converse(client: Client) -> None:
    session = client.call("POST", "/v1/advisor/sessions", {"type": "onboarding"})
    message, state = session["messages"][-1], session["state"]
    while state["journey"] in ("interviewing", "active"):
        # Chips are picked by letter, because a number is often the answer itself.
        chips = {_letter(n): chip for n, chip in enumerate(message["chips"])}
        typer.echo(f"\n{message['content']}")
        for field in (
            message["form"]["fields"] if state["engine"] == "claude" and message["form"] else ()
        ):
            options = " / ".join(option["label"] for option in field["options"])
            typer.echo(f"  {field['label']}: {options}".rstrip(": "))
        typer.secho("  ".join(f"[{key}] {chip['label']}" for key, chip in chips.items()), dim=True)
        typed = typer.prompt("", prompt_suffix="> ").strip()
        chip = chips.get(typed.lower())
        body = {"action": chip["action"]} if chip else {"content": typed}
        try:
            exchange = client.call("POST", f"/v1/advisor/sessions/{session['id']}/messages", body)
        except ShingleError as error:
            typer.echo(error.detail)
        else:
            message, state = exchange["message"], exchange["state"]
    typer.echo(f"\n{message['content']}")


def _letter(number: int) -> str:
    return chr(ord("a") + number % 26) * (number // 26 + 1)


def _review(client: Client, proposal: Json) -> bool:
    """Whether the owner approved it."""
    print_proposal(proposal)
    path = f"/v1/proposals/{proposal['id']}"
    if not typer.confirm(
        "\nGo ahead with these packages? You can set each price next", default=None
    ):
        client.call("POST", f"{path}/reject", {"feedback": typer.prompt("What should change")})
        return False
    segments = {segment["id"]: segment["name"] for segment in proposal["segments"]}
    while True:
        prices = {
            p["id"]: typer.prompt(
                f"{p['name']}, for {segments[p['segmentId']]}", default=p["price"]
            )
            for p in proposal["packages"]
        }
        edits = {
            p["id"]: {"price": prices[p["id"]]}
            for p in proposal["packages"]
            if prices[p["id"]] != p["price"]
        }
        if not typer.confirm("Publish your storefront at these prices?", default=None):
            continue
        try:
            plan = client.call("POST", f"{path}/approve", {"edits": {"packages": edits}})["plan"]
        except ShingleError as error:
            if error.code not in ("invalid_input", "ambiguous_amount", "currency_mismatch"):
                raise
            typer.echo(error.detail)
        else:
            for warning in plan["warnings"] if edits else ():
                typer.echo(f"• {warning['detail']}")
            return True

"""The commands and their options. Each imports what it needs, so that --help is instant."""

import io
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from infra.local.isolation import isolate_from_aws
from shared.core.errors import ShingleError

DEFAULT_PORT = 8000

app = typer.Typer(
    help="From an owner's answers to computed prices and a published storefront.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


class Engine(StrEnum):
    GUIDED = "guided"
    CLAUDE = "claude"


Port = Annotated[int, typer.Option(min=0, max=65535, help="On 127.0.0.1. 0 takes any free port.")]
EngineChoice = Annotated[Engine, typer.Option(help="guided needs no model and no key.")]
ModelUrl = Annotated[str | None, typer.Option(help="The Messages API, for --engine claude.")]


@app.command()
def serve(
    port: Port = DEFAULT_PORT,
    data: Annotated[Path, typer.Option(help="Where everything is kept.")] = Path(".shingle"),
    engine: EngineChoice = Engine.GUIDED,
    model_url: ModelUrl = None,
) -> None:
    """Run all of Shingle on this machine."""
    with _clean_ending():
        _check_engine(engine, model_url)
        from infra.local.cloud import CannotStart
        from infra.local.server import serving

        with serving(data, port, sys.stderr) as running:
            typer.echo(f"Shingle is running at {running.url} (data in {data}). Ctrl-C stops it.")
            try:
                running.cloud.process.wait()
            except KeyboardInterrupt:
                return
            raise CannotStart("The emulator stopped. Your data is saved; start Shingle again.")


@app.command()
def build(
    file: Annotated[Path, typer.Argument(help="Interview answers, as TOML or JSON.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the proposal as JSON.")] = False,
    port: Port = 0,
    data: Annotated[Path | None, typer.Option(help="Keep the build in this folder.")] = None,
    engine: EngineChoice = Engine.GUIDED,
    model_url: ModelUrl = None,
) -> None:
    """Turn a file of answers into a proposal."""
    with _clean_ending():
        _check_engine(engine, model_url)
        from infra.cli.build import build_from_file

        build_from_file(file, as_json, port, data)


@app.command()
def interview(
    email: Annotated[str, typer.Argument(help="Any address; it names your business locally.")],
    url: Annotated[str, typer.Option(help="A running shingle serve.")] = (
        f"http://127.0.0.1:{DEFAULT_PORT}"
    ),
) -> None:
    """Be interviewed, review your prices and publish your storefront, in the terminal."""
    with _clean_ending():
        from infra.cli.interview import run_interview

        run_interview(url, email)


def _check_engine(engine: Engine, model_url: str | None) -> None:
    if engine is Engine.CLAUDE or model_url:
        raise typer.BadParameter("this version has only the guided engine.", param_hint="--engine")


@contextmanager
def _clean_ending() -> Iterator[None]:
    """Every way of stopping unwinds the stack, and every expected failure is one message."""
    isolate_from_aws()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a terminal without "£" still gets its proposal
    for ending in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, signal.default_int_handler)
    try:
        yield
    except ShingleError as error:
        typer.echo(error.detail, err=True)
        raise typer.Exit(1) from None

"""The commands and their options. Each imports what it needs, so that --help is instant."""

import gc
import io
import os
import re
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from infra.local.isolation import isolate
from shared.core.errors import ShingleError

if TYPE_CHECKING:
    from infra.local.engine import EngineChoice
    from shared.core.credentials import AwsCredentials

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
EngineName = Annotated[
    Engine, typer.Option(help="claude reads ANTHROPIC_API_KEY; guided needs no key.")
]
Url = Annotated[str, typer.Option(help="A running shingle serve.")]
ModelUrl = Annotated[str | None, typer.Option(help="Another address for the Messages API.")]
Requests = Annotated[int | None, typer.Option(help="Each owner's limit on Claude. Default: 30.")]
SpendCap = Annotated[float | None, typer.Option(help="Each owner's, in US dollars. Default: 5.")]
TotalCap = Annotated[float | None, typer.Option(help="A day, across all owners. Default: 200.")]
_PRICED = "NAME:INPUT/OUTPUT gives its prices too."
MainModel = Annotated[str, typer.Option(help=f"In place of Sonnet. {_PRICED}", show_default=False)]
FastModel = Annotated[str, typer.Option(help="In place of Haiku.", show_default=False)]
StrongModel = Annotated[str, typer.Option(help="In place of Opus.", show_default=False)]
OpenSearch = Annotated[bool, typer.Option(help="Look for local sellers beyond the listed domains.")]
Contact = Annotated[
    str, typer.Option(help="Where a suspended owner can appeal.", show_default=False)
]
PublicUrl = Annotated[
    str, typer.Option(help="Where a proxy serves it, for links and QR codes.", show_default=False)
]


def _show_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        typer.echo(f"shingle {version('shingle')}")
        raise typer.Exit


@app.callback()
def _options(
    _version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    pass


@app.command()
def serve(
    port: Port = DEFAULT_PORT,
    data: Annotated[Path, typer.Option(help="Where everything is kept.")] = Path(".shingle"),
    engine: EngineName = Engine.GUIDED,
    model_url: ModelUrl = None,
    model: MainModel = "",
    fast_model: FastModel = "",
    strong_model: StrongModel = "",
    requests_a_minute: Requests = None,
    daily_spend_cap: SpendCap = None,
    total_spend_cap: TotalCap = None,
    open_search: OpenSearch = True,
    operator_contact: Contact = "",
    public_url: PublicUrl = "",
) -> None:
    """Run all of Shingle on this machine."""
    _check_contact(operator_contact)
    public_url = _as_root(public_url) if public_url else ""
    key = _key_for(engine)
    with _clean_ending():
        choice = _choice(
            engine, key, model_url, requests_a_minute, daily_spend_cap, open_search, total_spend_cap
        )
        choice = choice.with_models(fast_model, model, strong_model)
        from infra.local import room
        from infra.local.cloud import CannotStart
        from infra.local.server import serving

        with serving(data, port, sys.stderr, choice, operator_contact, public_url) as running:
            gc.freeze()  # or each full collection walks all the code, and every stream waits
            typer.echo(f"Shingle is running at {running.url} (data in {data}). Ctrl-C stops it.")
            try:
                status = running.cloud.process.wait()
            except KeyboardInterrupt:
                return
            if status == room.EXIT_WHEN_FULL:
                raise CannotStart(room.needed(data))
            raise CannotStart("The emulator stopped. Your data is saved; start Shingle again.")


@app.command()
def build(
    file: Annotated[Path, typer.Argument(help="Interview answers, as TOML or JSON.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the proposal as JSON.")] = False,
    port: Port = 0,
    data: Annotated[Path | None, typer.Option(help="Keep the build in this folder.")] = None,
    engine: EngineName = Engine.GUIDED,
    model_url: ModelUrl = None,
    model: MainModel = "",
    fast_model: FastModel = "",
    strong_model: StrongModel = "",
    requests_a_minute: Requests = None,
    daily_spend_cap: SpendCap = None,
    total_spend_cap: TotalCap = None,
    open_search: OpenSearch = True,
) -> None:
    """Turn a file of answers into a proposal."""
    key = _key_for(engine)
    with _clean_ending():
        choice = _choice(
            engine, key, model_url, requests_a_minute, daily_spend_cap, open_search, total_spend_cap
        )
        choice = choice.with_models(fast_model, model, strong_model)
        from infra.cli.build import build_from_file

        build_from_file(file, as_json, port, data, choice)


@app.command()
def check(
    engine: EngineName = Engine.CLAUDE,
    model_url: ModelUrl = None,
    model: MainModel = "",
    fast_model: FastModel = "",
    strong_model: StrongModel = "",
    requests_a_minute: Requests = None,
    daily_spend_cap: SpendCap = None,
    open_search: OpenSearch = True,
    aws_workspace: Annotated[
        str, typer.Option(help="Of Claude Platform on AWS: uses your AWS credentials, and no key.")
    ] = "",
    aws_region: Annotated[str, typer.Option(help="The workspace's.")] = "",
) -> None:
    """Try each kind of call to Claude once, at your cost, and say how to mend what fails."""
    if engine is Engine.GUIDED:
        typer.echo("The guided engine calls nothing, so there is nothing to check.")
        return
    is_on_aws = bool(aws_workspace or aws_region)
    credential = _aws_credentials(aws_workspace, aws_region) if is_on_aws else _key_for(engine)
    with _clean_ending():
        choice = _choice(engine, "", model_url, requests_a_minute, daily_spend_cap, open_search)
        choice = choice.with_models(fast_model, model, strong_model)
        from infra.cli.check import run_check

        if not run_check(credential, choice, aws_workspace, aws_region):
            raise typer.Exit(1)


@app.command()
def interview(
    email: Annotated[str, typer.Argument(help="Any address; it names your business locally.")],
    url: Url = f"http://127.0.0.1:{DEFAULT_PORT}",
) -> None:
    """Be interviewed, review your prices and publish your storefront, in the terminal."""
    with _clean_ending():
        from infra.cli.interview import run_interview

        run_interview(url, email)


@app.command("import")
def import_list(
    file: Annotated[Path, typer.Argument(help="A price list: CSV, TSV, XLSX or text.")],
    email: Annotated[
        str | None,
        typer.Option(help="Your business on a running shingle serve. Without it, this is a trial."),
    ] = None,
    url: Url = f"http://127.0.0.1:{DEFAULT_PORT}",
    goal: Annotated[
        str | None, typer.Option(help='Your income goal, like "£3,000 a month".')
    ] = None,
    yes: Annotated[
        bool, typer.Option("--yes", help="Add it without asking, if nothing is in doubt.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, and ask nothing.")] = False,
    engine: EngineName = Engine.GUIDED,
    model_url: ModelUrl = None,
) -> None:
    """Read a price list, confirm it, and see which prices fall short of your goal."""
    key = _key_for(engine)
    with _clean_ending():
        from infra.cli.importing import Asked, import_file

        choice = _choice(engine, key, model_url, None, None)
        import_file(Asked(file, goal, yes, as_json), url, email, choice)


def _check_contact(contact: str) -> None:
    from shared.core.config import OPERATOR_CONTACT

    if contact and not re.fullmatch(OPERATOR_CONTACT, contact):
        wanted = "must be one email address, or start with https://"
        raise typer.BadParameter(wanted, param_hint="--operator-contact")


def _as_root(address: str) -> str:
    from pydantic import HttpUrl, ValidationError

    with suppress(ValidationError):
        root = str(HttpUrl(address)).rstrip("/")
        if re.fullmatch(r"https?://[\w.-]+(:\d+)?(/[\w.~%-]+)*", root):
            return root
    raise typer.BadParameter("must be like https://example.com", param_hint="--public-url")


def _key_for(engine: Engine) -> str:
    """A key that happens to be in the environment is used only when Claude is asked for."""
    if engine is Engine.GUIDED:
        return ""
    key = os.environ.get("ANTHROPIC_API_KEY", "").strip()
    if not (key.isascii() and key.isprintable() and key):
        typer.echo(
            "Claude needs an Anthropic API key. Make one in the Claude Console and run\n"
            "  export ANTHROPIC_API_KEY=your-key\n"
            "The guided engine needs none.",
            err=True,
        )
        raise typer.Exit(1)
    return key


def _aws_credentials(workspace: str, region: str) -> "AwsCredentials":
    from botocore.exceptions import BotoCoreError, ClientError

    from shared.aws.connection import Connection
    from shared.core.config import REGION, WORKSPACE

    if not re.fullmatch(WORKSPACE, workspace):
        raise typer.BadParameter("must be like wrkspc_01AbC", param_hint="--aws-workspace")
    if not re.fullmatch(REGION, region):
        raise typer.BadParameter("must be like us-east-1", param_hint="--aws-region")
    try:
        if credentials := Connection().credentials():
            return credentials
    except (BotoCoreError, ClientError) as error:
        typer.echo(error, err=True)
    typer.echo("--aws-workspace needs AWS credentials, in your profile or environment.", err=True)
    raise typer.Exit(1)


def _choice(
    engine: Engine,
    key: str,
    model_url: str | None,
    requests: int | None,
    cap: float | None,
    open_search: bool = True,
    total_cap: float | None = None,
) -> "EngineChoice":
    from infra.local.engine import EngineChoice
    from shared.core.config import CLAUDE_URL, Limits
    from shared.core.documents import parse

    if model_url and not model_url.startswith(("http://", "https://")):
        raise typer.BadParameter("must start with http:// or https://", param_hint="--model-url")
    given = {
        "requestsAMinute": requests,
        "dailySpendCap": cap,
        "totalSpendCap": total_cap,
        "openSearch": open_search,
    }
    limits = parse(Limits, {name: value for name, value in given.items() if value is not None})
    name: Literal["guided", "claude"] = "claude" if engine is Engine.CLAUDE else "guided"
    return EngineChoice(name, key, model_url or CLAUDE_URL, limits)


@contextmanager
def _clean_ending() -> Iterator[None]:
    """Every way of stopping unwinds the stack, and every expected failure is one message."""
    isolate()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a terminal without "£" still gets its proposal
    for ending in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, signal.default_int_handler)
    try:
        yield
    except ShingleError as error:
        typer.echo(error.detail, err=True)
        raise typer.Exit(1) from None

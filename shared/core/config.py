"""What a deployment tells its functions, through SHINGLE_* variables."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Literal, Self

from pydantic import Field

from shared.core.model import Model

Engine = Literal["guided", "claude"]

CLAUDE_URL = "https://api.anthropic.com"
WORKSPACE, REGION = r"wrkspc_[A-Za-z0-9]+", r"[a-z]{2}(-[a-z]+)+-\d"
OPERATOR_CONTACT = r"[\w.%+'-]+@[\w-]+(\.[\w-]+)+|https://\S+"


class Models(Model):
    """Each in place of the default, where it is not empty: NAME, or NAME:INPUT/OUTPUT."""

    fast_model: str = ""
    main_model: str = ""
    strong_model: str = ""


class Limits(Models):
    # For each tenant.
    requests_a_minute: int = Field(default=30, ge=1, le=5000)
    daily_spend_cap: Decimal = Field(default=Decimal(5), ge=0)  # US dollars
    total_spend_cap: Decimal = Field(default=Decimal(200), ge=0)  # the same, for all together
    open_search: bool = True  # for local sellers, beyond the listed domains
    # In tokens, cached ones included: for one transcript, and for a whole session.
    context_budget: int = 100_000
    session_budget: int = 1_000_000


class Config(Limits):
    table_name: str
    engine: Engine = "guided"
    # Only functions that call Claude are told where its key is.
    claude_key_arn: str = ""
    # With a workspace of Claude Platform on AWS, calls are signed and there is no key.
    claude_workspace: str = ""
    claude_region: str = ""
    model_url: str = CLAUDE_URL
    model_silence_seconds: float = 60
    model_retries: int = 2
    # Only the functions that use each of these are told of it.
    builder_arn: str = ""
    bucket_name: str = ""
    public_bucket_name: str = ""  # which CloudFront serves
    researcher_arn: str = ""
    research_queue_url: str = ""
    reading_queue_url: str = ""
    urgent_queue_url: str = ""
    routine_queue_url: str = ""
    user_pool_id: str = ""
    sign_up: Literal["open", "invited", "closed"] = "open"
    operator_contact: str = ""  # shown to a suspended owner
    mail_sender: str = ""  # with none, no mail is sent
    mail_region: str = ""  # with none, the function's own
    public_url: str = ""  # for links in mail and, in a local run that is given one, all links
    # Only endpoints are told the rest. Left empty, they refuse every request.
    allowed_hosts: str = ""  # between commas
    allowed_origins: str = ""  # other sites', between commas
    door_url: str = ""  # CloudFront's, or the domain's; none in the local run
    door_key: str = Field(default="", repr=False)  # shows that a request came through CloudFront
    token_issuer: str = ""
    token_audience: str = ""
    token_keys_url: str = ""
    sign_in_url: str = ""  # Cognito's hosted pages; none in the local run
    cognito_url: str = ""  # its API, where the app sets up a second factor
    # The local run signs its own tokens, and gives its key here in place of an address.
    token_public_key: str = ""

    @classmethod
    def from_environment(cls, environment: Mapping[str, str]) -> Self:
        # pydantic-settings would do this, for a quarter of a cold start's whole allowance.
        variables = {name: f"SHINGLE_{name.upper()}" for name in cls.model_fields}
        given = {name: environment[v] for name, v in variables.items() if v in environment}
        return cls.model_validate(given)

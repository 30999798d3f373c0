"""What a deployment tells its functions, through SHINGLE_* variables."""

from collections.abc import Mapping
from typing import Literal, Self

from shared.core.model import Model

Engine = Literal["guided"]


class Config(Model):
    table_name: str
    engine: Engine = "guided"
    # Only functions that start builds are told of the state machine.
    builder_arn: str = ""
    # Only endpoints are told the rest. Left empty, they refuse every request.
    allowed_hosts: str = ""  # between commas
    token_issuer: str = ""
    token_audience: str = ""
    token_keys_url: str = ""
    # The local run signs its own tokens, and gives its key here in place of an address.
    token_public_key: str = ""

    @classmethod
    def from_environment(cls, environment: Mapping[str, str]) -> Self:
        # pydantic-settings would do this, for a quarter of a cold start's whole allowance.
        variables = {name: f"SHINGLE_{name.upper()}" for name in cls.model_fields}
        return cls.model_validate(
            {n: environment[v] for n, v in variables.items() if v in environment}
        )

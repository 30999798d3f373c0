"""Cognito: removing an owner's sign-in."""

from contextlib import suppress
from typing import TYPE_CHECKING

from shared.aws.connection import Connection

if TYPE_CHECKING:
    from types_boto3_cognito_idp import CognitoIdentityProviderClient


def delete_user(connection: Connection, pool_id: str, subject: str) -> None:
    client: CognitoIdentityProviderClient = connection.client("cognito-idp")
    with suppress(client.exceptions.UserNotFoundException):
        client.admin_delete_user(UserPoolId=pool_id, Username=subject)

"""Cognito: finding, inviting and removing an owner's sign-in."""

from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from shared.aws.connection import Connection
from shared.core.errors import Conflict

if TYPE_CHECKING:
    from types_boto3_cognito_idp import CognitoIdentityProviderClient


class User(NamedTuple):
    tenant_id: str
    email: str | None


class Users(Protocol):
    def find(self, email_or_id: str) -> User | None: ...
    def invite(self, email: str, password: str | None, /) -> User: ...
    def delete(self, tenant_id: str) -> None: ...
    def remove_second_factor(self, tenant_id: str) -> None: ...


class UserPool:
    """Owners sign in by email, so Cognito takes either that or their id as a user name."""

    def __init__(self, connection: Connection, pool_id: str) -> None:
        self._client: CognitoIdentityProviderClient = connection.client("cognito-idp")
        self._pool_id = pool_id

    def find(self, email_or_id: str) -> User | None:
        try:
            found = self._client.admin_get_user(UserPoolId=self._pool_id, Username=email_or_id)
        except self._client.exceptions.UserNotFoundException:
            return None
        attributes = {one["Name"]: one.get("Value", "") for one in found["UserAttributes"]}
        return User(attributes["sub"], attributes.get("email"))

    def invite(self, email: str, password: str | None) -> User:
        """The password is temporary. With none, Cognito makes one and mails it."""
        delivery: dict[str, Any] = (
            {"TemporaryPassword": password, "MessageAction": "SUPPRESS"}
            if password
            else {"DesiredDeliveryMediums": ["EMAIL"]}
        )
        try:
            self._client.admin_create_user(
                UserPoolId=self._pool_id,
                Username=email,
                # Only someone who reads that mail can sign in.
                UserAttributes=[
                    {"Name": "email", "Value": email},
                    {"Name": "email_verified", "Value": "true"},
                ],
                **delivery,
            )
        except self._client.exceptions.UsernameExistsException:
            self._invite_again(email, password)
        invited = self.find(email)
        assert invited
        return invited

    def remove_second_factor(self, tenant_id: str) -> None:
        self._client.admin_set_user_mfa_preference(
            UserPoolId=self._pool_id,
            Username=tenant_id,
            SoftwareTokenMfaSettings={"Enabled": False, "PreferredMfa": False},
        )

    def delete(self, tenant_id: str) -> None:
        with suppress(self._client.exceptions.UserNotFoundException):
            self._client.admin_delete_user(UserPoolId=self._pool_id, Username=tenant_id)

    def _invite_again(self, email: str, password: str | None) -> None:
        user = self._client.admin_get_user(UserPoolId=self._pool_id, Username=email)
        if user["UserStatus"] != "FORCE_CHANGE_PASSWORD":
            raise Conflict("already_signed_up", "That address has already signed up.")
        if password:
            self._client.admin_set_user_password(
                UserPoolId=self._pool_id, Username=email, Password=password, Permanent=False
            )
        else:
            self._client.admin_create_user(
                UserPoolId=self._pool_id,
                Username=email,
                MessageAction="RESEND",
                DesiredDeliveryMediums=["EMAIL"],
            )

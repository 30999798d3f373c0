"""The local run's owners, in place of a user pool. An id follows from an email."""

from dataclasses import dataclass

from infra.local.signer import subject_of
from shared.aws.users import User
from shared.core.errors import Conflict
from shared.store.table import Table


@dataclass(frozen=True)
class LocalUsers:
    table: Table
    signed_in: dict[str, str]  # emails by id, since the start; an owner may have stored nothing yet

    def is_deleted(self, tenant_id: str) -> bool:
        return self.table.of_tenant(tenant_id).whole.is_closed()

    def sign_in(self, email: str) -> None:
        self.signed_in[subject_of(email, self.is_deleted)] = email

    def find(self, email_or_id: str) -> User | None:
        email = email_or_id if "@" in email_or_id else None
        tenant_id = subject_of(email, self.is_deleted) if email else email_or_id
        if tenant_id in self.signed_in or any(
            self.table.of_tenant(tenant_id).whole.documents(None)
        ):
            return User(tenant_id, self.signed_in.get(tenant_id, email))
        return None

    def invite(self, email: str, _password: str | None) -> User:
        raise Conflict("not_local", f"Locally any email signs in, so {email} needs no invitation.")

    def delete(self, tenant_id: str) -> None:
        self.signed_in.pop(tenant_id, None)

    def remove_second_factor(self, tenant_id: str) -> None:
        raise Conflict("not_local", f"Locally there is no second factor, so {tenant_id} has none.")

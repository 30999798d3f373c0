"""Every way Shingle says no. `detail` is written for the owner, and is never logged."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import JsonValue


class ShingleError(Exception):
    retryable = False

    def __init__(self, code: str, detail: str, **facts: "JsonValue") -> None:
        super().__init__(code)
        self.code = code
        self.detail = detail
        self.facts = facts


class Malformed(ShingleError):
    """The input is not a document at all."""


class Invalid(ShingleError):
    """The input is a document, and something in it is wrong."""


class TooLarge(ShingleError):
    """The input is past a stated limit."""


class Unauthenticated(ShingleError):
    """The caller has not shown who they are."""


class AccountDeleted(Unauthenticated):
    def __init__(self) -> None:
        super().__init__("account_deleted", "This account has been deleted.")


class Forbidden(ShingleError):
    """The request comes from somewhere, or someone, that Shingle does not serve."""


class AccountSuspended(Forbidden):
    def __init__(self, reason: str, contact: str = "") -> None:
        sentences = (
            "Whoever runs Shingle has suspended this account.",
            reason and f"The reason given: “{reason}”",
            "You can still export your data, which has your bookings and your clients' details.",
            contact and f"To appeal, or to have the account deleted, contact {contact}",
        )
        detail = " ".join(filter(None, sentences))
        super().__init__("account_suspended", detail, reason=reason, contact=contact)


class NotFound(ShingleError):
    """No such record for this tenant, whether or not another has one."""

    def __init__(self, what: str) -> None:
        super().__init__("not_found", f"There is no such {what}. Check the address or the id.")


class Conflict(ShingleError):
    """The request is sound, but not in the present state."""


class Stale(Conflict):
    """Someone else changed a record between reading and writing it."""

    retryable = True

    def __init__(self) -> None:
        super().__init__("edit_conflict", "This was being changed elsewhere. Try again.")


class Unavailable(ShingleError):
    """A service that Shingle depends on did not do its part."""

    retryable = True


class TooFast(ShingleError):
    """The caller has made as many requests as are allowed for now."""

    retryable = True

    def __init__(self, wait_seconds: int, detail: str | None = None) -> None:
        usual = f"That is a lot of requests in one minute. Try again in {wait_seconds} seconds."
        super().__init__("rate_limited", detail or usual)
        self.wait_seconds = wait_seconds

"""A booking, from the request onwards, and the moves that it can make."""

from datetime import datetime
from decimal import Decimal
from secrets import token_hex
from typing import Literal, NamedTuple

from pydantic import JsonValue

from shared.bookings.deposits import Deposit, DepositOutcome, DepositRule
from shared.bookings.totals import Order
from shared.core.errors import Conflict
from shared.core.model import Computed
from shared.diary.contact import BookingClient
from shared.diary.open_bookings import Status
from shared.diary.when import When
from shared.store.records import Record

Act = Literal[
    "accept", "decline", "quote", "suggest", "move", "cancel", "complete", "reopen", "expire"
]
WAITING: tuple[Status, ...] = ("requested", "quoted")
OPEN: tuple[Status, ...] = (*WAITING, "booked")
CALLED_OFF: tuple[Status, ...] = ("declined", "cancelled", "expired")


class Transition(NamedTuple):
    starts_from: tuple[Status, ...]
    leads_to: Status
    past_tense: str


TRANSITIONS: dict[Act, Transition] = {
    "accept": Transition(WAITING, "booked", "accepted"),
    "decline": Transition(WAITING, "declined", "declined"),
    "quote": Transition(WAITING, "quoted", "quoted"),
    "suggest": Transition(WAITING, "quoted", "offered_another_time"),
    "move": Transition(("booked",), "booked", "moved"),
    "cancel": Transition(OPEN, "cancelled", "cancelled"),
    "complete": Transition(("booked",), "done", "completed"),
    "reopen": Transition(("done",), "booked", "reopened"),
    "expire": Transition(WAITING, "expired", "expired"),
}


class Booking(Record):
    KIND = "booking"

    id: str
    at: datetime
    status: Status
    source: Literal["storefront", "owner", "repeat"]
    order: Order  # as it was asked for, whatever has since happened to the catalog
    when: When
    total: Computed | None  # the order's, or what the owner has quoted
    hours: Computed | None
    direct_cost: Computed
    asked_for: When | None = None  # once the owner has suggested another time
    offer: int = 0  # counts quotes and suggestions, so that a client accepts the one that they saw
    keeps_gap: bool = True  # false where the owner chose to fit it in closer
    revision: int = 0  # counts every change, as a calendar's SEQUENCE must
    changed_at: datetime
    changed_by: str  # the request, so that a repeat of it changes nothing
    deposit_rule: DepositRule | None = None  # None until the owner says yes
    deposit_paid: Computed | None = None
    deposit_outcome: DepositOutcome | None = None
    cancelled_by: Literal["owner", "client"] | None = None
    series_id: str | None = None
    turn: int = 0  # in its series
    sale_id: str | None = None
    charged: Computed | None = None  # once done; the agreed total, unless the owner gave another
    completed_in: str | None = None  # the audit record
    remind_at: datetime | None = None
    expires_at: datetime | None = None

    # All that follows is about the client, and goes when they are erased.
    client: BookingClient | None
    secret: str | None
    message: str = ""
    address: str = ""  # where the owner is to go
    job_name: str = ""  # the owner's, for work that is not in the catalog; it may name the client
    reply: str = ""  # the owner's latest words to the client
    note: str = ""  # the owner's own
    sent_digest: str | None = None  # of the form, and of its idempotency key
    key_digest: str | None = None

    def key(self) -> tuple[str, ...]:
        return (self.id,)

    def due_at(self) -> datetime | None:
        return (self.remind_at or self.expires_at) if self.status in WAITING else None

    @property
    def token(self) -> str | None:
        """The end of the address of the client's private page."""
        return f"{self.id}-{self.secret}" if self.secret else None

    @property
    def currency(self) -> str:
        return self.order.currency

    @property
    def package_id(self) -> str | None:
        return self.order.items[0].package_id if self.order.items else None

    @property
    def is_question(self) -> bool:
        """Until the owner prices it or says yes."""
        is_answered = self.total is not None or self.deposit_rule is not None
        return self.source == "storefront" and not (self.order.items or is_answered)

    @property
    def service_name(self) -> str:
        """For text that is stored outside the booking."""
        if self.order.items:
            service = self.order.items[0]
            return f"{service.name} × {service.sales}" if service.sales > 1 else service.name
        return "General question" if self.is_question else "Other work"

    @property
    def title(self) -> str:
        return self.job_name or self.service_name

    @property
    def deposit(self) -> Deposit | None:
        """What was paid stays as it was, if the total then changes."""
        rule = self.deposit_rule or DepositRule()
        amount: Decimal | None = self.deposit_paid or rule.due_on(self.total, self.currency)
        if amount is None:
            return None
        return Deposit(
            amount=amount,
            share=rule.share,
            payment_link=rule.payment_link,
            is_paid=self.deposit_paid is not None,
            outcome=self.deposit_outcome,
        )

    @property
    def balance(self) -> Decimal | None:
        """What a paid deposit leaves to pay. Below 0, the client is owed that much back."""
        total = self.total if self.charged is None else self.charged
        if total is None or self.deposit_paid is None or self.status in CALLED_OFF:
            return None
        return total - self.deposit_paid

    @property
    def acts(self) -> tuple[Act, ...]:
        """What the owner can do with it now."""
        possible = (act for act, move in TRANSITIONS.items() if self.status in move.starts_from)
        return tuple(act for act in possible if act != "expire")

    def after(self, act: Act) -> "Booking":
        move = TRANSITIONS[act]
        if self.status not in move.starts_from:
            detail = f"This booking is {self.status}, so it cannot be {move.past_tense}."
            raise Conflict(
                "wrong_status", detail.replace("_", " "), state=self.status, allowed=[*self.acts]
            )
        return self.but(status=move.leads_to, remind_at=None)

    def without_client(self) -> "Booking":
        return self.but(
            client=None,
            secret=None,
            message="",
            address="",
            job_name="",
            reply="",
            note="",
            sent_digest=None,
            key_digest=None,
            deposit_rule=self.deposit_rule and self.deposit_rule.but(payment_link=None),
        )

    def in_audit(self) -> JsonValue:
        """Nothing of the client, since the audit is never rewritten."""
        fields = {"id", "status", "when", "total", "charged", "deposit_paid", "deposit_outcome"}
        kept = self.model_dump(mode="json", include=fields)
        return kept | {"packageName": self.service_name, "currency": self.currency}


def new_secret() -> str:
    return token_hex(16)

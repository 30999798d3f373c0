"""What Shingle tells an owner unasked. A notice is committed with the change that it is about."""

from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from shared.business.mentions import Names
from shared.business.workspace import Workspace
from shared.core.model import Model
from shared.store.records import Page, Record
from shared.store.tenant import TenantStore, again_if_stale

Kind = Literal[
    "proposal_ready",
    "proposal_reminder",
    "proposal_archived",
    "check_in",
    "build_failed",
    "interview_reminder",
    "booking_requested",
    "booking_reminder",
    "booking_accepted",
    "booking_cancelled",
    "booking_expired",
    "booking_not_mailed",
    "repeat_missed",
    "account_suspended",
    "account_restored",
]


class Presentation(NamedTuple):
    title: str  # the mail's subject, which therefore holds no owner's text
    screen: str
    thread: str | None  # a later notice in the same thread makes an unsent mail pointless


PRESENTATIONS: dict[Kind, Presentation] = {
    "proposal_ready": Presentation("Your proposal is ready", "review", "journey"),
    "proposal_reminder": Presentation("Your proposal is waiting", "review", "journey"),
    "proposal_archived": Presentation("Your proposal was archived", "notifications", "journey"),
    "build_failed": Presentation("Your build stopped", "building", "journey"),
    "interview_reminder": Presentation("Your interview is saved", "notifications", "journey"),
    "check_in": Presentation("Your weekly check-in", "progress", "coaching"),
    "booking_requested": Presentation("You have a new request", "bookings", "requests"),
    "booking_reminder": Presentation("A request is waiting", "bookings", "requests"),
    "booking_accepted": Presentation("A client accepted your offer", "bookings", None),
    "booking_cancelled": Presentation("A client cancelled", "bookings", None),
    "booking_expired": Presentation("A request expired", "bookings", None),
    "booking_not_mailed": Presentation("A client was not emailed", "bookings", None),
    "repeat_missed": Presentation("A repeat could not be booked", "bookings", None),
    "account_suspended": Presentation("Your account was suspended", "notifications", "account"),
    "account_restored": Presentation("Your account is restored", "notifications", "account"),
}
# These go by the calendar, so they can fall due in thousands.
_ROUTINE: tuple[Kind, ...] = (
    "check_in",
    "interview_reminder",
    "proposal_reminder",
    "proposal_archived",
    "repeat_missed",
)
# What the `due` index lists the rest under. Stored records hold this name.
URGENT_MAIL = "booking-mail"
FIRST_REMINDER_AFTER = timedelta(hours=24)  # of a proposal that is waiting


class Notice(Model):
    id: str
    at: datetime
    kind: Kind
    text: str
    subject_id: str | None  # the proposal, the build or the booking


class Notification(Record, Notice):
    KIND = "notification"

    mail_at: datetime | None  # until it has been mailed, or need not be
    held_until: datetime | None = None  # where its mail waits, to go as one with others

    def key(self) -> tuple[str, ...]:
        return (self.id,)

    def due_at(self) -> datetime | None:
        return self.mail_at

    def due_kind(self) -> str:
        return self.KIND if self.kind in _ROUTINE else URGENT_MAIL


class Listed(Notice):
    title: str
    is_read: bool


class ReadMark(Record):
    KIND = "notifications-read"

    up_to: str = ""


def notice(
    workspace: Workspace, kind: Kind, text: str, subject_id: str | None = None
) -> Notification:
    now = workspace.now()
    return Notification(
        id=workspace.new_id(), at=now, kind=kind, text=text, subject_id=subject_id, mail_at=now
    )


def list_notifications(store: TenantStore, names: Names, cursor: str | None) -> Page[Listed]:
    mark = store.find(ReadMark) or ReadMark()
    page = store.page(Notification, cursor=cursor, newest_first=True)
    texts = names.put_in_each([one.text for one in page.items])
    listed = (
        Listed(
            **one.but(text=text).fields_of(Notice),
            title=PRESENTATIONS[one.kind].title,
            is_read=one.id <= mark.up_to,
        )
        for one, text in zip(page.items, texts, strict=True)
    )
    return Page(items=tuple(listed), next=page.next)


@again_if_stale
def mark_read(store: TenantStore, notification_id: str) -> None:
    """That one, and all before it."""
    newest, mark = store.get(Notification, notification_id), store.find(ReadMark) or ReadMark()
    if newest.id > mark.up_to:
        store.commit(mark.but(up_to=newest.id))

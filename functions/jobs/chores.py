"""What is done for each kind of record when it falls due, and how soon."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from typing import Literal, NamedTuple

from functions.jobs.working import unless_deleted
from functions.logs import log_fault, logging_ids
from functions.wiring import Services
from shared.account.deletion import finish_erasing
from shared.account.example import is_sample
from shared.account.suspension import is_suspended
from shared.advisor.check_ins.sending import check_in
from shared.bookings.booking import Booking
from shared.bookings.client_letters import mail_client
from shared.bookings.client_mail import ClientMail
from shared.bookings.client_names import ClientNames
from shared.bookings.following_up import remind_or_expire
from shared.bookings.repeating import book_ahead
from shared.bookings.series import Series
from shared.builder.build import Build
from shared.builder.old_editions import discard_unused
from shared.builder.proposal import Proposal
from shared.builder.starting import fail_if_stuck
from shared.builder.waiting import follow_up
from shared.business.check_ins import CheckInSchedule
from shared.business.mailing import mail
from shared.business.notifications import URGENT_MAIL, Notification
from shared.business.profile import Profile
from shared.business.workspace import Workspace
from shared.catalog.editions import EditionCheck
from shared.chat.old_transcripts import OldTranscript, discard_transcript
from shared.core.model import Model
from shared.imports.batch import Import, fail_if_overdue
from shared.interview.reminding import offer_to_resume
from shared.research.web.coordinator import close
from shared.research.web.inquiry import Inquiry
from shared.store.records import Record
from shared.store.whole import Closure

# Each has its own queue and workers, so urgent work never waits for routine work.
Priority = Literal["urgent", "routine"]
Outcome = Literal["done", "failed", "not_due"]


class Due(Model):
    """One record that is due. It is also a queue's message."""

    due_kind: str
    tenant_id: str
    ids: tuple[str, ...]
    correlation_id: str


class Chore(NamedTuple):
    kind: type[Record]
    # Takes the services, a workspace and the record's ids. It may return what it has made due.
    do: Callable[..., Due | None]


def _on_records(use_case: Callable[..., object]) -> Callable[..., None]:
    def do(_services: Services, workspace: Workspace, *ids: str) -> None:
        use_case(workspace, *ids)

    return do


def _mail_owner(services: Services, workspace: Workspace, notification_id: str) -> None:
    names = ClientNames(workspace.store)
    mail(workspace, services.mailer, names, services.config.public_url, notification_id)


def _mail_client(services: Services, workspace: Workspace, mail_id: str) -> None:
    # The example business is made up, so it writes to nobody.
    is_silent = is_sample(workspace.store.tenant_id) or is_suspended(workspace.store)
    mailer = None if is_silent else services.mailer
    mail_client(workspace, mailer, services.config.public_url, mail_id)


def _erase(services: Services, workspace: Workspace) -> None:
    finish_erasing(workspace.store, services.files(workspace.store.tenant_id))


def _check_in(_services: Services, workspace: Workspace) -> Due | None:
    """Its mail goes at once, and not after every other owner's check-in has been written."""
    if (written := check_in(workspace)) is None:
        return None
    return Due(
        due_kind=written.due_kind(),
        tenant_id=workspace.store.tenant_id,
        ids=written.key(),
        correlation_id=workspace.correlation_id,
    )


# By each one's name in the `due` index. Mail comes after the chores that write it.
CHORES: dict[Priority, dict[str, Chore]] = {
    "urgent": {
        Import.KIND: Chore(Import, _on_records(fail_if_overdue)),
        Build.KIND: Chore(Build, _on_records(fail_if_stuck)),
        Inquiry.KIND: Chore(Inquiry, _on_records(close)),
        Booking.KIND: Chore(Booking, _on_records(remind_or_expire)),
        URGENT_MAIL: Chore(Notification, _mail_owner),
        ClientMail.KIND: Chore(ClientMail, _mail_client),
    },
    "routine": {
        Closure.KIND: Chore(Closure, _erase),
        Profile.KIND: Chore(Profile, _on_records(offer_to_resume)),
        Proposal.KIND: Chore(Proposal, _on_records(follow_up)),
        Series.KIND: Chore(Series, _on_records(book_ahead)),
        CheckInSchedule.KIND: Chore(CheckInSchedule, _check_in),
        Notification.KIND: Chore(Notification, _mail_owner),
        EditionCheck.KIND: Chore(EditionCheck, _on_records(discard_unused)),
        OldTranscript.KIND: Chore(OldTranscript, _on_records(discard_transcript)),
    },
}
_BY_DUE_KIND = CHORES["urgent"] | CHORES["routine"]


def attend_to(due: Due, services: Services, at: datetime) -> list[Outcome]:
    """Its own outcome, and then that of whatever it made due."""
    chore, following = _BY_DUE_KIND[due.due_kind], None
    with logging_ids(
        correlation_id=due.correlation_id, tenant_id=due.tenant_id, chore=due.due_kind
    ):
        try:
            workspace = services.workspace(due.tenant_id, "scheduler", due.correlation_id)
            if not workspace.store.whole.begin_attempt(chore.kind, due.ids, at):
                return ["not_due"]
            with unless_deleted(workspace):
                following = chore.do(services, replace(workspace, now=lambda: at), *due.ids)
        except Exception as error:  # it falls due again later, and stops no other
            log_fault(error)
            return ["failed"]
    return ["done", *(attend_to(following, services, at) if following else ())]

"""Sending a notification as mail, at most once."""

from datetime import timedelta

from shared.aws.mail import Letter, Mailer
from shared.business.journey import load_journey
from shared.business.mailbox import load_mailbox
from shared.business.mentions import Names
from shared.business.notifications import FIRST_REMINDER_AFTER, PRESENTATIONS, Notification
from shared.business.workspace import Workspace
from shared.core.errors import Unavailable
from shared.store.tenant import again_if_stale
from shared.store.whole import AccountSuspension

RETRY_AFTER = timedelta(minutes=10)
RETRIED_FOR = timedelta(days=1)


def mail(
    workspace: Workspace, mailer: Mailer, names: Names, root_url: str, notification_id: str
) -> None:
    taken = _taken(workspace, names, root_url, notification_id)
    if taken is None:
        return
    notification, letter = taken
    try:
        mailer.send(letter)
    except Unavailable:
        if workspace.now() < notification.at + RETRIED_FOR:
            workspace.store.commit(notification.but(mail_at=workspace.now() + RETRY_AFTER))
        raise


@again_if_stale
def _taken(
    workspace: Workspace, names: Names, root_url: str, notification_id: str
) -> tuple[Notification, Letter] | None:
    """Marked before it is sent, so that of two sweeps only one sends it.

    It is worded first, so that a read that fails leaves it due.
    """
    found = workspace.store.find(Notification, notification_id)
    if found is None or found.mail_at is None or found.mail_at > workspace.now():
        return None
    letter, taken = _letter(workspace, names, root_url, found), found.but(mail_at=None)
    workspace.store.commit(taken)
    return (taken.saved(), letter) if letter else None


def _letter(
    workspace: Workspace, names: Names, root_url: str, notification: Notification
) -> Letter | None:
    mailbox, presentation = load_mailbox(workspace.store), PRESENTATIONS[notification.kind]
    if not (mailbox.address and mailbox.is_subscribed) or _is_overtaken(workspace, notification):
        return None
    if notification.kind != "account_suspended" and workspace.store.find(AccountSuspension):
        return None
    unsubscribe = f"{root_url}/unsubscribe/{mailbox.token}"
    [told] = names.put_in_each([notification.text])
    text = (
        f"{told}\n\nOpen Shingle: {root_url}/#/{presentation.screen}\n\n"
        f"Stop these emails: {unsubscribe}\n"
    )
    return Letter(mailbox.address, presentation.title, text, unsubscribe)


def _is_overtaken(workspace: Workspace, notification: Notification) -> bool:
    store, now = workspace.store, workspace.now()
    # The reminder is due by then, but it is routine, so may not be written yet.
    if notification.kind == "proposal_ready" and now >= notification.at + FIRST_REMINDER_AFTER:
        return True
    if notification.kind in ("proposal_ready", "proposal_reminder"):
        journey = load_journey(store)
        if (journey.state, journey.build_id) != ("pending_review", notification.subject_id):
            return True
    # One that is held back overtakes nothing yet, or a steady stream would never be mailed.
    following = store.page(Notification, cursor=notification.id).items
    later = (one for one in following if (one.held_until or now) <= now)
    thread = PRESENTATIONS[notification.kind].thread
    return thread is not None and any(PRESENTATIONS[one.kind].thread == thread for one in later)

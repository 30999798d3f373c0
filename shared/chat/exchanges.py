"""The records of an exchange: the owner's message, the reply, and the session after each."""

from shared.business.workspace import Workspace
from shared.chat.actions import Action, Answer, Choose, Say
from shared.chat.chips import chips
from shared.chat.messages import FormField, Message, Reply, Trouble, message_id
from shared.chat.sessions import RETRY_WINDOW, Attempt, Session
from shared.chat.wording import ChipName, Wording
from shared.core.errors import ShingleError


def with_message(
    workspace: Workspace, session: Session, role: str, reply: Reply, **details: object
) -> tuple[Session, Message]:
    number = session.message_count + 1
    fields = dict(reply.offered_by(message_id(number))) | details
    place = {
        "session_id": session.id,
        "id": message_id(number),
        "at": workspace.now(),
        "role": role,
    }
    message = Message.model_validate(fields | place)
    asides = session.asides + 1 if message.is_aside else 0
    open_forms = session.open_forms if message.is_aside else ()
    return session.but(message_count=number, asides=asides, open_forms=open_forms), message


def after_trouble(
    workspace: Workspace, session: Session, action: Action, can_retry: bool
) -> Session:
    until = workspace.now() + RETRY_WINDOW
    failed = Attempt(
        id=workspace.new_id(), request_id=workspace.request_id, action=action, until=until
    )
    return session.but(failed=failed if can_retry else None)


def apology(workspace: Workspace, session: Session, wording: Wording, fault: ShingleError) -> Reply:
    """What went wrong, and only the ways forward that can help."""
    reference = workspace.correlation_id
    retry = chips(wording, "retry") if fault.retryable else ()
    way_on: ChipName = "use_guided" if session.type == "onboarding" else "without_claude"
    guided = chips(wording, way_on) if session.engine == "claude" else ()
    return Reply(
        content=wording.say("fault", detail=fault.detail, reference=reference),
        chips=(*retry, *guided),
        status="failed",
        error=Trouble(code=fault.code, retryable=fault.retryable, reference=reference),
    )


def in_words(workspace: Workspace, session: Session, action: Action) -> str:
    """How an action reads in the history."""
    if isinstance(action, Say):
        return action.content
    if isinstance(action, Choose):
        return action.label or action.choice.replace("_", " ").capitalize()
    offered = workspace.store.get(
        Message, session.id, session.offer_behind(action) or session.offer_id
    )
    if label := next((chip.label for chip in offered.chips if chip.action == action), None):
        return label
    if isinstance(action, Answer) and action.values:  # an editor saves by itself, and sends none
        fields = {field.name: field for field in offered.form.fields} if offered.form else {}
        filled = (
            _filled(fields.get(name), name, value)
            for name, value in action.values.items()
            if value.strip()
        )
        return "\n".join(filled) or "Left blank"
    return "Done" if isinstance(action, Answer) else action.type.replace("_", " ").capitalize()


def _filled(field: FormField | None, name: str, value: str) -> str:
    if field is None:
        return f"{name}: {value}"
    chosen = (option.label for option in field.options if option.value == value)
    label = field.label if field.label.endswith("?") else f"{field.label}:"
    return f"{label} {next(chosen, value)}"

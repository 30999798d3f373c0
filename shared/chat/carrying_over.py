"""A session that has reached its limit of turns goes on in a new one."""

from collections.abc import Sequence

from shared.chat.conversation import Situation
from shared.chat.exchanges import with_message
from shared.chat.messages import Message, Reply
from shared.chat.old_transcripts import retiring
from shared.chat.sessions import Session
from shared.core.text import as_text


def carry_over(situation: Situation, so_far: Sequence[str]) -> Session:
    """Returns the old session. The new one opens with the summary and whatever was on offer."""
    workspace, old = situation.workspace, situation.session
    new = Session(
        id=workspace.new_id(),
        type=old.type,
        engine=old.engine,
        created_at=workspace.now(),
        topic=old.topic,
        continues=old.id,
    )
    offer = workspace.store.get(Message, old.id, old.offer_id)
    points = "".join(f"\n- {as_text(point)}" for point in so_far)
    lead = situation.wording.say("carried_over") + (f" So far:{points}" if points else "")
    opening = Reply(content=offer.content, chips=offer.chips, form=offer.form).after(lead)
    new, message = with_message(workspace, new, "assistant", opening)
    closed = old.but(continued_in=new.id, lease=None, failed=None)
    workspace.store.commit(closed, new, message, *retiring(old, workspace.now()))
    return closed.saved()

"""Starting a transcript, with what the one before it knew."""

from collections.abc import Awaitable, Callable, Sequence
from itertools import pairwise

from shared.chat.messages import Message
from shared.chat.sessions import Session, Transcript
from shared.chat.transcript import LATEST_MESSAGES, as_dialogue, tagged
from shared.llm.calls import Completion, Said, from_user

Summarise = Callable[[Said], Awaitable[Completion]]


async def fresh_transcript(
    session: Session, messages: Sequence[Message], fingerprint: str, summarise: Summarise
) -> tuple[Transcript, list[str]]:
    """The new transcript and the texts that open it. Stored facts follow in its first context."""
    old = session.transcript
    since = old.first_message_id if old else ""
    # A message that Claude declined would be declined again, in every later turn.
    declined = {
        m.id
        for m, reply in pairwise(messages)
        if reply.error and reply.error.code == "claude_declined"
    }
    left_out = declined.union(session.unheard)
    heard = [message for message in messages if message.id >= since and message.id not in left_out]
    earlier, latest = heard[:-LATEST_MESSAGES], heard[-LATEST_MESSAGES:]
    summary = old.summary if old else ""
    if earlier:
        material = tagged("earlier_notes", summary), tagged("conversation", as_dialogue(earlier))
        notes = await summarise(from_user(*material))
        # Notes that were cut off or declined must not replace whole ones.
        summary = (
            notes.text if notes.stop_reason == "end_turn" else f"{summary}\n{notes.text}".strip()
        )
    transcript = Transcript(
        number=old.number + 1 if old else 1,
        fingerprint=fingerprint,
        # The latest messages are carried word for word now, and summarised next time.
        first_message_id=latest[0].id if latest else since,
        summary=summary,
    )
    opening = [tagged("notes_so_far", summary), tagged("latest_messages", as_dialogue(latest))]
    return transcript, opening

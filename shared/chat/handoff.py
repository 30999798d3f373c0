"""Starting a transcript, with what the one before it knew."""

from collections.abc import Awaitable, Callable, Sequence

from shared.chat.messages import Message
from shared.chat.sessions import Session, Transcript
from shared.chat.transcript import LATEST_MESSAGES, as_dialogue, tagged
from shared.llm.calls import Completion, Said, from_user

_LONGEST_UNSUMMARISED = 60_000  # characters

Summarise = Callable[[Said], Awaitable[Completion]]


async def fresh_transcript(
    session: Session, messages: Sequence[Message], fingerprint: str, summarise: Summarise
) -> tuple[Transcript, list[str]]:
    """The new transcript and the texts that open it. Stored facts follow in its first context."""
    old = session.transcript
    since = old.first_message_id if old else ""
    left_out = _declined(messages).union(session.unheard)
    heard = [message for message in messages if message.id >= since and message.id not in left_out]
    earlier, latest = heard[:-LATEST_MESSAGES], heard[-LATEST_MESSAGES:]
    summary, unsummarised = old.summary if old else "", ""
    if earlier:
        material = tagged("earlier_notes", summary), tagged("conversation", as_dialogue(earlier))
        notes = await summarise(from_user(*material))
        if notes.stop_reason == "end_turn" and notes.text:
            # The latest messages are carried word for word now, and summarised next time.
            summary, since = notes.text, latest[0].id
        else:
            # Half a summary would lose facts for good. The next handoff tries these again.
            owners = [message for message in earlier if message.role == "user"]
            unsummarised = as_dialogue(owners)[:_LONGEST_UNSUMMARISED]
    transcript = Transcript(
        number=old.number + 1 if old else 1,
        fingerprint=fingerprint,
        first_message_id=since,
        summary=summary,
    )
    notes_so_far = tagged("notes_so_far", f"{summary}\n\n{unsummarised}".strip())
    return transcript, [notes_so_far, tagged("latest_messages", as_dialogue(latest))]


def _declined(messages: Sequence[Message]) -> set[str]:
    """The owner's messages that Claude declined, and would decline again in every later turn."""
    declined: set[str] = set()
    unanswered: list[str] = []
    for message in messages:
        if message.role == "user":
            unanswered.append(message.id)
        elif message.status == "complete":
            unanswered = []
        elif message.error and message.error.code == "claude_declined":
            declined.update(unanswered)
    return declined

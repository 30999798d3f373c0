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
    heard = _heard(session, messages)
    earlier, latest = heard[:-LATEST_MESSAGES], heard[-LATEST_MESSAGES:]
    summary, since = (old.summary, old.first_message_id) if old else ("", "")
    unsummarised = ""
    if earlier and (notes := await _notes(summary, earlier, summarise)):
        # The latest messages are carried word for word now, and summarised next time.
        summary, since = notes, latest[0].id
    else:
        unsummarised = _owners_side(earlier)  # the next handoff tries these again
    transcript = Transcript(
        number=old.number + 1 if old else 1,
        fingerprint=fingerprint,
        first_message_id=since,
        summary=summary,
    )
    notes_so_far = tagged("notes_so_far", f"{summary}\n\n{unsummarised}".strip())
    return transcript, [notes_so_far, tagged("latest_messages", as_dialogue(latest))]


async def inherited_transcript(
    earlier: Session, messages: Sequence[Message], summarise: Summarise
) -> Transcript:
    """For a session that carries another on: no history, and a summary of all of the other's."""
    summary = earlier.transcript.summary if earlier.transcript else ""
    heard = _heard(earlier, messages)
    notes = await _notes(summary, heard, summarise) or f"{summary}\n\n{_owners_side(heard)}"
    return Transcript(
        number=0, fingerprint="", first_message_id="", summary=notes[-_LONGEST_UNSUMMARISED:]
    )


def _heard(session: Session, messages: Sequence[Message]) -> list[Message]:
    since = session.transcript.first_message_id if session.transcript else ""
    left_out = _declined(messages).union(session.unheard)
    return [message for message in messages if message.id >= since and message.id not in left_out]


async def _notes(summary: str, messages: Sequence[Message], summarise: Summarise) -> str:
    """Empty unless it is whole: half a summary would lose facts for good."""
    material = tagged("earlier_notes", summary), tagged("conversation", as_dialogue(messages))
    notes = await summarise(from_user(*material))
    return notes.text if notes.stop_reason == "end_turn" else ""


def _owners_side(messages: Sequence[Message]) -> str:
    return as_dialogue([m for m in messages if m.role == "user"])[:_LONGEST_UNSUMMARISED]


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

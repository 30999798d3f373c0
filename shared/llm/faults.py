"""Every way that a call to Claude can fail, and what can be done about each."""

from typing import Literal, NamedTuple

from shared.core.errors import ShingleError

FaultCode = Literal[
    "claude_key_refused",
    "claude_quota_spent",
    "daily_cap_reached",
    "claude_busy",
    "claude_unavailable",
    "claude_timeout",
    "claude_rejected_request",
    "claude_declined",
    "reply_cut_short",
    "reply_too_long",
    "context_full",
    "reply_unusable",
    "too_many_steps",
    "internal_error",
]


class _Nature(NamedTuple):
    detail: str
    can_retry: bool = True  # trying again can help
    is_passing: bool = False  # so likely to help that a build tries again unasked
    spoils_transcript: bool = False  # the same history would fail again


_FAULTS: dict[FaultCode, _Nature] = {
    "claude_key_refused": _Nature(
        "Claude did not accept Shingle's key. Whoever runs Shingle has to fix that.",
        can_retry=False,
    ),
    "claude_quota_spent": _Nature("Shingle's allowance with Claude has run out.", can_retry=False),
    "daily_cap_reached": _Nature(
        "You have used today's allowance of Claude. It renews at midnight UTC.", can_retry=False
    ),
    "claude_busy": _Nature("Claude is too busy to answer right now.", is_passing=True),
    "claude_unavailable": _Nature("Claude could not be reached.", is_passing=True),
    "claude_timeout": _Nature("Claude took too long to answer.", is_passing=True),
    "claude_rejected_request": _Nature(
        "Claude could not read the request.", spoils_transcript=True
    ),
    "claude_declined": _Nature(
        "Claude declined to answer that. You could put it another way.",
        can_retry=False,
        spoils_transcript=True,
    ),
    "reply_cut_short": _Nature("Claude's answer was cut off.", is_passing=True),
    "reply_too_long": _Nature("Claude's answer ran too long, and was cut off."),
    "context_full": _Nature("Claude had too much to read at once.", spoils_transcript=True),
    "reply_unusable": _Nature("Claude's answer could not be used."),
    "too_many_steps": _Nature("Claude took too many steps without answering."),
    "internal_error": _Nature("Something went wrong on Shingle's side."),
}
_BAD_STOPS: dict[str | None, FaultCode] = {
    None: "reply_cut_short",  # the SDK raises nothing when a stream just ends
    "max_tokens": "reply_too_long",
    "refusal": "claude_declined",
    "model_context_window_exceeded": "context_full",
}
_GOOD_STOPS = {"end_turn", "stop_sequence", "tool_use", "pause_turn"}


class ClaudeFault(ShingleError):
    def __init__(self, code: FaultCode) -> None:
        nature = _FAULTS[code]
        super().__init__(code, nature.detail)
        self.retryable = nature.can_retry
        self.is_passing = nature.is_passing
        self.spoils_transcript = nature.spoils_transcript


def check_stop(stop_reason: str | None) -> None:
    if stop_reason not in _GOOD_STOPS:
        raise ClaudeFault(_BAD_STOPS.get(stop_reason, "reply_unusable"))

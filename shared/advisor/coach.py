"""What the two advisors share: when a session can be held, its state, refusals and decisions."""

from collections.abc import Sequence

from shared.advisor.changes import ChangeView, Decision, PendingChange, decide, list_changes
from shared.advisor.config import coaching_if_on
from shared.advisor.quick_actions import quick_actions
from shared.advisor.running_history import load_history
from shared.business.settings import settings_of
from shared.catalog.statements import quoted
from shared.chat.actions import BaseAction, Choose
from shared.chat.conversation import AskClaude, Handler, Outcome, Phase, SessionState, Situation
from shared.chat.messages import Chip, Reply
from shared.core.errors import Conflict, NotFound, ShingleError
from shared.core.text import as_text

DECISIONS: dict[str, Decision] = {"confirm": "applied", "keep": "applied", "decline": "declined"}
_PHASES = (
    Phase("coaching", lambda _: True, frozenset({"say", "answer", "choose", "skip"}), "cancelled"),
)


class AdvisorState(SessionState):
    pending_changes: list[ChangeView]
    quick_actions: tuple[Chip, ...]  # good at any time, unlike a message's chips


class Coach:
    phases: Sequence[Phase] = _PHASES

    def turns_allowed(self, situation: Situation) -> int:
        if not situation.journey.is_live:
            detail = "Your advisor starts once you have approved a proposal."
            raise situation.journey.refusal("not_approved", detail)
        return coaching_if_on(situation.workspace.store).turns_per_session

    def so_far(self, situation: Situation) -> Sequence[str]:
        return load_history(situation.workspace.store).points

    def state(self, situation: Situation, general: SessionState) -> AdvisorState:
        return AdvisorState(
            **dict(general),
            pending_changes=list_changes(situation.workspace),
            quick_actions=quick_actions(situation),
        )

    def repeat(self, situation: Situation, lead: str) -> Outcome:
        reply = Reply(content=situation.wording.say("anything_else"), chips=self._menu(situation))
        return Outcome(reply.after(lead))

    def _menu(self, situation: Situation) -> tuple[Chip, ...]:
        return quick_actions(situation)

    def _welcome(self, situation: Situation) -> str:
        name = as_text(settings_of(situation.profile).advisor_name)
        last = "".join(f"\n\nLast time: {as_text(p)}" for p in self.so_far(situation)[-1:])
        return situation.wording.say("advisor_welcome", name=name) + last

    def _refusing(self, handler: Handler) -> Handler:
        """A use case's refusal is the reply, so the owner's message is kept."""

        def handle(situation: Situation, action: BaseAction) -> Outcome | AskClaude:
            try:
                return handler(situation, action)
            except ShingleError as refusal:
                if refusal.retryable:
                    raise
                return self.repeat(situation, as_text(refusal.detail))

        return handle

    def _decide(self, situation: Situation, action: Choose) -> Outcome:
        workspace, change_id = situation.workspace, action.subject or ""
        waiting = (
            workspace.store.find(PendingChange, change_id) if action.choice == "keep" else None
        )
        kept = [one.id for one in waiting.statements] if waiting else []
        try:
            change = decide(workspace, change_id, DECISIONS[action.choice], kept)
        except NotFound:
            return self.repeat(situation, "That change is no longer waiting, so nothing was done.")
        except Conflict as refusal:
            if refusal.retryable:
                raise
            return self.repeat(situation, refusal.detail)
        is_private = all(one.is_of_the_plan for one in change.alterations)
        where = "in your plan" if is_private else "on your storefront"
        applied = f"Done: it is {where} now. You can undo it from History."
        lead = applied if change.status == "applied" else "Nothing has changed."
        if change.statements and action.choice != "decline":
            lead += f" Left out: {as_text(quoted(change.statements))}"
        return self.repeat(situation, lead)

    def _cancel(self, situation: Situation, _action: object) -> Outcome:
        return self.repeat(situation, situation.wording.say("cancelled"))

    def _start_over(self, situation: Situation, _action: object) -> Outcome:
        """Only the conversation starts over. Nothing of the business is touched."""
        return Outcome(self.repeat(situation, self._welcome(situation)).reply, forgets=True)

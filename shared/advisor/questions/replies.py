"""A question in a chat, on either engine: its form, its answer, and the buttons under that."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from shared.advisor.config import Coaching, load_coaching
from shared.advisor.questions.answering import answer
from shared.advisor.questions.question import Answer, Business, Inputs, Question
from shared.advisor.questions.table import QUESTIONS
from shared.advisor.questions.unplaced import Unplaced
from shared.advisor.running_history import note_in_history
from shared.advisor.scenarios import propose_scenario
from shared.advisor.waiting import change_on_offer, in_the_way
from shared.business.audit import Actor
from shared.business.workspace import Workspace
from shared.chat import actions
from shared.chat.chips import chips, choice
from shared.chat.conversation import Situation
from shared.chat.forms import asking, asking_again
from shared.chat.messages import Chip, Reply, Variant
from shared.core.errors import Conflict, Invalid
from shared.core.ids import id_beside
from shared.core.text import as_text, capitalised, listed

CHOICE = "question"
# What an `answer` action does with its values. Its topic is one of these, and a question's id.
WORK_OUT, TRY_OUT, REOPEN, PROPOSE = "question", "try", "figures", "propose"
_PROPOSING = "change_prices"  # the owner's switch for suggested changes
_CONFIRM_IT = "Confirm it, and it is in your plan."


def question_chip(question: Question) -> Chip:
    return choice(CHOICE, question.wording, question.id)


def turn_of(situation: Situation) -> str:
    """The same until this exchange is stored, so that repeating it has no second effect."""
    session = situation.session
    return id_beside(session.turn_id or session.id, session.offer_id)


def check_switched_on(coaching: Coaching, tool: str) -> None:
    if not coaching.allows(tool):
        raise Conflict("tool_off", "You have switched that off for your advisor, in Settings.")


def is_switched_on(coaching: Coaching, question: Question) -> bool:
    """Suggesting a change includes trying it out."""
    is_proposed = question.is_proposed_at_once and coaching.allows(_PROPOSING)
    return is_proposed or coaching.allows(question.tool)


@dataclass(frozen=True)
class Asking:
    situation: Situation
    question: Question
    is_a_trial: bool = False  # nothing is proposed until the owner asks
    is_instructed: bool = False  # the owner's words asked for the change itself
    claudes: Workspace | None = None  # where Claude asks, the workspace of its call

    @cached_property
    def business(self) -> Business:
        """What the owner typed or chose is their own doing."""
        if self.claudes:
            return Business(self.claudes)
        request_id = id_beside(turn_of(self.situation), self.question.id)
        return Business(replace(self.situation.workspace, actor="owner", request_id=request_id))

    @cached_property
    def _coaching(self) -> Coaching:
        coaching = load_coaching(self.situation.workspace.store)
        if not is_switched_on(coaching, self.question):
            check_switched_on(coaching, self.question.tool)
        return coaching

    def begin(self, inputs: Inputs, unplaced: Sequence[Unplaced] = ()) -> Reply:
        """With what was read from the owner's words, which may be nothing."""
        question = self.question
        words = as_text(listed([f"“{one.words}”" for one in unplaced])) if unplaced else ""
        # With nothing read, the answer would be for Shingle's figure in place of the owner's.
        is_in_doubt = any(
            one.is_a_size or (not inputs and one.words[0].isdigit()) for one in unplaced
        )
        if is_in_doubt and question.turns_on_a_size:
            return self.form(inputs, f"I could not place {words}, so check this first.")
        if question.is_checked_first or question.missing(inputs):
            reply = self.form(inputs)
        else:
            reply = self.work_out(inputs, is_read=True)
        return reply.after(f"**Not counted:** {words}.") if unplaced else reply

    def form(self, inputs: Inputs, lead: str = "", is_lacking: bool = False) -> Reply:
        question, _ = self.question, self._coaching
        is_lacking = is_lacking or bool(question.missing(inputs))
        known = question.meanwhile(self.business) if question.meanwhile and is_lacking else ""
        if not lead and inputs and question.is_checked_first:
            lead = "This is what I read. Check it, and send it."
            if (first := question.needs[0]).name not in inputs:
                lead = f"I could not tell {first.label.lower()}. Choose it, and check the rest."
        content = "\n\n".join(filter(None, (f"**{question.wording}**", as_text(known), lead)))
        fields = question.form(self.business, inputs)
        reply = asking(content, self._topic, fields, self._way_out)
        return reply.but(question_id=question.id)

    def work_out(self, inputs: Inputs, is_read: bool = False, proposes: bool = False) -> Reply:
        question, can_propose = self.question, self._coaching.allows(_PROPOSING)
        if proposes:
            check_switched_on(self._coaching, _PROPOSING)
        try:
            found = answer(self.business, question, inputs)
        except Invalid as refusal:
            return self._refused(refusal, inputs, is_read)
        except Conflict as refusal:
            if not (blocking := in_the_way(self.business.workspace, refusal)).chips:
                raise
            return blocking.after(as_text(refusal.detail)).but(question_id=question.id)
        if found.draft:
            note_in_history(self.business.workspace.store, f"Asked for: {found.draft.title}.")
        if self.is_instructed and can_propose and (asked := found.scenario or found.if_instructed):
            step = found.next_step if question.is_proposed_at_once else _CONFIRM_IT
            found = replace(found, scenario=asked, next_step=step)
        is_asked_for = question.is_proposed_at_once or (self.is_instructed and found.scenario)
        at_once = bool(is_asked_for) and can_propose and not self.is_a_trial
        change = self._proposed(found, at_once) if proposes or at_once else Reply(content="")
        if proposes:
            return change.but(question_id=question.id)
        if is_asked_for and not change.chips:
            scenario = None if at_once else found.scenario
            found = replace(found, next_step="Try another figure, to compare.", scenario=scenario)
        read = self._read_back(inputs) if is_read else ""
        offered = change.chips or self._next_step(found, inputs, can_propose)
        return Reply(
            content=_written(found, read, change.content),
            chips=(*offered, *self._other_figures(inputs)),
            citations=found.citations,
            sale_id=found.sale_id,
            question_id=question.id,
        )

    def _refused(self, refusal: Invalid, inputs: Inputs, is_read: bool) -> Reply:
        question = self.question
        if is_read and refusal.code == "input_needed":
            label = next(n.label for n in question.needs if refusal.detail.startswith(f"{n.name}:"))
            lead = f"I need one more thing: {label[0].lower()}{label[1:]}."
            return self.form(inputs, lead, is_lacking=True)
        if self.claudes or not question.needs:
            raise refusal
        sent = actions.Answer(topic=self._topic, values=dict(inputs))
        fields = question.form(self.business, inputs)
        return asking_again(refusal, sent, fields, self._way_out).but(question_id=question.id)

    def _proposed(self, found: Answer, is_under_it: bool) -> Reply:
        """A scenario that changes nothing still has its answer."""
        workspace = self.business.workspace
        turn_id = turn_of(self.situation)
        if found.scenario is None:
            raise Conflict("no_change", "There is no change to make from that answer.")
        try:
            actor: Actor = "advisor" if found.is_our_figure else "owner"
            propose_scenario(replace(workspace, actor=actor), found.scenario, turn_id)
        except Conflict as refusal:
            if not (is_under_it and refusal.code == "no_change"):
                raise
        return change_on_offer(workspace, turn_id, found.how if is_under_it else ())

    def _read_back(self, inputs: Inputs) -> str:
        """Without a choice that would have been taken anyway."""
        read = []
        for one in self.question.form(self.business, inputs):
            if one.name in inputs and one.value not in [o.value for o in one.options[:1]]:
                shown = next((o.label for o in one.options if o.value == one.value), one.value)
                stop = "" if shown.rstrip('”"').endswith((".", "!", "?", "…")) else "."
                read.append(f"{capitalised(one.label.removeprefix('Or '))}: {shown}{stop}")
        return f"*What I read.* {as_text(' '.join(read))}" if read else ""

    def _next_step(self, found: Answer, inputs: Inputs, can_propose: bool) -> tuple[Chip, ...]:
        if found.scenario and can_propose:
            return (self._chip(PROPOSE, "Show me that change", inputs),)
        then = QUESTIONS.get(found.then or "")
        return (question_chip(then),) if then and is_switched_on(self._coaching, then) else ()

    def _other_figures(self, inputs: Inputs) -> tuple[Chip, ...]:
        question = self.question
        if question.is_checked_first:
            label = "Log another" if question.id == "log_sale" else "Change that"
            return (self._chip(REOPEN, label, {}),)
        label = "Try another figure" if question.is_proposed_at_once else "Change the details"
        return (self._chip(REOPEN, label, inputs),) if question.needs else ()

    def _chip(self, does: str, label: str, inputs: Inputs) -> Chip:
        action = actions.Answer(topic=f"{does} {self.question.id}", values=dict(inputs))
        variant: Variant = "quiet" if does == REOPEN else "secondary"
        return Chip(id=does, label=label, variant=variant, action=action)

    @property
    def _topic(self) -> str:
        return f"{TRY_OUT if self.is_a_trial else WORK_OUT} {self.question.id}"

    @property
    def _way_out(self) -> tuple[Chip, ...]:
        return chips(self.situation.wording, "never_mind")


def reply_to(situation: Situation, action: actions.Answer) -> Reply | None:
    """None unless it is a question's form, or a button under its answer."""
    does, _, question_id = action.topic.partition(" ")
    question = QUESTIONS.get(question_id)
    if question is None or does not in (WORK_OUT, TRY_OUT, REOPEN, PROPOSE):
        return None
    asked = Asking(situation, question, is_a_trial=does == TRY_OUT)
    if does == REOPEN:
        return asked.form(inputs_of(question, action))
    return asked.work_out(
        inputs_of(question, action), proposes=does == PROPOSE and not question.writes
    )


def inputs_of(question: Question, action: actions.Answer) -> Inputs:
    return {
        need.name: action.values[need.name] for need in question.needs if need.name in action.values
    }


def _written(found: Answer, read: str, change: str) -> str:
    lines = found.draft.text.splitlines() if found.draft else []
    parts = (
        f"**{as_text(found.figure)}**",
        "\n".join(f"> {as_text(line)}" for line in lines),
        read,
        "\n".join(f"- {as_text(line)}" for line in found.how),
        change or "\n".join(f"- {as_text(line)}" for line in found.changes),
        f"**Next:** {as_text(found.next_step)}",
    )
    return "\n\n".join(filter(None, parts))

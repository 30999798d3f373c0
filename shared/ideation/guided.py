"""The idea finder without a model: a short path of forms, on the person's own idea."""

from collections.abc import Sequence
from dataclasses import replace

from shared.chat import actions
from shared.chat.chips import chips, choice
from shared.chat.conversation import Outcome, Situation
from shared.chat.forms import asking, asking_again, prose, values_of
from shared.chat.messages import Chip, FormField, Reply
from shared.core.documents import parse
from shared.core.errors import Invalid
from shared.core.text import MESSAGE_LIMIT, as_text, shortened
from shared.ideation import figures, intents, out_of_turn, speech, suggesting
from shared.ideation.assessment import IdeaView, assess, facts_of, view_of
from shared.ideation.confidence import SHOWN_ABOVE
from shared.ideation.evidence import Seen, add_seen
from shared.ideation.facts import IdeaFacts
from shared.ideation.finder import Decision, Finder
from shared.ideation.findings import Finding
from shared.ideation.idea import Idea, change_idea, idea_in_hand
from shared.ideation.person import load_person
from shared.ideation.requests import IS_THE_IDEA, is_named, requests_in, suggest, suggest_or_ask
from shared.ideation.steps import EVIDENCE, STEPS, as_entered, fields_of, take_answer
from shared.ideation.updates import with_answer

_PATH = ("you", "idea", "agree", "shape", "numbers", "evidence")
_IN_WORDS = ("you", "idea", "shape")  # their boxes would take any words as an answer
_FIRST_STEP = {
    "frustration": "you",
    "explore": "fit",
    "rough_idea": "idea",
    "disagree": "idea",
    "pivot": "idea",
    "address": "address",
}
_LEADS = {
    "evidence": "Now some evidence: what others charge, what customers say, or a rule. "
    "Add what is against the idea too. I cannot search the web without Claude.",
    "address": "What would you do about each? You can also change the idea or your numbers.",
}
_ADD_EVIDENCE = choice("step", "Add evidence", "evidence")
_NUMBERS = choice("step", STEPS["numbers"].label, "numbers", "quiet")
_NOTED_AS_THE_IDEA = "Noted as your idea, under “What would you do or sell?” Now add the rest."
_TAKEN = "I have filled in what is usual for this trade. Make it your own, and add the rest."


class GuidedFinder(Finder):
    _notice = (
        "This is the guided path: set forms, with no AI. It tests your idea, or suggests trades "
        "that fit you."
    )
    _to_evidence = _ADD_EVIDENCE

    def _next(self, situation: Situation, idea: Idea, view: IdeaView) -> Outcome:
        is_defined = view.confidence.score > SHOWN_ABOVE
        ahead = (
            step for step in _PATH if step not in idea.steps and (step != "agree" or is_defined)
        )
        if step := next(ahead, None):
            return self._ask(situation, idea, step)
        told = f"Confidence is {view.confidence.score} of 100 ({view.confidence.label})."
        told += f" {view.viability.in_words()}\n\n{view.pay.summary}"
        ways = tuple(speech.next_steps(idea, view, _ADD_EVIDENCE))
        ways += tuple(chip for chip in _revisits() if chip.id not in {one.id for one in ways})
        return Outcome(Reply(content=told, chips=ways))

    def _how_many(self, situation: Situation, idea: Idea, said: figures.Said) -> Reply:
        if said.is_sure:
            return figures.how_many(situation.workspace, idea, said.values)
        return figures.form_for(idea, said.values)

    def _after_keeping(self, situation: Situation, told: str) -> Outcome:
        pay = view_of(situation.workspace).pay.summary
        return Outcome(Reply(content=f"{told}\n\n{pay}", chips=(figures.GO_ON, figures.HOW_MANY)))

    def _hear_figures(self, situation: Situation, said: actions.Say, facts: IdeaFacts) -> Decision:
        """What is typed out of turn is taken out first, so that it answers no other question."""
        typed = out_of_turn.sorted_out(said.content, facts.idea.candidate.trade or "")
        is_a_sum = intents.asks_how_many(said.content)
        told = "" if is_a_sum else "\n\n".join(out_of_turn.put_away(situation.workspace, typed))
        if not told:
            return super()._hear_figures(situation, said, facts)
        facts, step = facts_of(situation.workspace), situation.session.topic
        if assess(facts).is_paused:
            lost = "" if intents.names_nothing(typed.rest) else " The rest is not kept."
            return self.repeat(situation, f"{told}{lost}")
        if not intents.names_nothing(typed.rest) or intents.asks_for_ideas(typed.rest):
            outcome = super()._hear_figures(situation, said.but(content=typed.rest), facts)
        elif step == suggesting.TOPIC:
            again = Reply(content="Choose a trade, or say more.", chips=situation.offer().chips)
            outcome = Outcome(again, step)
        elif step in STEPS:
            outcome = self._ask(situation, facts.idea, step or "")
        else:
            outcome = self.repeat(situation, "")
        assert isinstance(outcome, Outcome)
        reply = outcome.reply.after(told)
        if typed.costs and outcome.topic != "numbers" and _NUMBERS not in reply.chips:
            reply = reply.but(chips=(*reply.chips, _NUMBERS))
        return replace(outcome, reply=reply)

    def _talk(self, situation: Situation, action: actions.BaseAction) -> Outcome:
        idea, topic = idea_in_hand(situation.workspace.store), situation.session.topic
        if isinstance(action, actions.Answer):
            return self._answer(situation, idea, action)
        if isinstance(action, actions.Say):
            return self._hear(situation, idea, action.content)
        if isinstance(action, actions.GoBack) and topic in _PATH[1:]:
            return self._ask(situation, idea, _PATH[_PATH.index(topic or "") - 1])
        if isinstance(action, actions.Skip) and topic == "fit":
            return suggesting.offer(situation.workspace)
        if isinstance(action, actions.Choose):
            step = action.subject if action.choice == "step" else _FIRST_STEP.get(action.choice)
            if action.choice == "take_trade":
                return self._taken(situation, idea)
            if step in (*STEPS, *_LEADS):
                return self._ask(situation, idea, step or "")
            topic = "agree" if action.choice == "agree" else None
        return self._past(situation, idea, topic)

    def _ask(self, situation: Situation, idea: Idea, step: str, typed: str = "") -> Outcome:
        if step == "agree":
            return Outcome(speech.summary_to_agree(idea), step)
        fields = self._fields(situation, idea, step)
        fields = [f.but(value=typed) if f.name == "text" else f for f in fields]
        lead = STEPS[step].lead if step in STEPS else _LEADS[step]
        return Outcome(asking(lead, step, fields, _ways_out(situation, step)), step)

    def _taken(self, situation: Situation, idea: Idea) -> Outcome:
        return Outcome(self._ask(situation, idea, "idea").reply.but(content=_TAKEN), "idea")

    def _fields(self, situation: Situation, idea: Idea, step: str) -> Sequence[FormField]:
        if step in STEPS:
            return fields_of(step, idea, load_person(situation.workspace.store))
        if step == "evidence":
            return EVIDENCE
        risks = view_of(situation.workspace, idea).risks
        return [prose(r.kind, r.name, r.evidence[0].why) for r in risks if r.status == "addressing"]

    def _answer(self, situation: Situation, idea: Idea, answer: actions.Answer) -> Outcome:
        workspace, step = situation.workspace, answer.topic
        if step == IS_THE_IDEA:
            idea = take_answer(workspace, idea, self._fields(situation, idea, "idea"), answer)
            return self._ask(situation, idea, "idea")
        if step not in (*STEPS, *_LEADS):
            return self.repeat(situation, situation.wording.say("outdated"))
        fields = self._fields(situation, idea, step)
        given = values_of(fields, answer.values, only_changed=False)
        requests, told = requests_in(answer), ""
        try:
            if step in STEPS:
                answer = as_entered(situation, answer)
                rest = {name: said for name, said in answer.values.items() if name not in requests}
                idea = take_answer(workspace, idea, fields, answer.but(values=rest))
            elif step == "address":
                change_idea(workspace, idea.id, lambda stored: _answered(situation, stored, answer))
            elif "text" in given:
                before = facts_of(workspace, idea)
                after = facts_of(workspace, add_seen(workspace, idea.id, parse(Seen, given)))
                told = "\n\n".join(figures.why_unused(after, before))
        except Invalid as refusal:
            return Outcome(asking_again(refusal, answer, fields, _ways_out(situation, step)), step)
        if step == "fit" or any(map(intents.asks_for_ideas, requests.values())):
            return suggest(situation, idea, "\n".join(requests.values()))
        if requests and not is_named(idea):
            name, said = next(iter(requests.items()))
            return suggest_or_ask(situation, idea, said, name)
        return self._past(situation, idea, step, told)

    def _hear(self, situation: Situation, idea: Idea, said: str) -> Outcome:
        """Nothing becomes the idea unless it surely is one."""
        step = situation.session.topic
        is_choosing = step in ("fit", suggesting.TOPIC)
        is_proposed = intents.proposes_an_idea(said)
        key = suggesting.chosen_in(said, idea) if step == suggesting.TOPIC else None
        if key:
            return self._taken(situation, suggesting.take_trade(situation.workspace, key))
        if is_proposed and not (is_named(idea) and step in ("idea", "market", *_LEADS)):
            return self._take_idea(situation, idea, said)
        if step in _IN_WORDS and (outcome := self._out_of_turn(situation, step or "", said)):
            return outcome
        would_name_it = not is_named(idea) and step in (None, "idea", figures.TOPIC)
        is_empty = intents.names_nothing(said) and (is_choosing or would_name_it)
        if is_empty or intents.asks_for_ideas(said):
            return suggest(situation, idea, said)
        if is_choosing or (would_name_it and not intents.is_an_idea(said)):
            return suggest_or_ask(situation, idea, said)
        if step == "idea" and intents.is_a_question(said):
            return self._ask(situation, idea, step)
        return self._fill(situation, idea, said)

    def _out_of_turn(self, situation: Situation, step: str, said: str) -> Outcome | None:
        told = out_of_turn.keep_about_them(situation.workspace, said, takes_skills=step == "you")
        typed = ""
        if not told and out_of_turn.is_a_bare_price(said):
            told = "That reads as a price, so it is not kept yet. If others charge it, add it here."
            step, typed = "evidence", said
        if not told:
            return None
        asked = self._ask(situation, idea_in_hand(situation.workspace.store), step, typed)
        return replace(asked, reply=asked.reply.but(content=told))

    def _take_idea(self, situation: Situation, idea: Idea, said: str) -> Outcome:
        """One that is already there is replaced only at a press."""
        answer = actions.Answer(
            topic=IS_THE_IDEA, values={"candidate.solution": shortened(said, 2000)}
        )
        if not idea.candidate.solution:
            outcome = self._answer(situation, idea, answer)
            return replace(outcome, reply=outcome.reply.but(content=_NOTED_AS_THE_IDEA))
        told = f"We are working on “{as_text(idea.title)}”, so I have not kept that."
        instead = Chip(id="is_idea", label="Make that what I would sell", action=answer)
        return Outcome(Reply(content=told, chips=(figures.GO_ON, instead)))

    def _fill(self, situation: Situation, idea: Idea, said: str) -> Outcome:
        """Typed words fill the form's first empty box. With no form, they are the idea itself."""
        step = situation.session.topic
        if step == "agree":
            lead = "Only the button counts as agreeing."
            return Outcome(speech.summary_to_agree(idea).after(lead), step)
        if step not in STEPS and (is_named(idea) or step in _LEADS):
            return self._ask(situation, idea, "evidence", said[:MESSAGE_LIMIT])
        first = "" if step in STEPS else "candidate.solution"
        step = step if step in STEPS else "idea"
        fields = self._fields(situation, idea, step)
        empty = [f for f in fields if not (f.value or f.options) and first in ("", f.name)]
        if not empty:
            return self._past(situation, idea, step)
        answer = actions.Answer(topic=step, values={empty[0].name: said})
        try:
            idea = take_answer(situation.workspace, idea, fields, answer)
        except Invalid as refusal:
            return Outcome(asking_again(refusal, answer, fields, _ways_out(situation, step)), step)
        left = [f.label for f in self._fields(situation, idea, step) if not (f.value or f.options)]
        if not left:
            return self._past(situation, idea, step)
        reply = self._ask(situation, idea, step).reply
        told = f"Noted under “{empty[0].label}” Next: {left[0]}"
        return Outcome(reply.but(content=told), step)

    def _past(self, situation: Situation, idea: Idea, step: str | None, lead: str = "") -> Outcome:
        if step and step in _PATH:
            change_idea(
                situation.workspace,
                idea.id,
                lambda stored: stored.but(steps=tuple(dict.fromkeys((*stored.steps, step)))),
            )
        return self.repeat(situation, lead)


def _answered(situation: Situation, idea: Idea, answer: actions.Answer) -> Idea:
    for kind, stance in idea.stances.items():
        if stance.status == "addressing" and (words := answer.values.get(kind)):
            finding = parse(Finding, {"why": "Your answer.", "words": shortened(words, 2000)})
            idea = with_answer(facts_of(situation.workspace, idea), kind, finding)
    return idea


def _revisits() -> tuple[Chip, ...]:
    steps = (choice("step", step.label, name, "quiet") for name, step in STEPS.items())
    return (_ADD_EVIDENCE, figures.HOW_MANY, *steps)


def _ways_out(situation: Situation, step: str) -> tuple[Chip, ...]:
    if step == "address":
        return tuple(chip for chip in _revisits() if chip.id != "step-fit")
    offer = (choice("explore", "Suggest some ideas"),) if step in ("you", "idea") else ()
    return (*offer, *chips(situation.wording, "skip"))

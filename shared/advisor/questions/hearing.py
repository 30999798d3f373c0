"""A typed message, for the guided advisor: what it asks, and the form that its words fill."""

from dataclasses import dataclass, replace
from functools import cached_property

from shared.advisor.questions import filling
from shared.advisor.questions.instructions import question_named
from shared.advisor.questions.matching import Match, matcher
from shared.advisor.questions.question import JOINED_BY, Business, Inputs, Question
from shared.advisor.questions.replies import REOPEN, Asking, inputs_of
from shared.advisor.questions.said import Said
from shared.advisor.questions.table import QUESTIONS
from shared.advisor.questions.words import stem, stems_in, vocabulary
from shared.advisor.quotes import around_quote, quote_in
from shared.catalog.sale import Sale
from shared.chat.actions import Answer
from shared.chat.conversation import Situation
from shared.chat.messages import Message, Reply

# With figures and names, these carry on from the last question and ask no new one.
_CARRYING_ON = """what how instead try say make for by to on in per hour day week month year no not
with only off hes shes theyre thats were sorry oh oops wait mean meant yesterday each every job
weekly monthly yearly once"""


@dataclass(frozen=True)
class Hearing:
    situation: Situation
    typed: str

    @cached_property
    def business(self) -> Business:
        return Business(self.situation.workspace)

    @cached_property
    def _said(self) -> Said:
        """A client's words that are for a post say nothing about what the owner wants."""
        names = (package.name for package in self.business.live.catalog.packages)
        if not (quote := quote_in(self.typed, names)):
            return self._read(self.typed)
        around = self._read(around_quote(self.typed, quote))
        is_for_a_post = matcher().match(around.outline).ranked[0] == "post"
        return replace(around if is_for_a_post else self._read(self.typed), quote=quote)

    def _read(self, typed: str) -> Said:
        said = Said.read(typed, self.business.live, self.business.today, matcher().everyday)
        return replace(said, running_costs=self.situation.profile.answers.running_costs)

    @cached_property
    def match(self) -> Match:
        if not self._named:
            return self._likeness
        others = tuple(name for name in self._likeness.ranked if name != self._named)
        return Match((self._named, *others), is_sure=True, close=())

    @cached_property
    def _likeness(self) -> Match:
        return matcher().match(self._said.outline)

    @cached_property
    def _named(self) -> str:
        return question_named(self._said, self._likeness)

    def ask(self, question: Question) -> Reply:
        inputs, unplaced = filling.filled(question, self._said)
        is_instructed = bool(inputs) and self._said.is_an_instruction
        return Asking(self.situation, question, is_instructed=is_instructed).begin(inputs, unplaced)

    def carry_on(self) -> Reply | None:
        """ "What about 8%?" or "when do I pay it?" after an answer, or "£13" under a form."""
        question = self._followed
        if question is None or (question.writes and not self._offer.form):
            return None
        earlier = _inputs_in(self._offer, question)
        ids = earlier.get("which", "").split(JOINED_BY)
        services = [p for p in self.business.live.catalog.packages if p.id in ids]
        said = replace(self._said, last_services=services, last_inputs=earlier)
        read, unplaced = filling.filled(question, said)
        is_for_it = read or any(one.is_doubted for one in unplaced)
        names_something = any(word.startswith("{") for word in self._said.outline)
        is_a_complaint = self._said.keyword("correction")
        if not is_for_it and (names_something or is_a_complaint or not self._refers_back):
            return None
        return Asking(self.situation, question).begin(question.revised(earlier, read), unplaced)

    def corrected_sale(self) -> tuple[Sale, Inputs] | None:
        """ "No, it was 130", just after one sale was logged."""
        question = self._followed
        if not (question and self._offer.sale_id and self._said.keyword("correction")):
            return None
        read, _ = filling.filled(question, self._said)
        sale = self.situation.workspace.store.find(Sale, self._offer.sale_id)
        return (sale, read) if read and sale else None

    @cached_property
    def _offer(self) -> Message:
        return self.situation.offer()

    @cached_property
    def _refers_back(self) -> bool:
        """It has a pronoun, and no word that brings a subject of its own."""
        stems = [stem(word) for word in self._said.outline]
        meant = {n for start, end, _ in vocabulary().meanings_in(stems) for n in range(start, end)}
        return bool(self._said.keyword("pronoun")) and all(
            _is_plain(word) or (stems[n] in matcher().everyday and n not in meant)
            for n, word in enumerate(self._said.outline)
        )

    @cached_property
    def _followed(self) -> Question | None:
        """The last question, if these words ask no new one."""
        is_plain = all(map(_is_plain, self._said.outline))
        if not (is_plain or self._refers_back) or self._named not in ("", self._offer.question_id):
            return None
        question, match = QUESTIONS.get(self._offer.question_id or ""), self.match
        could_be = question and question.id in (match.ranked[0], *match.close)
        has_a_figure = is_plain and any(word.startswith("{") for word in self._said.outline)
        is_bare = is_plain and not self._refers_back
        return question if has_a_figure or is_bare or could_be or not match.is_sure else None


def _is_plain(word: str) -> bool:
    return word.startswith("{") or stem(word) in vocabulary().ignored.union(stems_in(_CARRYING_ON))


def _inputs_in(offer: Message, question: Question) -> Inputs:
    if offer.form:
        return {one.name: one.value for one in offer.form.fields if one.value}
    reopening = (chip.action for chip in offer.chips if chip.id == REOPEN)
    return next((inputs_of(question, one) for one in reopening if isinstance(one, Answer)), {})

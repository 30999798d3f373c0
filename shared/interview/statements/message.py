"""All the statements in one message."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from shared.business.answers import AnswersPatch
from shared.core.documents import parse
from shared.interview.clauses import clauses_of
from shared.interview.question import Guess, Patch
from shared.interview.statements import about_answers, about_services
from shared.interview.statements.price_list import price_list
from shared.interview.statements.statement import Context, Statement, about
from shared.reading.text import compiled

Reader = Callable[[str, Context], Statement | None]

_LONGEST = 500  # characters; more is a list or a description
_SENTENCES = (
    r"(?:[,;.]\s+(?:(?:and|but|also|actually|sorry),? )*|\n| and | but )"
    r"(?=(?:my|our|i|we|change)\b)"
)
_JOINTS = r"(?:[,;.]| ?\b(?i:and|but|with|plus|also|actually|sorry)\b)"
_SURE: tuple[Reader, ...] = (
    about_answers.named_figure,
    about_answers.wanted_income,
    about_answers.named_rate,
    about_services.changed_service,
)
# These may run over commas: "my town is Austin, Texas".
_OF_A_SENTENCE: tuple[Reader, ...] = (
    about_answers.named_words,
    *_SURE,
    about_answers.kind_of_goal,
    about_services.removal,
)
_LOOSE: tuple[Reader, ...] = (
    about_answers.working_time,
    about_answers.running_cost,
    about_answers.contact,
)


@dataclass
class Stated:
    context: Context
    patch: Patch = field(default_factory=dict)
    topics: set[str] = field(default_factory=set)
    taken: list[str] = field(default_factory=list)
    rest: list[str] = field(default_factory=list)  # the clauses that state nothing
    is_guessed: bool = False

    @property
    def opens_the_message(self) -> bool:
        return self.context.said.statement.startswith(tuple(self.taken))

    def without_them(self) -> str:
        """The message as it was typed, less the statements."""
        text = _without(self.context.said.statement, self.taken)
        return compiled(rf"^(?:\s|{_JOINTS})+").sub("", text).rstrip(" ,;.\n")

    def take(self, text: str, readers: Sequence[Reader]) -> bool:
        statement = next(filter(None, (read(text, self.context) for read in readers)), None)
        if statement:
            self.add(statement, text)
        return statement is not None

    def add(self, statement: Statement, *said: str) -> None:
        with about(statement.topic):
            sent = parse(AnswersPatch, statement.patch)
            if sent.model_fields_set & {"current_services", "running_costs"}:
                # The next statement may be about the same list.
                self.context = self.context._replace(profile=self.context.profile.revised(sent))
        self.patch |= statement.patch
        self.topics.add(statement.topic)
        self.taken += said
        self.is_guessed |= isinstance(statement.patch, Guess)


def _without(text: str, taken: Sequence[str]) -> str:
    for said in taken:
        text = re.sub(rf"{_JOINTS}* ?{re.escape(said)}", "", text, count=1)
    return text


def stated_in(context: Context) -> Stated:
    stated, text = Stated(context), context.said.statement.rstrip(".!?")
    if costs := about_services.costs_of_jobs(text, context):
        stated.add(costs[0], *costs[1])
        if not (text := _without(text, costs[1]).strip(" ,;.\n")):
            return stated
    opening = re.match(r"([^\d\n.:]+)(?:\. |\.?\n)", text)  # may answer the question
    if opening and stated.take(text[opening.end() :], (price_list,)):
        stated.rest.append(opening[1])
        return stated
    if stated.take(text, (price_list,)) or len(text) > _LONGEST:
        return stated
    # In a list of services, "costs £5" is about the service on its line.
    is_a_list = context.asks_for_services and not context.said.is_correcting
    loose = _LOOSE if context.is_loose else ()
    of_a_clause = (*((about_answers.named_rate,) if is_a_list else _SURE), *loose)
    for sentence in compiled(_SENTENCES).split(text):
        clauses = clauses_of(sentence, context.answers.services)
        whole = (*_OF_A_SENTENCE, *(() if clauses[1:] else loose), about_services.added_service)
        if not stated.take(sentence, whole):
            stated.rest += (clause for clause in clauses if not stated.take(clause, of_a_clause))
    counts = [c for c in stated.rest if context.is_loose and about_services.is_a_count(c, context)]
    if counts and (counts == stated.rest or not context.asks_for_services):
        stated.add(about_services.counts(counts, stated.context), *counts)
        stated.rest = [clause for clause in stated.rest if clause not in counts]
    return stated

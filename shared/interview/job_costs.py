"""The question of what one job costs the owner: its materials, its parts, its hall."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from typing import NamedTuple

from shared.business.answers import Answers
from shared.business.service import Service
from shared.business.suggestions import used_up_in
from shared.chat.messages import FormField
from shared.core.text import as_text, quoted
from shared.interview.clauses import has_a_figure, service_named
from shared.interview.question import Guess, Patch, Question, Values, not_understood, reading, shown
from shared.reading.costs import NO_COST, read_job_cost
from shared.reading.currencies import mark_pattern
from shared.reading.durations import DURATION
from shared.reading.periods import names_a_period
from shared.reading.text import Span, any_of, compiled, holds, in_digits, is_only, unhedged
from shared.reading.unclear import Unclear

TOPIC = "job_costs"

_MOST_ROWS = 12
_MOST_NAMED = 4
_LONGEST = 500  # characters
_PAUSE = r"[;\n]|,(?!\d)|\.(?= |$)| but "
_AND = r" (?:and|plus|&|\+) "
_MATERIALS = any_of("materials?, supplies, parts, products?, ingredients, consumables")
_SPENDING = rf"{_MATERIALS}|" + any_of("costs? (?:me|us), spend, use, get through")
_THE_REST = any_of("rest, others?, (?:every|any)thing else, otherwise")
_EVERY_JOB = rf"{_THE_REST}|" + any_of("""each, all, both, everything, a (?:time|go|pop),
    (?:an?|per|every) (?:job|visit|session|booking|appointment|client|customer)""")
_FOR_ONE = r"\b(?:an?|per|each|every) [^\W\d]|/ ?[^\W\d]|\beach\b"
_OF_ANOTHER_ANSWER = r"%|" + any_of("""charge, prices?, now, (?:up|down) to, add, also do, remove,
    goal, want, deposit, tax, vat, weeks, sell""")
# "22 weddings" counts them.
_COUNTING = r"\d (?!(?:an?|per|each|for|on|in|of|or|to|ish|max|tops|pence|cents)\b)[^\W\d]"


class Part(NamedTuple):
    """Words that give one amount, and the services that they name."""

    said: str
    places: list[int]
    rest: str  # without the names


def jobs_in(answers: Answers) -> list[int]:
    """A pass and a bundle take the costs of what they hold."""
    return [n for n, one in enumerate(answers.services) if one.is_booked and not one.parts]


def question(answers: Answers, is_open: bool) -> Question:
    services, jobs = answers.services, jobs_in(answers)
    unknown, used_up = _without_a_cost(answers), used_up_in(answers.business_type)

    def from_form(values: Values) -> Patch:
        costs = dict.fromkeys(unknown if values.get("rest") else (), Decimal(0))
        for n in range(len(services)):
            if typed := values.get(f"cost{n}"):
                with reading(typed):
                    costs[n] = read_job_cost(typed)
        return _patch(costs, answers)

    none = "A job costs me nothing" if unknown == jobs else "The rest cost me nothing"
    return Question(
        topic=TOPIC,
        label="what each job costs you",
        text=f"What does one job cost you in things like {used_up or 'materials'}, beside your "
        f"running costs?{_uncounted([services[n] for n in unknown])} {_how(answers)}",
        why="It comes out of every sale, before you are paid.",
        is_open=is_open and bool(unknown and used_up),
        is_revisable=bool(jobs),
        is_a_step=False,
        fields=tuple(
            FormField(
                name=f"cost{n}",
                label=services[n].name,
                hint="For one job, or 0",
                value=shown(services[n].direct_cost),
            )
            for n in sorted([*unknown, *(n for n in jobs if n not in unknown)][:_MOST_ROWS])
        ),
        choices={none: {"rest": "0"}} if unknown else {},
        reads_none=bool(unknown),
        from_text=lambda text: read(parts_of(text, services), answers),
        from_form=from_form,
        longest=_LONGEST,
        cues=r"materials|(?:job|direct) costs?|costs? (?:per|of each) job",
        skip_label="Not sure",
    )


def _uncounted(services: Sequence[Service]) -> str:
    if not services:
        return ""
    names = list(dict.fromkeys(one.option_of or one.name for one in services))
    return (
        f" So far I count nothing for {as_text(quoted(names, _MOST_NAMED))}, which may make your "
        "figures look better than they are."
    )


def _without_a_cost(answers: Answers) -> list[int]:
    return [n for n in jobs_in(answers) if answers.services[n].direct_cost is None]


def _how(answers: Answers) -> str:
    places = _without_a_cost(answers) or jobs_in(answers)
    name = as_text(answers.services[places[0]].name) if places else "each"
    return f"Give an amount for each, as in “5 for {name}”, or say “none”."


def parts_of(text: str, services: Sequence[Service]) -> list[Part]:
    """ "18 a set for steel and nails, trims and checks nothing" has two."""
    if len(text) > _LONGEST:
        return []
    masked = text  # a name such as "Wash, cut and dry" stays in one piece
    for name in (one.name for one in services if holds(one.name, f"{_PAUSE}|{_AND}|\\d")):
        masked = compiled(re.escape(name)).sub(lambda said: "_" * len(said[0]), masked)

    return [_part(text[start:end].strip(), services) for start, end in _spans_in(masked)]


def _spans_in(text: str) -> list[Span]:
    """Words with no amount go with the one before them, or after a pause with the next."""
    spans: list[Span] = []
    waiting: int | None = None  # where the words start that lead up to the next amount
    for clause in _split(text, Span(0, len(text)), _PAUSE):
        earlier = len(spans)
        for start, end in _split(text, clause, _AND):
            said = text[start:end]
            if has_a_figure(said) or holds(said, NO_COST):
                spans.append(Span(start if waiting is None else waiting, end))
                waiting = None
            elif spans[earlier:]:
                spans[-1] = Span(spans[-1].start, end)
            elif waiting is None:
                waiting = start
    if spans and waiting is not None:
        spans[-1] = Span(spans[-1].start, len(text))
    return spans


def _split(text: str, within: Span, joint: str) -> Iterator[Span]:
    start, end = within
    for found in compiled(joint).finditer(text, start, end):
        yield Span(start, found.start())
        start = found.end()
    yield Span(start, end)


def _part(said: str, services: Sequence[Service]) -> Part:
    whole = service_named(said, services)
    is_one_name = whole.is_whole and any(holds(services[n].name, f",|{_AND}") for n in whole.places)
    pieces = [said] if is_one_name else compiled(f",(?!\\d)|{_AND}").split(said)
    named = [service_named(piece, services) for piece in pieces]
    places = (n for one in named for n in one.places if not services[n].covers)
    return Part(said, list(dict.fromkeys(places)), " , ".join(one.rest for one in named))


def costs_among(text: str, answers: Answers, is_asked: bool, among_costs: bool) -> list[Part]:
    """The parts that give the cost of a job, in words that could be about anything."""
    parts = parts_of(text, answers.services)
    found = [part for part in parts if _is_a_cost(part, answers, is_asked, among_costs)]
    if not (found and is_asked):
        return found
    # In "steel £15 and nails £3 a set", the first is one too.
    loose = (p for p in parts if not (p.places or names_a_period(p.said) or holds(p.said, "%")))
    return [*found, *(p for p in loose if p not in found and holds(p.said, mark_pattern()))]


def _is_a_cost(part: Part, answers: Answers, is_asked: bool, among_costs: bool) -> bool:
    said = in_digits(part.said)
    is_of_time = names_a_period(part.rest) or DURATION.search(part.rest)
    is_money = holds(said, mark_pattern())
    if is_asked and holds(said, r"% of (?:the|each|my|every) (?:price|job)"):
        return True
    if is_of_time or holds(part.rest, _OF_ANOTHER_ANSWER):
        return False
    is_for_one, is_spent = holds(said, _FOR_ONE), holds(part.rest, _SPENDING)
    if not is_asked:
        is_of_a_job = part.places or holds(said, _EVERY_JOB)
        is_plain = (is_money and holds(part.rest, _MATERIALS)) or (among_costs and is_for_one)
        return bool(is_of_a_job and is_plain)
    if is_spent or holds(part.rest, _THE_REST):
        return True
    if holds(said, NO_COST):
        return bool(part.places)
    is_counting = not is_money and holds(said, _COUNTING) and not holds(part.rest, r"^\D*\d+\D+\d")
    is_bare = is_only(unhedged(said), rf"\d|{mark_pattern()}")
    has_what_for = is_money and holds(said, r"\b(?:for|on|in|of)\b")
    is_about_jobs = part.places or is_for_one or is_bare or has_what_for
    return bool(is_about_jobs and not is_counting and not _is_a_price(part, answers))


def _is_a_price(part: Part, answers: Answers) -> bool:
    """ "Full groom £50", of a £45 groom, more likely corrects that."""
    with suppress(Unclear):
        amount = read_job_cost(part.rest)
        prices = (answers.services[n].price for n in part.places)
        is_near = any(price and amount * 2 > price for price in prices)
        return is_near and not holds(part.said, _FOR_ONE)
    return False


def read(parts: Sequence[Part], answers: Answers) -> Patch:
    """An amount that names no service is for all that have none, which is a guess."""
    if not parts:
        raise not_understood(_how(answers))
    services, jobs = answers.services, jobs_in(answers)
    costs: dict[int, Decimal] = {}
    is_sure = True
    for part in sorted(parts, key=lambda part: not part.places):
        with reading(part.said):
            amount = read_job_cost(part.rest)
            is_for_the_rest = not parts[1:] or holds(part.said, _THE_REST)
            others = [n for n in _without_a_cost(answers) or jobs if n not in costs]
            places = part.places or (others if is_for_the_rest else [])
            if not places or costs.keys() & places:
                raise Unclear("Give one amount for each service, with all that it uses added up.")
            if any(_is_of_one_unit(part, services[n]) for n in places):
                raise Unclear("How much is that for one whole job, as one amount?")
        costs |= dict.fromkeys(places, amount)
        is_sure &= len(places) == 1 and not _takes_the_price(amount, services[places[0]])
    patch = _patch(costs, answers)
    return patch if is_sure else Guess(patch)


def _is_of_one_unit(part: Part, service: Service) -> bool:
    """ "£2 a dog", where a walk has four."""
    unit = service.unit_name if service.units != 1 else None
    return bool(unit and holds(part.said, rf"(?:\b(?:an?|per|each|every) |/ ?){re.escape(unit)}"))


def _takes_the_price(amount: Decimal, service: Service) -> bool:
    return bool(service.price and amount >= service.price * service.units)


def _patch(costs: Mapping[int, Decimal], answers: Answers) -> Patch:
    rows = [
        service.model_dump() | ({"directCost": costs[n]} if n in costs else {})
        for n, service in enumerate(answers.services)
    ]
    split = len(answers.current_services)
    return {"currentServices": rows[:split], "desiredServices": rows[split:]} if costs else {}

"""Statements about what is sold: a service's price or time, a new one, and how many."""

from contextlib import suppress

from shared.business.service import Service
from shared.core.errors import Invalid
from shared.core.text import capitalised, quoted
from shared.interview import job_costs, lists, services
from shared.interview.clauses import has_a_figure, service_named, singular
from shared.interview.question import Guess, Patch, not_understood
from shared.interview.statements.statement import Context, Refused, Statement, about
from shared.interview.typed_services import with_typed
from shared.interview.usual_week import UNSEEN, read_counts
from shared.reading.counts import read_sales, read_volume
from shared.reading.currencies import mark_pattern
from shared.reading.durations import DURATION
from shared.reading.periods import names_a_period
from shared.reading.text import any_of, compiled, holds, is_only, starts
from shared.reading.unclear import Unclear

_LINKING = any_of("""is, are, ['’]s, takes?, lasts?, costs?(?! me), should, now, actually, charge,
    gone, went""")
_BESIDE_THE_NAME = rf"\bfrom \S+ (?=to )|{_LINKING}|" + any_of("""the, my, our, i, we, it, be, has,
    an?(?! h| week| month| day| head| person), (?<!costs )me, have, really, (?:up|down) to, to, of,
    prices?, job, for, at, and(?! a half), change, one(?! h| and)""")
_ALSO_SELLING = r"(?:add|(?:i|we) also (?:do|offer|sell)) "
_NOT_SELLING = r"(?:i|we) (?:don['’]?t|no longer) (?:do|offer|sell) "
_USUAL_SALES = any_of("""sales, sessions, jobs, bookings, lessons, visits, cleans, shoots, weddings,
    classes, appointments, events""")
_MOST_FOR_A_COUNT = 999  # "2500 a month" is money, and "25 a month" is sales
_JUST_AFTER_SERVICES = ("usual_week", "customer0")


def changed_service(text: str, context: Context) -> Statement | None:
    """ "The pitch raise actually takes 4 hours"."""
    known, said = context.answers.services, context.said
    places, rest, is_whole = service_named(text, known)
    details = " ".join(compiled(_BESIDE_THE_NAME).sub(" ", rest).split()).strip(" ,:=")
    has_a_unit = holds(details, mark_pattern()) or DURATION.search(details)
    if not places and said.points_back and context.asks_for_services and has_a_unit:
        places = list(range(len(known)))  # "make that £55"
    is_sure = said.is_correcting or holds(rest, _LINKING)
    is_loose = context.is_loose and has_a_unit and not context.asks_for_services
    is_a_count = names_a_period(details) and read_volume(details) is not None
    is_another_kind = is_a_count or holds(rest, UNSEEN) or "\n" in text
    if not (places and has_a_figure(details) and (is_sure or is_loose)) or is_another_kind:
        return None
    rows = [service.model_dump() for service in known]
    if (changed := services.with_details(rows[places[0]], details)) is None:
        return None
    if places[1:]:
        names = quoted([known[n].name for n in places], 4)
        raise Refused("services", not_understood(f"Say that with a whole name: {names}."))
    rows[places[0]], split = changed, len(context.answers.current_services)
    patch: Patch = {"currentServices": rows[:split], "desiredServices": rows[split:]}
    is_timing = context.asked == "service_hours" and DURATION.search(details)
    return Statement(
        "service_hours" if is_timing else "services", patch if is_whole else Guess(patch)
    )


def costs_of_jobs(text: str, context: Context) -> tuple[Statement, list[str]] | None:
    """ "Steel is £18 a set", with the words that say so."""
    answers = context.answers
    if context.asks_for_services or not job_costs.jobs_in(answers):
        return None
    is_asked = context.asked == job_costs.TOPIC and not context.said.is_correcting
    parts = job_costs.costs_among(text, answers, is_asked, among_costs=context.asked == "costs")
    if not parts:
        return None
    with about(job_costs.TOPIC):
        return Statement(job_costs.TOPIC, job_costs.read(parts, answers)), [p.said for p in parts]


def added_service(text: str, context: Context) -> Statement | None:
    """ "Nail trim, 15 min, £10", where the question has moved on."""
    is_late = context.asked in _JUST_AFTER_SERVICES and not text.split()[4:]
    is_a_line = holds(text, mark_pattern()) and (DURATION.search(text) or is_late)
    if (
        context.is_loose
        and not context.asks_for_services
        and (is_a_line or starts(text, _ALSO_SELLING))
    ):
        known = [service.model_dump() for service in context.answers.current_services]
        with suppress(Invalid):
            line = capitalised(compiled(f"^{_ALSO_SELLING}").sub("", text))
            typed = with_typed(known, line, services.as_current, context.answers)
            return Statement("services", typed)
    return None


def removal(text: str, context: Context) -> Statement | None:
    """ "I don't do nail trims any more", "remove insurance"."""
    answers = context.answers
    gone = starts(text, rf"(?:(remove|delete|drop) |{_NOT_SELLING})(.+?)(?: any ?more)?$")
    if gone is None or (gone[1] and context.asked in ("services", "costs")):
        return None
    with suppress(Invalid):
        costs = lists.without(answers.running_costs, gone[2], "")
        return Statement("costs", {"runningCosts": costs})
    places, rest, _ = service_named(gone[2], answers.current_services)
    if len(places) != 1 or not is_only(rest, _BESIDE_THE_NAME):
        return None
    kept = [one for n, one in enumerate(answers.current_services) if n != places[0]]
    return Statement("services", Guess(currentServices=kept))


def is_a_count(clause: str, context: Context) -> bool:
    """ "20 dogs a week" and "22 weddings" are, and "4 Paws" is not."""
    places, rest, _ = service_named(clause, context.answers.current_services)
    if holds(clause, UNSEEN) and DURATION.search(clause):
        return bool(context.answers.current_services) and not context.asks_for_services
    with suppress(Unclear):
        count = read_sales(rest)
        if context.asked == "goal" and not places and count.number > _MOST_FOR_A_COUNT:
            return False  # "4k a month in summer"
        if starts(count.of, "on ") and not places:
            return False  # "200 a month on steel"
        if not (count.of or places):
            is_money = count.number > _MOST_FOR_A_COUNT or context.asked in (
                "costs",
                job_costs.TOPIC,
            )
            return bool(count.period) and not is_money
        is_plural = places and clause.endswith("s") and not context.asks_for_services
        return bool(count.period or is_plural or holds(clause, f"{_USUAL_SALES}$"))
    return False


def counts(clauses: list[str], context: Context) -> Statement:
    answers = context.answers
    with about("usual_week"):
        if context.asked != "services" or answers.services or not clauses[1:]:
            return Statement("usual_week", read_counts(clauses, answers, not answers.services))
        # "22 weddings and 40 family sessions" also says what is sold.
        names = [capitalised(singular(read_sales(clause).of)) or "Job" for clause in clauses]
        listed = answers.but(current_services=tuple(Service(name=name) for name in names))
        return Statement("services", Guess(read_counts(clauses, listed, asks_for_the_most=True)))

"""The question of how many the owner sells, and of the time that a client does not see."""

from collections.abc import Sequence
from decimal import Decimal

from shared.business.answers import DEFAULT_WEEKS, Answers
from shared.business.completeness import NEEDS
from shared.business.service import Service
from shared.business.suggestions import suggestions_for
from shared.chat.messages import FormField
from shared.core.errors import Invalid
from shared.core.text import as_text, quoted, shortened
from shared.interview.clauses import clauses_of, has_a_figure, service_named
from shared.interview.job_time import checked_time
from shared.interview.question import (
    Guess,
    Patch,
    Question,
    Values,
    filled,
    not_understood,
    reading,
)
from shared.interview.remarks import is_a_remark
from shared.interview.typed_services import PartlyRead
from shared.reading.counts import Count, Weekly, read_sales, read_volume
from shared.reading.durations import DURATION
from shared.reading.periods import PERIODS_A_YEAR, Period, names_a_period
from shared.reading.text import any_of, holds, starts
from shared.reading.unclear import Unclear

_MOST_ROWS = 12  # in a plain form; the browser's editor takes them all
UNSEEN = r"\b(?:travel\w*|driving|admin|prep\w*|editing|clean(?:ing)? up|set(?:ting)? ?up)\b"
_PART_OF_A_YEAR = any_of("""seasons?, spring, summer, autumn, winter, christmas, term time,
    (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]* (?:to|till|until)""")
_SELLS_NONE = r"(?:no|none)(?: (?:at the (?:mo|moment|minute)|right now|yet|these days))?\W*$"
# Hours a week: what one person usually works, and more than anyone does.
_USUAL_WORK, _TOO_MUCH_WORK = 45, 80


def question(answers: Answers) -> Question:
    services = answers.current_services
    unseen = suggestions_for(answers).unseen

    def from_form(values: Values) -> Patch:
        def row(n: int) -> Patch:
            count, time = values.get(f"sales{n}", ""), values.get(f"unseen{n}", "")
            if count and not names_a_period(count) and count != "0":
                raise not_understood(f"Is “{count}” in a week, a month or a year? Add which.")
            return filled(
                {"salesPerYear": count, "unseenHours": checked_time(services[n], time, answers)}
            )

        return _patch({n: row(n) for n in range(len(services))}, services)

    fields = (
        field
        for n, service in enumerate(services[:_MOST_ROWS])
        for field in (
            FormField(name=f"sales{n}", label=f"{service.name}: how many", hint="Like 12 a week"),
            FormField(name=f"unseen{n}", label=f"{service.name}: unseen time", hint="Like 30 min"),
        )
        if not (service.covers and field.name.startswith("unseen"))
    )
    return Question(
        topic="usual_week",
        label="how many you sell",
        text="How many of each do you do in a usual week, month or year? And is there time on each "
        f"that your client does not see, such as {unseen}, which you have not counted yet?",
        why=NEEDS["maxSalesPerYear"].why,
        is_open=bool(services) and not NEEDS["maxSalesPerYear"].is_met_by(answers),
        is_revisable=bool(services),
        fields=tuple(fields),
        editor="counts",
        from_text=lambda text: _read_what_can_be(clauses_of(text, services), answers),
        from_form=from_form,
        longest=4000,
        cues=r"sales|counts?|how many",
        skip_label="Not sure, or just starting",
    )


def corrected(earlier: str, correction: str, services: Sequence[Service]) -> str | None:
    """Counts with some put right and the others kept. None unless both texts give counts."""

    def counted(clauses: Sequence[str]) -> list[int | None]:
        """Which service each clause counts."""
        places: list[int | None] = [None] * len(clauses)
        for n, clause in enumerate(clauses):
            named, rest, _ = service_named(clause, services)
            if read_volume(rest) is not None and not named[1:]:
                places[n] = named[0] if named else n if len(clauses) == len(services) else None
        return places

    old, new = clauses_of(earlier, services), clauses_of(correction, services)
    before, mended = counted(old), dict(zip(counted(new), new, strict=True))
    if None in mended or len(mended) < len(new) or set(before) <= {None, *mended} or not new:
        return None
    kept = [mended.pop(place, clause) for place, clause in zip(before, old, strict=True)]
    return ", ".join((*kept, *mended.values()))


def _read_what_can_be(clauses: Sequence[str], answers: Answers) -> Patch:
    """A count that cannot be read is named, and does not take the others with it."""
    try:
        return read_counts(clauses, answers)
    except Invalid:
        groups = _by_service(clauses, answers.current_services)
        doubts = [_doubt_about(group, answers) for group in groups]
        if not any(doubts) or not (groups[1:] or holds(" ".join(clauses), _PART_OF_A_YEAR)):
            raise
    read = [one for group, doubt in zip(groups, doubts, strict=True) if not doubt for one in group]
    detail = "\n\n".join(filter(None, doubts))
    raise PartlyRead(detail, read_counts(read, answers)) if read else not_understood(detail)


def _by_service(clauses: Sequence[str], services: Sequence[Service]) -> list[list[str]]:
    """Words like "dead in summer" stay with the count before them, which they change."""
    groups: dict[int | str, list[str]] = {}
    key: int | str | None = None
    for clause in (one for one in clauses if not is_a_remark(one)):
        places = service_named(clause, services).places
        goes_on = not has_a_figure(clause) or holds(clause, f"{UNSEEN}|{_PART_OF_A_YEAR}")
        if places or key is None or not goes_on:
            key = places[0] if len(places) == 1 else clause
        groups.setdefault(key, []).append(clause)
    return list(groups.values())


def _doubt_about(group: Sequence[str], answers: Answers) -> str:
    """Empty where these clauses give one service's count."""
    said, services = ", ".join(group), answers.current_services
    unused = f"I could not use “{as_text(shortened(said, 120))}”."
    places = service_named(group[0], services).places
    if places and holds(said, _PART_OF_A_YEAR):
        name = as_text(services[places[0]].name)
        return f"{unused} How many is that over the whole year? Write it as “{name} … a year”."
    try:
        read_counts(group, answers)
    except Invalid as doubt:
        if not group[1:] and doubt.detail.startswith(unused):
            return doubt.detail
        if len(places) == 1:
            return f"{unused} Give it as one count, in a week, a month or a year."
    return "" if len(places) == 1 else f"{unused} Which of your services is that?"


def read_counts(clauses: Sequence[str], answers: Answers, asks_for_the_most: bool = False) -> Patch:
    """ "Weekly clean 9 a week", "2 deep cleans a month", "plus 20 min travel each"."""
    services = answers.current_services
    jobs = [n for n, service in enumerate(services) if service.is_booked]
    changes: dict[int, Patch] = {n: {} for n in range(len(services))}
    timed = [c for c in clauses if holds(c, UNSEEN) and DURATION.search(c)]
    wanted = len(clauses) - len(timed)
    # Counts that name nothing go down the list, where there is one for each.
    in_order = next((ns for ns in (list(changes), jobs) if len(ns) == wanted), [])
    is_a_total = asks_for_the_most and wanted == 1 and not answers.has_volumes
    counts: list[tuple[int | None, Count]] = []
    is_guessed = False
    for clause in clauses:
        places, rest, _ = service_named(clause, services)
        if clause in timed and (time := DURATION.search(rest)):
            latest = [n for n, _ in counts[-1:] if n is not None]
            is_for_all = holds(rest, r"\b(?:each|all|every)\b")
            for n in places or (jobs if is_for_all else latest or jobs):
                changes[n]["unseenHours"] = time[0]
            continue
        with reading(clause):
            count = read_sales("0" if places and starts(rest, _SELLS_NONE) else rest)
            if not (count.of or count.period or places):
                raise Unclear("What is that number? Write it like this: 6 jobs a week.")
            if places[1:] and (wanted > 1 or answers.has_volumes):
                raise Unclear(f"Which is it: {quoted([services[n].name for n in places], 4)}?")
        place = places[0] if len(places) == 1 else in_order[len(counts)] if in_order else None
        counts.append((None if is_a_total else place, count))
        # "5 puppy grooms" may not be of "Full groom", nor "9 portraits" of the second in the list.
        is_qualified = count.of and (not count.of.endswith("s") if places else in_order[1:])
        is_guessed |= bool(is_qualified) and not is_a_total
    counts, is_period_guessed = _with_periods(counts, services, asks_for_the_most)
    is_guessed |= is_period_guessed
    placed = [n for n, _ in counts if n is not None]
    if counts and not placed and not answers.has_volumes:
        most = _patch(changes, services) | {"maxSalesPerYear": _in_all(counts, answers)}
        return most if asks_for_the_most and not is_guessed else Guess(most)
    if len(set(placed)) < len(counts):
        example = services[0].name if services else "Weddings"
        raise not_understood(
            f"Which service is each count for? Write it like this: {example} 6 a week, "
            "plus 20 min travel."
        )
    for n, (_, count) in zip(placed, counts, strict=True):
        changes[n] |= {"salesPerYear": count.sales, "salesPeriod": "year"}
    patch = _patch(changes, services)
    return Guess(patch) if is_guessed else patch


def _with_periods(
    counts: list[tuple[int | None, Count]], services: Sequence[Service], is_of_a_year: bool
) -> tuple[list[tuple[int | None, Count]], bool]:
    """Also whether one was guessed: from the next count's, or else from the work that they take."""
    if all(count.period or not count.number for _, count in counts):
        return counts, False
    work = sum(count.number * ((n is not None and services[n].hours) or 1) for n, count in counts)
    period = counts[-1][1].period or ("year" if is_of_a_year else None)
    is_guessed = period != "year"
    if period is None:
        periods: tuple[Period, ...] = ("week", "month")
        a_week = {one: work * PERIODS_A_YEAR[one] / PERIODS_A_YEAR["week"] for one in periods}
        period = next((one for one in periods if a_week[one] <= _USUAL_WORK), "year")
        is_guessed = a_week["month"] <= _TOO_MUCH_WORK
    dated = []
    for n, count in reversed(counts):  # "15 trims and 10 sets a week, 2 repairs a month"
        period = count.period or period if counts[-1][1].period else period
        dated.append((n, count._replace(period=count.period or period)))
    return dated[::-1], is_guessed


def _in_all(counts: Sequence[tuple[int | None, Count]], answers: Answers) -> Decimal:
    sales, weeks = [count.sales for _, count in counts], answers.weeks_per_year or DEFAULT_WEEKS
    if all(isinstance(one, Weekly) for one in sales):
        return Weekly(sum(sales))
    return Decimal(sum(one * weeks if isinstance(one, Weekly) else one for one in sales))


def _patch(changes: dict[int, Patch], services: Sequence[Service]) -> Patch:
    rows = [service.model_dump() | changes[n] for n, service in enumerate(services)]
    return {"currentServices": rows} if any(changes.values()) else {}

"""Questions about what the owner sells."""

import re
from collections.abc import Sequence
from dataclasses import replace

from shared.business.answers import Answers, AnswersPatch
from shared.business.completeness import NEEDS
from shared.business.service import Service
from shared.chat.messages import FormField, Option
from shared.core.documents import parse
from shared.core.errors import Invalid
from shared.core.text import MESSAGE_LIMIT, listed
from shared.interview.clauses import clauses_of, has_a_figure, service_named
from shared.interview.job_time import checked_time, hours_for
from shared.interview.question import (
    Patch,
    Question,
    Values,
    lines_of,
    not_understood,
    shown,
)
from shared.interview.service_reader import EXAMPLE, read_hours
from shared.interview.typed_services import with_typed
from shared.pricing.line import TIERS
from shared.reading.durations import read_duration
from shared.reading.units import PER_IN_WORDS
from shared.reading.working_time import is_no_time

_COLUMNS = {
    "name": "name",
    "hours": "hours for one job",
    "price": "price today",
    "per": "priced",
    "unitsPerSale": "hours billed, people or square feet in a usual job",
    "directCost": "what one job costs you",
    "features": "what is included, one a line",
}
_PER_OPTIONS = tuple(
    Option(value=per, label=words or "per job")
    for per, words in PER_IN_WORDS.items()
    if per != "other"
)
# A longer list is edited through PATCH /v1/interview, where it does not have to fit in a form.
_MOST_ROWS = 12
_TIME_HINT = "Like 45 min or 2 hours, or 0 for a fee"


def offered(answers: Answers) -> Question:
    known = _rows(answers.current_services)

    def from_text(text: str) -> Patch:
        if gone := re.fullmatch(r"(?:remove|delete|drop) (.+?)\.?", text, re.IGNORECASE):
            kept = [row for row in known if gone[1].casefold() not in _names(row)]
            if len(kept) == len(known):
                raise not_understood(f"You have no service called “{gone[1]}”.")
            return {"currentServices": kept}
        return with_typed(known, text, as_current, answers)

    need = NEEDS["currentServices"]
    how = (
        "Type one to add or update it, or “remove” and its name."
        if known
        else f"Add each one, or type them one to a line, like this: {EXAMPLE}."
    )
    return _with_rows(
        answers,
        range(min(max(len(known) + 1, len(TIERS)), _MOST_ROWS)),
        Question(
            topic="services",
            label="your services",
            text=f"{need.question} {how}",
            why=need.why,
            is_open=not any(service.is_booked for service in answers.services),
            is_required=True,
            from_text=from_text,
            from_form=lambda values: _from_rows(known, values, answers),
            takes_any_words=True,
            longest=MESSAGE_LIMIT,
            follow_up="service_hours",
            editor="services",
            cues=r"services?|prices?|packages?",
        ),
    )


def missing_hours(answers: Answers) -> Question:
    rows = _rows(answers.services)
    untimed = [n for n in range(len(rows)) if answers.services[n].lacks_hours][:_MOST_ROWS]
    split = len(answers.current_services)

    def patch(updated: list[Patch]) -> Patch:
        if len(updated) > len(rows):
            raise not_understood("Give each one's name as it is above, and then its hours.")
        return {"currentServices": updated[:split], "desiredServices": updated[split:]}

    def timed(times: Sequence[str]) -> Patch:
        typed = zip(untimed, times, strict=True)
        found = {n: hours_for(answers.services[n], time, answers) for n, time in typed}
        return patch([row | found.get(n, {}) for n, row in enumerate(rows)])

    def from_text(text: str) -> Patch:
        in_order = [_time_in(part) for part in re.split(r"[;\n]|, | and (?!a half)", text)]
        if len(in_order) == len(untimed) and all(in_order):
            return timed(in_order)
        by_name = _times_by_name(text, answers.services)
        if any(by_name) and not any(time for n, time in enumerate(by_name) if n not in untimed):
            return timed([by_name[n] for n in untimed])
        for_each = re.sub(r"\b(?:for )?(?:each|all|both)(?: of them)?\b", "", text)
        is_for_all = len(untimed) == 1 or for_each != text
        if is_for_all and (time := _time_in(for_each.replace(",", " "))):
            return timed([time] * len(untimed))
        if not (has_a_figure(text) or service_named(text, answers.services).places):
            raise not_understood(f"How long is that? {_TIME_HINT}.")
        return with_typed(rows, text, patch, answers)

    def from_form(values: Values) -> Patch:
        return timed([values.get(f"hours{n}", "") for n in untimed])

    names = listed([_to_be_timed(answers.services[n]) for n in untimed] or ["it"])
    return Question(
        topic="service_hours",
        label="hours for each service",
        text=f"How many hours does one job take, travel and admin included, for {names}?",
        why=NEEDS["currentServices"].why,
        is_open=bool(untimed),
        is_required=not answers.timed_services,
        is_revisable=bool(untimed),
        reads_none=len(untimed) == 1 and bool(answers.timed_services),
        fields=tuple(
            FormField(name=f"hours{n}", label=answers.services[n].name, hint=_TIME_HINT)
            for n in untimed
        ),
        from_text=from_text,
        from_form=from_form,
    )


def _times_by_name(text: str, services: Sequence[Service]) -> list[str]:
    """For each service. All are empty unless every clause names one and gives its time."""
    times, last = [""] * len(services), None
    for clause in clauses_of(text, services):
        places, rest, _ = service_named(clause, services)
        if last is not None and is_no_time(times[last]) and is_no_time(clause):
            continue  # "call-out none, it's just a fee"
        time = _time_in(re.sub(r"(?i)^(?:(?:the|an?|for|is|are|[-:=]) )+", "", rest))
        if len(places) != 1 or not time or times[places[0]]:
            return [""] * len(services)
        last = places[0]
        times[last] = time
    return times


def _time_in(text: str) -> str:
    """Empty unless it gives a time and no more. A bare number stays bare, to be checked."""
    said = text.strip()
    if is_no_time(said):
        return said
    hours = str((read_hours(said) or {}).get("hours", ""))
    return f"{hours} hours" if hours.isdigit() and hours != said else hours


def more_tiers(answers: Answers) -> Question:
    known = _rows(answers.current_services)
    lacking = len(TIERS) - len(answers.timed_services)
    is_open = 0 < lacking < len(TIERS) and not answers.is_a_menu
    return _with_rows(
        answers,
        range(len(known), len(known) + lacking),
        Question(
            topic="more_services",
            label="a smaller or fuller version",
            text="Clients choose most easily among three. Is there a smaller or a fuller version "
            "that you would be glad to sell? Give its name and its hours.",
            why="Shingle offers only services that you name. Versions of one thing can be tiers.",
            is_open=is_open,
            is_revisable=is_open,
            from_text=lambda text: with_typed(known, text, as_current, answers),
            from_form=lambda values: _from_rows(known, values, answers),
            takes_any_words=True,
            longest=2000,
            editor="services",
            skip_label="No, keep it as it is",
        ),
    )


def audiences(answers: Answers) -> Question:
    services = answers.current_services[:_MOST_ROWS]
    names = [segment.name for segment in answers.customer_segments]
    is_useful = len(names) > 1 and len(services) > 1

    def from_form(values: Values) -> Patch:
        rows = _rows(answers.current_services)
        for n in range(len(services)):
            if (chosen := values.get(f"for{n}")) is not None:
                rows[n]["segments"] = [chosen] if chosen in names else []
        return {"currentServices": rows}

    def from_text(text: str) -> Patch:
        chosen = {
            f"for{n}": name
            for line in lines_of(text.casefold().replace(", ", "\n"))
            for n, service in enumerate(services)
            for name in names
            if service.name.casefold() in line and name.casefold() in line
        }
        # Only now, because a service's name may begin this way too: "All-day shoot".
        if not chosen and re.match(r"all|both|every", text, re.IGNORECASE):
            chosen = {f"for{n}": "" for n in range(len(services))}
        if not chosen:
            raise not_understood(f"Write it like this: {services[0].name} for {names[0]}.")
        return from_form(chosen)

    options = (Option(value="", label="All of them"), *(Option(value=n, label=n) for n in names))
    return Question(
        topic="audiences",
        label="who each service is for",
        text="Is each service for all of your customer groups, or for one?",
        why="Your marketing for each group is about the services that suit it.",
        is_open=is_useful and not any(service.segments for service in services),
        is_revisable=is_useful,
        fields=tuple(
            FormField(
                name=f"for{n}",
                label=service.name,
                kind="select",
                options=options,
                value=shown(service.segments[:1]),
            )
            for n, service in enumerate(services)
        ),
        from_text=from_text,
        from_form=from_form,
        skip_label="All are for everyone",
    )


def with_details(row: Patch, details: str) -> Patch | None:
    """The service with "£50" or "4 hours, £45 per dog". None unless that is all that they say."""
    if hours := read_duration(details):
        return row | {"hours": hours}
    # Under a plain name, so that nothing in its own is read as a figure or a size.
    plain = {"name": "Service", "optionOf": None}
    try:
        typed = with_typed([row | plain], f"Service, {details}", as_current, Answers())
    except Invalid:
        return None
    read = typed["currentServices"]
    assert isinstance(read, list)
    return None if read[1:] or "terms" in typed else read[0] | {name: row[name] for name in plain}


def _rows(services: Sequence[Service]) -> list[Patch]:
    return [service.model_dump() for service in services]


def _names(row: Patch) -> set[str]:
    return {str(name).casefold() for name in (row["name"], row["optionOf"]) if name}


def as_current(rows: list[Patch]) -> Patch:
    return {"currentServices": rows}


def _to_be_timed(service: Service) -> str:
    """A sale is one unit until the owner says how many, so its hours must be those of one."""
    is_one = service.unit_name and not service.units_per_sale
    return f"“{service.name}”" + (f" (one {service.unit_name})" if is_one else "")


def _with_rows(answers: Answers, rows: range, question: Question) -> Question:
    known = _rows(answers.current_services)
    fields = tuple(
        FormField(
            name=f"{column}{n}",
            label=f"Service {n + 1}: {label}",
            kind="select" if column == "per" else "text",
            options=_PER_OPTIONS if column == "per" else (),
            is_multiline=column == "features",
            value=shown(known[n][column]) if n < len(known) else "",
        )
        for n in rows
        for column, label in _COLUMNS.items()
    )
    return replace(question, fields=fields)


def _from_rows(known: Sequence[Patch], values: Values, answers: Answers) -> Patch:
    """Each row updates the service in its place. Emptying a row's name removes the service."""
    services = []
    for n in range(max(len(known), _MOST_ROWS) + len(TIERS)):
        row = dict(known[n]) if n < len(known) else {}
        sent = {column: values[f"{column}{n}"] for column in _COLUMNS if f"{column}{n}" in values}
        for column, value in sent.items():
            row[column] = lines_of(value) if column == "features" else value
        row = {column: value for column, value in row.items() if value != ""}
        if "name" in row:
            services.append(row)
        elif n >= len(known) and (row.get("hours") or row.get("price")):
            raise not_understood(f"Service {n + 1} needs a name.")
    patch: Patch = {"currentServices": services} if services or known else {}
    held = {(row["id"], row["hours"]) for row in known}
    for row, service in zip(
        services, parse(AnswersPatch, patch).current_services or (), strict=True
    ):
        if (row.get("id"), row.get("hours")) not in held:
            checked_time(service, str(row.get("hours") or ""), answers)
    return patch

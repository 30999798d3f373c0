"""What is said and offered at each phase of an import."""

from collections.abc import Iterable, Sequence
from decimal import Decimal

from shared.business.answers import Answers
from shared.chat.chips import chips, choice
from shared.chat.forms import among, asking, lines, one_of, prose, text
from shared.chat.messages import Chip, Citation, FormField, Reply
from shared.chat.wording import Wording
from shared.core.money import figure, show
from shared.core.text import as_text, counted, duration, shortened
from shared.imports.batch import Action, Added, Logged, Standing
from shared.imports.comparison import MarketCheck
from shared.imports.draft import Draft, Entry
from shared.imports.sales.summary import SalesSummary
from shared.reading.lists.items import Option, Question
from shared.reading.units import PER_IN_WORDS

_LISTED = 12
_ROWS_A_MESSAGE = 50
_ASKED_AT_ONCE = 8
PASTED_SALES = "I pasted some sales. The text is not kept, because it may name clients."
_TIME_HINT = "Like 45 min or 2 hours, or 0 for a fee."
_CORRECT = choice("pick", "Correct a row")
BY_HAND = choice("by_hand", "Type a service by hand")
STILL_READING = Reply(
    content="I am reading it. Rows appear as I go.", chips=(choice("next", "Show me"),)
)
SERVICE = (
    text("name", "Name"),
    text("price", "Price"),
    one_of("per", "Charged per", among(*PER_IN_WORDS)),
    text("hours", "Hours for one sale", "Travel and admin included."),
    text("directCost", "Cost of one sale"),
)
_MARKET = (text("businessType", "What you do"), text("location", "Town or area"))


def very_short(said: str, message_id: str, wording: Wording) -> Reply:
    told = f"“{as_text(said)}” is very short. Is that your whole price list?"
    yes = choice("read_short", "Yes, read it", message_id)
    return Reply(content=told, chips=(yes, *chips(wording, "never_mind")))


def rows_read(draft: Draft, wording: Wording, start: int = 0) -> Reply:
    """A long list comes in parts, and only its last part can be called right."""
    batch, entries, end = draft.batch, draft.entries, start + _ROWS_A_MESSAGE
    read = f"I read {counted(len(entries), 'row')} from {as_text(batch.title)}:"
    told = [
        f"From row {start + 1}:" if start else read,
        *_bullets(map(_with_its_words, entries[start:end])),
    ]
    if rest := len(entries[end:]):
        more = choice(
            "more_rows", f"Show the next {min(rest, _ROWS_A_MESSAGE)}", str(end), "primary"
        )
        return Reply(
            content="\n".join(told), chips=(more, _CORRECT, *chips(wording, "start_afresh"))
        )
    notes = [as_text(batch.error)] if batch.error else []
    if draft.terms:
        listed = (f"- {as_text(term)}" for term in draft.terms)
        notes.append("\n".join(["These join your terms, which clients read:", *listed]))
    if described := sum(bool(entry.description) for entry in entries):
        notes.append(
            f"Clients will read the description on {counted(described, 'row')}. "
            "To change or remove one, correct its row."
        )
    if draft.left_out:
        notes.append(f"Not read as services: {_left_out(draft, 5)}.")
    if draft.doubtful:
        notes.append(f"I will ask about {counted(len(draft.doubtful), 'row')} next.")
    ways = [choice("all_right", "These are right", variant="primary"), _CORRECT]
    if draft.terms:
        ways.append(choice("terms", "Change the terms"))
    if len(draft.sheets) > 1:
        ways.append(choice("sheets", "Choose other sheets", variant="quiet"))
    return Reply(
        content="\n\n".join(["\n".join(told), *notes]),
        chips=(*ways, *chips(wording, "start_afresh")),
    )


def sales_read(draft: Draft, summary: SalesSummary, wording: Wording) -> Reply:
    told = [
        as_text(f"I read {draft.batch.title} as {summary.source}. {' '.join(summary.in_words)}"),
        "\n".join(_bullets(_in_a_line(e) for e in draft.entries if e.id not in draft.dropped_ids)),
        as_text(" ".join(summary.notes)),
        f"Left out: {_left_out(draft, 20)}." if draft.left_out else "",
    ]
    ways = [choice("all_right", "These are right", variant="primary")]
    years = {
        "scale": summary.can_be_scaled and "Scale it up to a year",
        "whole": "This is all I sell in a year",
        "leave": "Do not count it as a year",
    }
    chosen = draft.batch.decisions.part_year or "leave"
    if summary.is_part_year:
        ways += (choice(f"{n}_year", label) for n, label in years.items() if label and n != chosen)
    ways += (_CORRECT, *chips(wording, "start_afresh"))
    return Reply(content="\n\n".join(filter(None, told)), chips=tuple(ways))


def _left_out(draft: Draft, most: int) -> str:
    shown = [as_text(f"{one.where} ({one.why})") for one in draft.left_out]
    return ", ".join(shown[:most]) + (f", and {len(shown) - most} more" if shown[most:] else "")


def about_the_file(question: Question, wording: Wording) -> Reply:
    ways = [choice("option", o.label, str(number)) for number, o in enumerate(question.options)]
    if question.about == "sheet" and question.options[3:]:
        ways.append(choice("sheets", "Choose several"))
    return Reply(content=as_text(question.text), chips=(*ways, *chips(wording, "start_afresh")))


def sheet_fields(draft: Draft) -> list[FormField]:
    """By number, because a sheet's name may hold the semicolon that parts a form's values."""
    sheets = enumerate(draft.sheets.items())
    names = {str(n): f"{name} ({counted(rows, 'row')})" for n, (name, rows) in sheets}
    return [one_of("sheets", "Sheets to use", names, "checkbox")]


def term_fields(draft: Draft) -> list[FormField]:
    field = lines("terms", "Terms from this list", "Delete any that clients should not read.")
    return [field.but(value="\n".join(draft.terms))]


def options_of(entry: Entry) -> dict[str, Option]:
    """The ways to read its price, by the subject of each one's chip."""
    options = entry.question.options if entry.question else ()
    return {f"{entry.id} {number}": option for number, option in enumerate(options)}


def about_a_doubt(draft: Draft, has_claude: bool) -> Reply:
    entry, *others = draft.doubtful
    question = entry.question
    asked = question.text if question else f"I am not sure that I read {entry.source.where} right."
    ways = [choice("reading", f"{o.label}: {o.shown()}", k) for k, o in options_of(entry).items()]
    ways.append(choice("detail", "Add detail", entry.id))
    if question is None or question.about == "detail":
        ways.append(choice("use", "Use it anyway", entry.id))
    if has_claude:
        ways.append(choice("reread", "Read again with the stronger model", entry.id))
    ways += _leaving(entry)
    if others:
        label = f"Skip all {len(others) + 1} in doubt"
        ways.append(choice("skip_doubtful", label, variant="quiet"))
    told = (
        f"**{as_text(_with_its_words(entry))}**",
        f"> {as_text(entry.source.text)}",
        as_text(asked),
    )
    return Reply(content="\n\n".join(told), chips=tuple(ways))


def about_a_match(draft: Draft, wording: Wording) -> Reply:
    if not (draft.duplicates or draft.overflow):
        lead = f"{as_text(draft.terms_overflow or '')} Drop some."
        return asking(lead, "terms", term_fields(draft), chips(wording, "start_afresh"))
    if not draft.duplicates:
        new = draft.to("add")
        field = one_of("only", "Add now", {e.id: _in_a_line(e) for e in new}, "checkbox")
        lead = f"{as_text(draft.overflow or '')} Choose which to add. The rest are kept for later."
        return asking(lead, "only", [field], chips(wording, "start_afresh"))
    entry, *others = draft.duplicates
    held = entry.matches[0]
    price = "no price"
    if held.price is not None:
        price = f"{show(held.price, draft.currency)} {held.unit_in_words(held.per)}".strip()
    groups = f", for {len(entry.matches)} customer groups" if entry.matches[1:] else ""
    told = f"{_in_a_line(entry)} looks like “{held.name}”, which you have at {price}{groups}."
    if draft.sales:
        told += " Update it to count these as its sales."
    ways = [choice("update", "Update it", entry.id), choice("add", "Add as new", entry.id)]
    ways += _leaving(entry)
    if others:
        ways.append(choice("update_all", f"Update all {len(others) + 1}", variant="quiet"))
    return Reply(content=as_text(told), chips=tuple(ways))


def detail_fields(draft: Draft) -> list[FormField]:
    lacking = [entry for entry in draft.entries if entry.needs]
    fields: list[FormField] = []
    if not draft.business.live and draft.business.profile.answers.income_goal is None:
        fields.append(text("incomeGoal", "Your income goal", "Like £3,000 a month take-home."))
    if any("segmentId" in entry.needs for entry in lacking):
        segments = draft.business.segments
        fields.append(one_of("segmentId", "Customer group for the new ones", segments))
    untimed = [entry for entry in lacking if "hours" in entry.needs]
    fields += (
        text(f"rows.{e.id}.hours", f"Hours for {e.name}", _TIME_HINT)
        for e in untimed[:_ASKED_AT_ONCE]
    )
    if untimed[_ASKED_AT_ONCE:]:
        hint = "Left empty, I ask for them next."
        fields.append(text("hours", "Hours for each of the rest", hint))
    unsized = [entry for entry in lacking if "unitsPerSale" in entry.needs]
    fields += (
        text(f"rows.{e.id}.unitsPerSale", f"Typical square feet for {e.name}")
        for e in unsized[:_ASKED_AT_ONCE]
    )
    return fields


def about_details(draft: Draft) -> Reply:
    lead = "To see which prices reach your goal, I need a little more. Count travel in the hours."
    is_required = draft.business.live or any("unitsPerSale" in e.needs for e in draft.entries)
    ways = [] if is_required else [choice("last", "Leave these for now", variant="quiet")]
    return asking(lead, "details", detail_fields(draft), ways)


def last_step(draft: Draft, market: MarketCheck | None) -> Reply:
    counts: dict[Action, str] = {
        "add": "to add",
        "update": "to update",
        "skip": "skipped or already there",
        "later": "kept for later",
        "log": "to log as other work",
    }
    tally = ", ".join(
        f"{count} {words}" for action, words in counts.items() if (count := len(draft.to(action)))
    )
    if terms := draft.terms_to_add:
        tally += f", and {counted(len(terms), 'new term')}"
    where = (
        "They go on your storefront at once."
        if draft.business.live
        else "They become your interview's services."
    )
    if draft.sales:
        where = (
            "They fill your answers, and each sale that is not yet in your log goes into it. "
            "Nothing is published."
        )
    add = choice("finish", "Just add" if market is None else "Add them", variant="primary")
    if market is None:
        return Reply(
            content=f"Ready: {tally}. {where}",
            chips=(choice("market", "Check against the market now"), add),
        )
    if market.status in ("queued", "running"):
        return Reply(content="I am checking the market.", chips=(choice("last", "Show me"), add))
    nothing = "I have no market price for these, so I will not guess."
    found = _first(_bullets(one.in_words for one in market.rows)) or [nothing]
    return Reply(
        content="\n".join([*found, "", f"Ready: {tally}. {where}"]),
        chips=(add, choice("market", "Search afresh", "afresh", "quiet")),
        citations=Citation.of([claim for one in market.rows for claim in one.claims]),
    )


def what_was_added(result: Added) -> Reply:
    told = f"Added {len(result.added)}, updated {len(result.updated)} and skipped {result.skipped}."
    if logged := result.logged:
        told = _what_was_logged(logged)
        told += f" Services: {len(result.added)} added, and {len(result.updated)} updated."
        told += " Those changes wait for your next build." * logged.waits_for_a_build
    if result.terms:
        told += f" Your terms gained {counted(len(result.terms), 'sentence')}."
    if result.went_to == "catalog" and (result.added or result.updated or result.terms):
        told += " You can undo it all in one step, from History."

    def gap(one: Standing) -> str:
        needed = one.suggested_price or one.floor_price
        price, floor = (show(amount, result.currency) for amount in (one.price, needed))
        return f"{one.name}: {price}, where {floor} reaches your goal"

    short = (gap(one) for one in result.prices if one.falls_short)
    verdict, *notes = result.in_words
    paragraphs = [told, "\n".join([f"**{verdict}**", *_first(_bullets(short))]), " ".join(notes)]
    ways = [BY_HAND]
    if result.later_id:
        ways.insert(0, choice("take", "Go on with those kept for later", result.later_id))
    return Reply(content="\n\n".join(filter(None, paragraphs)), chips=tuple(ways))


def _what_was_logged(logged: Logged) -> str:
    refunds = f" and {counted(logged.refunds, 'refund')}" if logged.refunds else ""
    known = f" Your log already had {logged.already_logged:,}." if logged.already_logged else ""
    return f"Logged {counted(f'{logged.sales:,}', 'sale')}{refunds}.{known}"


def row_fields(entry: Entry) -> list[FormField]:
    shown = {
        "name": entry.name,
        "price": entry.price,
        "per": entry.per,
        "hours": entry.hours or None,
        "directCost": entry.direct_cost,
        "description": entry.description,
    }
    if entry.question and entry.question.about == "currency":
        shown |= {"price": None, "directCost": None}
    fields = (*SERVICE, prose("description", "What clients read about it"))
    return [
        one.but(value="" if shown[one.name] is None else str(shown[one.name])) for one in fields
    ]


def market_fields(answers: Answers) -> list[FormField]:
    """What a search needs, and the interview has yet to learn."""
    known = {"businessType": answers.business_type, "location": answers.location}
    return [one for one in _MARKET if not known[one.name]]


def not_used(said: str, asked: Reply) -> Reply:
    """The open question again, with the way to change a row."""
    lead = f"I could not use “{shortened(said, 60)}” here. To change a row, press “Correct a row”."
    ways = asked.chips if _CORRECT in asked.chips else (*asked.chips, _CORRECT)
    return asked.but(chips=ways).after(as_text(lead))


def noted(entry: Entry) -> str:
    return as_text(f"Noted. {_in_a_line(entry)}.")


def _in_a_line(entry: Entry) -> str:
    price, covers = entry.shown(), entry.covers
    if entry.unit_name and entry.price is not None:
        price = f"{entry.but(per='job').shown()} {entry.unit_in_words(entry.per)}"
    if entry.is_on_request:
        private = f" ({price} is private, and used only for your year)"
        price = "price on request" + ("" if entry.price is None else private)
    facts = (
        price,
        entry.minimum_units and f"minimum {_units_in_words(entry, entry.minimum_units)}",
        entry.is_add_on and "an extra",
        covers and f"a pass for {figure(covers.units)} × {covers.package}",
        entry.hours and duration(entry.hours),
        entry.count and f"{entry.count:,} sold",
        entry.category and f"under “{entry.category}”",
    )
    return f"{entry.name or 'No name'}: {', '.join(fact for fact in facts if fact)}"


def _units_in_words(entry: Entry, units: Decimal) -> str:
    return duration(units) if entry.per == "hour" else figure(units)


def _with_its_words(entry: Entry) -> str:
    words = f". Clients read “{entry.description}”" if entry.description else ""
    return _in_a_line(entry) + words


def _bullets(lines: Iterable[str]) -> list[str]:
    return [f"- {as_text(line)}" for line in lines]


def _first(shown: list[str]) -> list[str]:
    return [*shown[:_LISTED], f"- and {len(shown) - _LISTED} more"] if shown[_LISTED:] else shown


def _leaving(entry: Entry) -> Sequence[Chip]:
    skip = choice("skip", "Skip it", entry.id, "quiet")
    return skip, choice("later", "Keep for later", entry.id, "quiet")

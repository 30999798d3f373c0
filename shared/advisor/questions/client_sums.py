"""Answers about clients and the market: who is missing, what to say, and what others charge."""

from collections import Counter
from decimal import Decimal
from fractions import Fraction

from shared.advisor import drafts
from shared.advisor.drafts import NewPost
from shared.advisor.heading import Heading
from shared.advisor.lapsed import who_has_not_come_back
from shared.advisor.price_letter import LetterRequest, waiting_prices
from shared.advisor.questions.question import Answer, Business
from shared.advisor.questions.season_sums import reserve_in_words
from shared.advisor.questions.sums import Which, tried, working_of
from shared.advisor.quiet_spell import about_a_quiet_spell
from shared.advisor.reserve import quiet_spell, share_in
from shared.advisor.seasons import MONTHS
from shared.catalog.answering import load_profile
from shared.catalog.catalog import Package
from shared.chat.messages import Citation
from shared.core import money
from shared.core.errors import Conflict, Invalid
from shared.core.model import Model
from shared.core.money import figure, percentage
from shared.core.text import capitalised, counted, listed, quoted
from shared.diary.agenda import Agenda
from shared.pricing.making_up import left_in, revenue_of
from shared.pricing.what_if import rise_to_goal
from shared.reading.fields import Money, Percent
from shared.reading.months import LengthInDays, NamedMonths, months_in_words
from shared.research.claims import claims_about
from shared.research.market.overview import RESEARCH_FAILED, market_of
from shared.research.market.placement import Position, placements_in
from shared.research.subject import subject_of
from shared.research.web.failures import has_failed_on_prices

_MOST_LISTED = 8
_HALF = Fraction(1, 2)
_KEPT = "It is kept with your drafts, on the Marketing page. Shingle sends nothing."
_SIDES: dict[Position, str] = {
    "below": "below the market",
    "at": "within the market",
    "above": "above the market",
}


class TheirPrice(Which):
    price: Money | None = None


class QuietMonths(Model):
    months: NamedMonths = ()
    lost: Percent | None = None  # of those months' work


class TimeAway(Model):
    away: LengthInDays | None = None


def market(business: Business, given: TheirPrice) -> Answer:
    workspace, live = business.workspace, business.live
    subject = subject_of(load_profile(workspace.store).answers)
    has_failed = has_failed_on_prices(workspace.store, subject)
    known = market_of(claims_about(workspace.store, subject), subject, workspace.now(), has_failed)
    named = business.packages(given.which)
    ours = [one for one in known.benchmarks if one.currency == live.currency]
    chosen = live.catalog.with_packages(named) if named else live.catalog
    placed = sorted(placements_in(chosen, ours), key=lambda one: not one.is_like_for_like)
    package = named[0] if named else business.best_seller
    how = [
        f"“{one.name}” at {business.exactly(one.price)}: {one.detail}"
        for one in placed[:_MOST_LISTED]
    ]
    sides = Counter(one.position for one in placed)
    counts = [f"{n} {_are(n)} {said}" for side, said in _SIDES.items() if (n := sides[side])]
    if placed:
        told, how = (
            f"Of your prices that can be compared, {listed(counts)}.",
            [*how, *known.caveats],
        )
    else:
        none = f"Shingle knows no prices in your market{' for that' * bool(ours)} yet."
        told = RESEARCH_FAILED if has_failed else none
        how = [_beside_its_floor(business, package)]
    if given.price:
        told, how = _beside_theirs(business, package, Fraction(given.price)), [told, *how]
    cited = {id_ for one in placed[:_MOST_LISTED] for id_ in one.benchmark.claim_ids}
    citations = Citation.of([claim for claim in known.claims if claim.id in cited])
    if any(one.position == "below" and one.is_like_for_like for one in placed):
        step = "Try a rise on those that are below."
        return Answer(told, tuple(how), step, then="raise", citations=citations)
    step = "On the Market page, paste the price lists of two or three others near you."
    return Answer(told, tuple(how), step, citations=citations)


def _beside_its_floor(business: Business, package: Package) -> str:
    currency = business.live.currency
    floor = business.floor_of(package)
    return (
        f"You charge {package.price_in_words(currency)} for {business.name_of(package)}. Whatever "
        f"others ask, your goal needs {business.exactly(floor)} from it."
    )


def _beside_theirs(business: Business, package: Package, theirs: Fraction) -> str:
    gap = Fraction(package.price) - theirs
    side = (
        f"{business.exactly(abs(gap))} {'over' if gap > 0 else 'under'}" if gap else "the same as"
    )
    own = package.price_in_words(business.live.currency)
    return f"{business.name_of(package)}, at {own}, is {side} their {business.exactly(theirs)}."


def quiet(business: Business, given: QuietMonths) -> Answer:
    year, agenda, months = business.year, Agenda.load(business.workspace), given.months
    left, monthly = left_in(year), year.terms.fixed_costs / 12
    sales = counted(figure(year.total_sales / 12, 1), "sale")
    how = [
        f"An average month in your plan has {sales}, which bring "
        f"{business.whole(revenue_of(year) / 12)} and leave {business.whole(left / 12)}."
    ]
    if left <= 0:
        told = "At these prices a sale leaves nothing after its costs, so more work would not help."
        return Answer(told, tuple(how), "Look at your prices first.", then="raise")
    if len(months) == len(MONTHS):
        raise Invalid("invalid_input", "months: must leave some months that are not quiet.")
    if given.lost is not None and not 0 < given.lost <= 100:
        raise Invalid("invalid_input", "lost: must be more than 0 and at most 100, like 50.")
    heading = Heading.load(business.workspace, business.live, agenda)
    advice, spell = about_a_quiet_spell(agenda, heading), quiet_spell(heading.seasons)
    diary = " ".join(("In your diary:", advice.finding, *advice.working))
    is_known = spell and set(months) <= set(spell.months) and not (months and given.lost)
    if is_known and (reserve := reserve_in_words(business, heading.seasons)):
        return Answer(reserve[0], (*reserve[1:], diary), advice.next_step, then="post")
    share = share_in(heading.seasons, months) if months else Fraction(1, len(MONTHS))
    part, count = Fraction(given.lost) / 100 if given.lost else _HALF, len(months) or 1
    when = months_in_words(months) if months else "A month"
    told = f"{when} {_at(part)} leaves {business.whole(left * share * part)} less, before tax."
    if months:
        other = _HALF if part == 1 else Fraction(1)
        how.append(
            f"Your plan has {percentage(share, 0)} of the year's work then. "
            f"{capitalised(_at(other))}, you would be left {business.whole(left * share * other)} "
            "less."
        )
    _, found = tried(business, volumes=[{"percent": money.half_up(-100 * share * part, 4)}])
    how.insert(0, working_of(business, found)[0])
    # A month that was already a quiet one falls further short of the owner's usual pay.
    short = left * max(share * part, Fraction(count, len(MONTHS)) - share * (1 - part))
    others = len(MONTHS) - count
    if monthly:
        covering = money.up(monthly / (left / year.total_sales), 0)
        how.append(
            f"Running costs go on at {business.whole(monthly)} a month, which takes "
            f"{counted(figure(covering), 'sale')}."
        )
    how.append(
        f"To carry it, put by {business.whole(short / others)} a month for the other "
        f"{counted(others, 'month')}. Mark your quiet months on Progress, and your targets follow."
    )
    return Answer(told, (*how, diary), advice.next_step, then="post")


def _at(lost: Fraction) -> str:
    left = "half" if lost == _HALF else f"{percentage(1 - lost, 0)} of"
    return "with no work" if lost == 1 else f"at {left} your usual work"


def lapsed(business: Business, given: TimeAway) -> Answer:
    return Answer(*who_has_not_come_back(business.workspace, given.away))


def _are(count: int) -> str:
    return "is" if count == 1 else "are"


class PlannedRise(LetterRequest):
    which: str = ""
    price: Money | None = None


def _planned(business: Business, given: PlannedRise) -> dict[str, Decimal]:
    """The price that the owner names, or else those that wait. Only ones that are not live."""
    if given.price is None:
        return waiting_prices(business.workspace, business.live)
    named = business.packages(given.which)
    if len(named) != 1:
        raise Invalid("invalid_input", "which: choose the one service that gets this price.")
    if given.price < named[0].price:
        now = business.exactly(named[0].price)
        raise Invalid("invalid_input", f"price: is under the {now} that you charge now.")
    return {package.id: given.price for package in named if package.price != given.price}


def letter(business: Business, given: PlannedRise) -> Answer:
    planned = _planned(business, given)
    try:
        draft = drafts.draft_letter(business.workspace, given, planned)
    except Conflict as refusal:
        if refusal.code != "no_rise":
            raise
        rise = rise_to_goal(business.year)
        how = (
            "The letter gives each old and new price, with 30 days' notice.",
            f"Your goal needs a rise of {figure(rise, 1)}%."
            if rise
            else "Today's prices already reach your goal.",
        )
        told = "No price is above what your clients pay now, so there is no rise to tell of yet."
        return Answer(
            told, how, "Try a rise, and ask again. It can stay unconfirmed.", then="raise"
        )
    if planned:
        names = quoted([business.live.catalog.package(id_).name for id_ in planned], _MOST_LISTED)
        source = "is still waiting for your yes" if given.price is None else "is the one you gave"
        told = f"{draft.title}. The rise on {names} {source}, and is not on your storefront."
        step = "Send it now, and put the price up on the day. Shingle does not do that by itself."
        return Answer(told, (_KEPT,), step, draft=draft)
    how = ("Each old price is from your price history, and each new one is live.", _KEPT)
    return Answer(draft.title, how, "Copy it, and send it to your regulars.", draft=draft)


def post(business: Business, given: NewPost) -> Answer:
    draft = drafts.draft_post(business.workspace, given)
    how = ("It is put together from your storefront's own words and prices.", _KEPT)
    return Answer(draft.title, how, "Copy it, and post it with a photo of your work.", draft=draft)

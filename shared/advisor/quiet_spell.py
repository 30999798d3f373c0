"""What to do about a quiet spell: how quiet it is, and the nearest work to be had."""

from collections.abc import Iterator
from datetime import timedelta

from shared.advisor.advice import Advice
from shared.advisor.heading import Heading
from shared.advisor.periods import ONE_DAY, Span
from shared.advisor.sales_book import revenue_of
from shared.advisor.turn_of_season import turn_ahead
from shared.advisor.week_ahead import WeekAhead, week_ahead
from shared.core.money import show, show_whole
from shared.core.text import counted, listed
from shared.diary.agenda import Agenda

_NAMED = 3
_LATELY = timedelta(weeks=4)


def about_a_quiet_spell(agenda: Agenda, heading: Heading) -> Advice:
    week = week_ahead(agenda, heading.live)
    working = (*([week.gaps_in_words()] if week.gaps else ()), *_lately(heading))
    return Advice(f"{week.booked_in_words()}.", working, next(_steps(agenda, week)))


def _lately(heading: Heading) -> Iterator[str]:
    """Whether it is quieter than the season accounts for."""
    live, plan, book, seasons = heading.live, heading.plan, heading.book, heading.seasons
    today = heading.today
    span = Span(today - _LATELY, today - ONE_DAY)
    # A log that began within those weeks cannot speak for them.
    if plan and book.sales and book.sales[0].day <= span.first:
        sold = show(revenue_of(book.within(span)), live.currency)
        needed = show_whole(plan.required_revenue * seasons.share_of(span), live.currency)
        yield f"In the last four weeks you logged {sold}, and your goal needed {needed}."
    if (turn := turn_ahead(seasons, today)) and turn.phase == "quiet":
        yield f"{turn.month} is usually quiet for you, and your targets allow for that."


def _steps(agenda: Agenda, week: WeekAhead) -> Iterator[str]:
    """The likeliest to bring work first. The last always applies."""
    if agenda.requests:
        yield f"Answer the {counted(len(agenda.requests), 'request')} waiting under Bookings."
    if overdue := [one.mention for one in agenda.absences[:_NAMED]]:
        yield f"Offer a time to {listed(overdue)}, who would usually have been back by now."
    if week.gaps:
        yield f"Tell past clients that you have room on {week.gaps[0].day:%A}, with your link."
    yield "Send your storefront's link to past clients, and post it. I can draft the post."

"""The inputs that questions take: each one's field, and how it is filled from what was said."""

from calendar import day_name
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import get_args

from shared.advisor.platforms import PLATFORMS
from shared.advisor.questions import cost_readers, extents, plan_figures
from shared.advisor.questions import readers as read
from shared.advisor.questions.question import Business, Need
from shared.catalog.playbook import PostKind
from shared.chat.forms import Choices, among
from shared.diary.availability import WEEKDAYS
from shared.pricing.line import TIERS


def _fixed(choices: Choices) -> Callable[[Business], Choices]:
    return lambda _business: choices


def _packages(business: Business, none: str | None = None) -> Choices:
    catalog, currency = business.live.catalog, business.live.currency
    each = {p.id: f"{catalog.full_name(p)}, {p.price_in_words(currency)}" for p in catalog.packages}
    return each if none is None else {"": none, **each}


def _prices(business: Business) -> Choices:
    sold = {package.tier for package in business.live.catalog.packages}
    tiers: dict[str, str] = {tier: f"The {tier} tier" for tier in TIERS if tier in sold}
    return {"": "All of them", **tiers, **_packages(business)}


def _sold(business: Business) -> Choices:
    return {**_packages(business), "": "Something else"}


def _groups(business: Business, none: str) -> Choices:
    return {"": none, **{segment.id: segment.name for segment in business.live.catalog.segments}}


def some_services(label: str, none: str) -> Need:
    return Need("which", label, read.services, choices=partial(_packages, none=none))


def _also_sold(number: int, name: str) -> tuple[Need, Need]:
    choices = partial(_packages, none="Nothing more")
    return (
        Need(f"{name}Id", "Also sold", read.service(number), choices=choices, is_extra=True),
        Need(f"{name}Count", "How many of those", read.count(number), is_extra=True),
    )


_MONTHS = Need(
    "months", "Only in these months", extents.months, "Like September to January.", one_of="when"
)
_DIRECTIONS = {
    "up": "Leave dearer ones as they are",
    "either": "Bring dearer ones down to it",
    "down": "Only bring prices down",
}
NEW_PRICES = (
    Need("which", "Which prices", read.services, choices=_prices),
    Need(
        "percent",
        "Change, in percent",
        read.signed("percent"),
        "10 is a rise, and -5 a cut.",
        one_of="size",
    ),
    Need(
        "amount",
        "Or change by",
        plan_figures.price("by"),
        "5 is 5 more, and -5 is 5 less.",
        one_of="size",
    ),
    Need("price", "Or a new price", plan_figures.price("to", ""), one_of="size"),
    Need("direction", "If several get that price", read.direction, choices=_fixed(_DIRECTIONS)),
)
MONEY_OFF = (
    Need(
        "packageId", "For", extents.services_or_one, choices=partial(_packages, none="Any service")
    ),
    Need("share", "Percent of sales that get it", extents.share, "25 is a quarter of them."),
    Need("percent", "Percent off", read.figure("percent"), one_of="size"),
    Need("amount", "Or an amount off", read.figure("money", "by"), one_of="size"),
    Need("offered", "Or what they would pay", read.figure("money", "to", ""), one_of="size"),
    Need("price", "The job's full price", read.figure("money", "from"), "Left empty, its usual."),
    Need("timesAYear", "How often", read.how_often, "Like 12 a year. Left empty, one job."),
    _MONTHS,
)
OTHER_GOAL = (
    Need("goal", "Goal", plan_figures.goal, "Like 3,000 a month. Left empty, your own."),
    some_services("Of which service", "My usual mix"),
)
SOMETHING_NEW = (
    Need(
        "hours",
        "Time for one",
        read.figure("hours"),
        "Like 45 min or 1.5 hours, with travel and admin.",
        is_required=True,
    ),
    Need("directCost", "Cost of one", read.cost_of_a_job, "Materials, travel and the like."),
    Need("price", "A price to test", read.figure("money"), "Left empty, Shingle works one out."),
    Need("name", "Its name"),
)
NEW_HAND = (
    Need(
        "pay",
        "Their cost an hour",
        read.figure("money", per=("hour", "")),
        "With holiday pay and insurance.",
        is_required=True,
    ),
    Need("hoursAWeek", "Their hours a week", read.figure("hours", per=("week", "")), one_of="week"),
    Need("daysAWeek", "Their days a week", read.figure("days"), is_extra=True, one_of="week"),
    _MONTHS,
    Need("weeks", "Or only for so many weeks", read.figure("weeks"), is_extra=True, one_of="when"),
)
LESS_TIME = (
    Need(
        "daysAWeek", "Days a week now", read.figure("days", "from"), "Left empty, your open days."
    ),
    Need("daysLessAWeek", "Days less each week", plan_figures.less(read.days_less), one_of="week"),
    Need(
        "daysWanted",
        "Days a week instead",
        plan_figures.days_a_week,
        is_extra=True,
        one_of="week",
    ),
    Need(
        "weeksPerYear",
        "Weeks worked a year",
        plan_figures.weeks_a_year,
        is_extra=True,
        one_of="year",
    ),
    Need("weeksLess", "More weeks off a year", plan_figures.less(read.weeks_less), one_of="year"),
    Need("months", "In which months", read.months_off, "Like June to August.", is_extra=True),
    Need(
        "hoursLess",
        "Hours less each week",
        plan_figures.hours_less,
        is_extra=True,
        one_of="week",
    ),
    Need("hoursAWeek", "Billable hours a week instead", plan_figures.hours_a_week, one_of="week"),
)
SOLD = (
    Need("packageId", "What you sold", read.service(), choices=_sold),
    Need("count", "How many", read.count(), "Left empty, one."),
    Need("amount", "Amount in all", read.total, "Left empty, your list price on that day."),
    Need("day", "When", read.day_gone, "Left empty, today.", kind="date"),
    Need("note", "Note"),
    *_also_sold(1, "second"),
    *_also_sold(2, "third"),
)
_HOW_OFTEN = {
    "": "Not sure",
    **{period: f"Every {period}" for period in ("week", "month", "quarter", "year")},
    "sale": "On every sale",
    "once": "Once",
}
_SCOPES = {"all": "All of them", "one": "Just one"}
OTHER_COST = (
    Need("per", "How often you pay it", cost_readers.period, choices=_fixed(_HOW_OFTEN)),
    replace(some_services("For which service", "All my services"), read=cost_readers.services),
    Need("amount", "Extra cost", cost_readers.extra, "A saving is like -50.", one_of="size"),
    Need("percent", "Or its rise, in percent", read.signed("percent"), one_of="size"),
    Need("was", "What it costs now", cost_readers.now, "For a percentage. A new cost is 0."),
    Need("scope", "Which costs", cost_readers.scope, choices=_fixed(_SCOPES), is_extra=True),
    Need("becomes", "What it will cost", cost_readers.to_be, is_extra=True, one_of="size"),
)
THEIR_PRICE = (
    some_services("For", "All my services"),
    Need("price", "A price that you have seen", read.figure("money", "to", "by", "", "from")),
)
PERIOD = (
    Need(
        "period", "For this", read.period, choices=_fixed(among("month", "week", "quarter", "year"))
    ),
    Need("on", "Around the day", read.day_gone, kind="date", is_extra=True),
    Need("segmentId", "Customer group", read.group, choices=partial(_groups, none="All of them")),
)
_STEPS = {"true": "Comes in steps", "false": "Comes at once"}
LETTER = (
    Need("segmentId", "Who it is for", read.group, choices=partial(_groups, none="All my clients")),
    Need(
        "starts",
        "When the new prices start",
        read.day_ahead,
        "Left empty, in 30 days.",
        kind="date",
    ),
    Need(
        "which",
        "A rise to come, on",
        extents.services_with_a_price,
        choices=partial(_packages, none="No other service"),
        is_extra=True,
    ),
    Need(
        "price",
        "Its new price",
        extents.price_of_a_service,
        "Your storefront is not changed.",
        is_extra=True,
    ),
    Need("inSteps", "A rise of over 20%", choices=_fixed(_STEPS)),
    Need("reason", "Why, in your own words", hint="You can leave this empty.", is_multiline=True),
)
_KINDS = among(*sorted(get_args(PostKind), key=lambda kind: kind != "promotional"))
_PLATFORMS: Choices = {name: rules.name for name, rules in PLATFORMS.items()}
POST = (
    Need("platform", "Platform", read.keyword("platform"), choices=_fixed(_PLATFORMS)),
    Need("kind", "Kind of post", read.kind_of_post, choices=_fixed(_KINDS)),
    Need("packageId", "About", read.service(), choices=partial(_packages, none="Any service")),
    Need("segmentId", "Who it is for", read.group, choices=partial(_groups, none="Anyone")),
    Need(
        "quote",
        "A client's own words",
        lambda said: said.quote,
        hint="A testimonial needs them.",
        is_multiline=True,
    ),
)
OTHER_SALES = (
    some_services("Of which service", "All my services"),
    Need(
        "salesPerYear",
        "Sales in all",
        extents.sales(""),
        "Like 500 a year, or 12 a week.",
        one_of="size",
    ),
    Need("more", "Or so many more", extents.sales("more"), one_of="size"),
    Need("fewer", "Or so many fewer", extents.sales("fewer"), one_of="size"),
    Need(
        "percent",
        "Or a change, in percent",
        extents.percent_of_sales,
        "-20 is a fifth fewer.",
        one_of="size",
    ),
    replace(_MONTHS, read=extents.months_of_a_change),
)
ONE = Need("packageId", "For", read.service(), choices=partial(_packages, none="My best seller"))
JOURNEY = (
    ONE,
    Need(
        "hours",
        "Extra travel time, there and back",
        extents.round_trip,
        "Like 90 min.",
        is_required=True,
    ),
    Need("travelCost", "Extra cost of the journey", read.cost_of_a_job, "Fuel, parking and tolls."),
)
_DAYS: Choices = {"": "As it is", **dict(zip(WEEKDAYS, day_name, strict=True))}
CHECK_INS = (
    Need(
        "state",
        "Check-ins",
        lambda said: said.keyword("switch") or "on",
        choices=_fixed(among("on", "off")),
    ),
    Need("day", "Their day", extents.weekday, choices=_fixed(_DAYS)),
)
RATE = Need("rate", "Rate", plan_figures.rate, "Like 20%.")
FEE_RATE = replace(
    RATE, label="Fees, as a share of all that clients pay", hint="Like 1.75%.", is_required=True
)
_LEADS = {"amount": "What to set aside", "dates": "When it is due"}
LEAD = Need("lead", "Start with", read.keyword("tax_lead"), choices=_fixed(_LEADS), is_extra=True)
QUIET = (
    Need("months", "Quiet months", extents.months, "Like January to March."),
    Need("lost", "Percent of your work lost", extents.work_lost, "100 is no work at all."),
)
AWAY = Need("away", "Not back for over", read.length, "Like 1 year. Left empty, their usual gap.")
DROPPED = replace(some_services("Which service", "Choose one"), is_required=True)

"""Number fields. Each takes a JSON number, a decimal string, or the way people type that kind."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    GetCoreSchemaHandler,
    GetJsonSchemaHandler,
    PlainSerializer,
    WithJsonSchema,
)
from pydantic_core import CoreSchema, core_schema

from shared.core.model import WHEN_TYPED, as_decimal_string, is_stored
from shared.core.money import currencies, half_up
from shared.reading.amounts import Written, read_amount, read_number, read_small_change
from shared.reading.costs import Cost
from shared.reading.counts import Monthly, Weekly, check_one_figure, read_count, read_sales
from shared.reading.durations import HOUR, read_duration
from shared.reading.percentages import read_percent, read_rate
from shared.reading.periods import take_periods
from shared.reading.text import compiled, in_digits, plain, unhedged
from shared.reading.unclear import Unclear
from shared.reading.working_time import read_hours_a_week, read_weeks, read_years

_DECIMAL_STRING = re.compile(r"-?\d+(\.\d+)?", re.ASCII)
_LONGEST = 60
# Enough for a float that a client has divided, and few enough to keep exact arithmetic quick.
_MOST_PLACES = 24


def _read_figure(text: str) -> Decimal | None:
    return read_number(unhedged(in_digits(text)))


def _read_money(text: str) -> Decimal | None:
    if text.startswith("+"):
        raise Unclear("Is that a rise, or an add-on's price? Give the whole price, or set isAddOn.")
    amount = read_amount(text)
    return read_small_change(text) if amount is None else amount


def _read_yearly_money(text: str) -> Decimal | None:
    amount, periods = take_periods(text)
    if periods & {"week", "fortnight"} or len(periods) > 1:
        raise Unclear("How much does that come to over a whole year?")
    money = _read_money(amount)
    return (
        Cost("", money, periods.pop()).yearly if periods and isinstance(money, Written) else money
    )


def _as_a_change(read: Callable[[str], Decimal | None]) -> "Quantity":
    return Quantity(
        "must be an amount up or down, like 5 or -2.50",
        lambda n: abs(n) <= 10**12,
        lambda text: read(text.removeprefix("+").replace("\N{MINUS SIGN}", "-")),
        is_money=True,
    )


def _read_hourly_money(text: str) -> Decimal | None:
    return _read_money(compiled(rf"(?: (?:an|per) |/ ?){HOUR}$| hourly$").sub("", text))


def _read_hours(text: str) -> Decimal | None:
    hours = read_duration(text)
    return _read_figure(text) if hours is None else hours


def _read_minutes(text: str) -> Decimal | None:
    hours = read_duration(text)
    return _read_figure(text) if hours is None else half_up(hours * 60, 0)


def _read_how_many(text: str) -> Decimal:
    count = read_count(text)
    if count.period:
        raise Unclear(f"That is for a {count.period}. How many is it in all?")
    return count.number


def _read_people(text: str) -> Decimal:
    is_alone = re.fullmatch(r"me|myself|solo", unhedged(text), re.IGNORECASE)
    return Decimal(1) if is_alone else _read_how_many(text)


def _read_days_a_week(text: str) -> Decimal | None:
    count = read_count(re.sub(r"^a ", "1 ", text))
    return (
        count.number if count.of in ("", "day", "days") and count.period in (None, "week") else None
    )


def _read_volume(text: str) -> Decimal:
    return read_sales(text).sales


def _read_yearly_sales(text: str) -> Decimal:
    sales = _read_volume(text)
    if isinstance(sales, Weekly):
        raise Unclear("How many is that in a year?")
    return Decimal(sales)


@dataclass(frozen=True)
class Quantity:
    """One kind of number: how it may be typed, what it may be, and how to put it right."""

    fix: str
    allows: Callable[[Decimal], bool]
    read_typed: Callable[[str], Decimal | None] = _read_figure
    is_money: bool = False

    def read(self, value: object) -> Decimal:
        try:
            number = self._parse(value)
        except Unclear as unclear:
            raise ValueError(f"{self.fix}. {unclear.question}") from None
        if number is None or not number.is_finite() or not self.allows(number):
            raise ValueError(self.fix)
        if -int(number.as_tuple().exponent) > _MOST_PLACES:
            raise ValueError(f"has too many decimal places; it {self.fix}")
        return number or Decimal(0)  # -0 and 0e99 are plain 0

    def _validate(self, value: object, info: core_schema.ValidationInfo) -> Decimal:
        is_plain = is_stored(info) and _DECIMAL_STRING.fullmatch(str(value))
        return Decimal(str(value)) if is_plain else self.read(value)

    def _parse(self, value: object) -> Decimal | None:
        if isinstance(value, Written | Weekly | Monthly):
            return value
        if isinstance(value, bool) or not isinstance(value, int | float | Decimal | str):
            return None
        text = str(value)
        if len(text) > _LONGEST:
            return None
        if isinstance(value, str) and not _DECIMAL_STRING.fullmatch(text := plain(text)):
            number = self.read_typed(text)
            if number is None:
                check_one_figure(in_digits(text))
            return number
        # "14.000" is how much of Europe writes fourteen thousand, so money keeps its digits.
        is_typed_money = isinstance(value, str) and self.is_money
        return Written.of(Decimal(text), text) if is_typed_money else Decimal(text)

    def __get_pydantic_core_schema__(self, _: object, __: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.with_info_plain_validator_function(
            self._validate,
            serialization=core_schema.plain_serializer_function_ser_schema(
                as_decimal_string, when_used="json"
            ),
        )

    def __get_pydantic_json_schema__(
        self, _: CoreSchema, handler: GetJsonSchemaHandler
    ) -> dict[str, Any]:
        return {"type": ["string", "number"] if handler.mode == "validation" else "string"}


def _whole(fix: str, low: int, high: int, read: Callable[[str], Decimal]) -> Quantity:
    return Quantity(fix, lambda n: low <= n <= high and n == n.to_integral_value(), read)


def _as_json_number(count: Decimal) -> int | float:
    return int(count) if count == count.to_integral_value() else float(count)


def _as_json_volume(sales: Decimal) -> int | float | str:
    return f"{sales:f} a week" if isinstance(sales, Weekly) else _as_json_number(sales)


def _currency(code: str) -> str:
    if (code := code.strip().upper()) not in currencies():
        raise ValueError("must be the three-letter code of a currency in use, like USD or GBP")
    return code


MONEY = Quantity(
    "must be an amount from 0 to a trillion, like 175 or 1250.50",
    lambda n: 0 <= n <= 10**12,
    _read_money,
    is_money=True,
)
HOURS = Quantity(
    "must be more than 0 and at most 8,760 hours, like 1.5 or 90 min",
    lambda n: Decimal("0.001") <= n <= 8760,
    _read_hours,
)
HOURS_A_WEEK = Quantity(
    "must be more than 0 and at most 168 hours, like 25",
    lambda n: Decimal("0.01") <= n <= 168,
    read_hours_a_week,
)
RATE = Quantity(
    "must be at least 0 and below 1, like 0.25 or 25%",
    lambda n: 0 <= n <= Decimal("0.9999"),
    read_rate,
)
_AS_NUMBER = (
    PlainSerializer(_as_json_number, when_used="json"),
    WithJsonSchema({"type": "number"}, mode="serialization"),
)
_AS_VOLUME = (PlainSerializer(_as_json_volume, when_used="json"), _AS_NUMBER[1])

Money = Annotated[Decimal, MONEY]
YearlyMoney = Annotated[Decimal, replace(MONEY, read_typed=_read_yearly_money)]
MoneyChange = Annotated[Decimal, _as_a_change(_read_money)]
YearlyMoneyChange = Annotated[Decimal, _as_a_change(_read_yearly_money)]
HourlyMoney = Annotated[Decimal, replace(MONEY, read_typed=_read_hourly_money)]
Hours = Annotated[Decimal, HOURS]
HoursOrZero = Annotated[
    Decimal,
    Quantity(
        "must be from 0 to 8,760 hours, like 1.5 or 90 min",
        lambda n: n == 0 or HOURS.allows(n),
        _read_hours,
    ),
]
MINUTES = Quantity(
    "must be a whole number of minutes, like 60 or 1h30",
    lambda n: 1 <= n <= 8760 * 60 and n == n.to_integral_value(),
    _read_minutes,
)
Minutes = Annotated[Decimal, MINUTES, *_AS_NUMBER]
MinutesOrZero = Annotated[
    Decimal, replace(MINUTES, allows=lambda n: n == 0 or MINUTES.allows(n)), *_AS_NUMBER
]
HoursAWeek = Annotated[Decimal, HOURS_A_WEEK]
Rate = Annotated[Decimal, RATE]
Growth = Annotated[
    Decimal,
    Quantity("must be from 0 to 100, like 0.1 or 10%", lambda n: 0 <= n <= 100, read_rate),
]
Share = Annotated[
    Decimal,
    Quantity(
        "must be 0 or a weight up to a million, like 1 or 25",
        lambda n: n == 0 or Decimal("0.000001") <= n <= 10**6,
    ),
]
Units = Annotated[
    Decimal,
    Quantity(
        "must be more than 0 and at most a billion, like 1 or 1800",
        lambda n: Decimal("0.001") <= n <= 10**9,
        lambda text: read_duration(text) or _read_how_many(text),
    ),
]
Weeks = Annotated[
    Decimal,
    Quantity("must be from 1 to 53 weeks, like 46", lambda n: 1 <= n <= 53, read_weeks),
    *_AS_NUMBER,
]
_SALES = Quantity(
    "must be more than 0 and at most a billion sales, like 300",
    lambda n: Decimal("0.01") <= n <= (10**7 if isinstance(n, Weekly) else 10**9),
    _read_yearly_sales,
)
Sales = Annotated[Decimal, _SALES, *_AS_NUMBER]
SalesInAnyPeriod = Annotated[Decimal, replace(_SALES, read_typed=_read_volume), *_AS_VOLUME]
SalesCap = Annotated[
    Decimal,
    Quantity(
        "must be from 0 to a billion sales, like 20",
        lambda n: n == 0 or _SALES.allows(n),
        _read_yearly_sales,
    ),
    *_AS_NUMBER,
]
Volume = Annotated[
    Decimal,
    Quantity(
        "must be one count of sales, like 600, 12 a week or 3 a month",
        lambda n: n == 0 or _SALES.allows(n),
        _read_volume,
    ),
    *_AS_VOLUME,
]
Years = Annotated[
    Decimal,
    Quantity("must be from 0 to 100 years, like 3", lambda n: 0 <= n <= 100, read_years),
    *_AS_NUMBER,
]
People = Annotated[
    Decimal, _whole("must be a whole number of people, like 1", 0, 10**4, _read_people), *_AS_NUMBER
]
Count = Annotated[
    Decimal, _whole("must be a whole number from 1 to 1,000", 1, 1000, _read_how_many), *_AS_NUMBER
]
CountOrZero = Annotated[
    Decimal, _whole("must be a whole number from 0 to 1,000", 0, 1000, _read_how_many), *_AS_NUMBER
]
Percent = Annotated[
    Decimal,
    Quantity(
        "must be a percentage from -99 to 1,000, like 10 or -5",
        lambda n: -99 <= n <= 1000,
        read_percent,
    ),
]
DaysAWeek = Annotated[
    Decimal,
    Quantity(
        "must be more than 0 and at most 7 days, like 1", lambda n: 0 < n <= 7, _read_days_a_week
    ),
]
Currency = Annotated[str, AfterValidator(_currency), WHEN_TYPED]

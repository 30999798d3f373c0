"""What a sole trader owes in a year, in exact fractions. The figures are in tax.toml."""

import tomllib
from fractions import Fraction
from functools import cache
from importlib.resources import files

from shared.core.model import Model
from shared.pricing.tax import ZERO, FilingStatus


class Band(Model):
    over: Fraction
    rate: Fraction


class Sourced(Model):
    sources: tuple[str, ...]


class PersonalAllowance(Sourced):
    amount: Fraction
    taper_over: Fraction
    taper_rate: Fraction

    def at(self, income: Fraction) -> Fraction:
        lost = _excess(income, self.taper_over) * self.taper_rate
        return _excess(self.amount, lost)


class UkIncomeTax(Sourced):
    bands: tuple[Band, ...]


class NationalInsurance(Sourced):
    lower_limit: Fraction
    upper_limit: Fraction
    main_rate: Fraction
    additional_rate: Fraction
    class_1_rate: Fraction

    def class_4(self, profit: Fraction, wages: Fraction) -> Fraction:
        # The annual maximum: Class 1 paid on wages uses up what can be due at the main rate.
        class_1 = _excess(wages, self.lower_limit) * self.class_1_rate
        main_band = _excess(self.upper_limit - self.lower_limit, class_1 / self.main_rate)
        charged = _excess(profit, self.lower_limit)
        at_main_rate = min(charged, main_band)
        return at_main_rate * self.main_rate + (charged - at_main_rate) * self.additional_rate


class Vat(Sourced):
    threshold: int


class UkLaw(Model):
    allowance: PersonalAllowance
    income_tax: UkIncomeTax
    scottish_income_tax: UkIncomeTax
    national_insurance: NationalInsurance
    vat: Vat

    def owed(self, profit: Fraction, wages: Fraction, is_scottish: bool) -> Fraction:
        """Income tax on everything, and Class 4. What payroll takes in Class 1 is left out."""
        # The £1,000 trading allowance is too: it depends on turnover, and replaces expenses.
        income = profit + wages
        taxable = _excess(income, self.allowance.at(income))
        income_tax = _through(self._income_tax(is_scottish).bands, taxable)
        return income_tax + self.national_insurance.class_4(profit, wages)

    def sources(self, is_scottish: bool) -> tuple[str, ...]:
        return _sources(self.allowance, self._income_tax(is_scottish), self.national_insurance)

    def _income_tax(self, is_scottish: bool) -> UkIncomeTax:
        return self.scottish_income_tax if is_scottish else self.income_tax


class SelfEmploymentTax(Sourced):
    earnings_share: Fraction
    least_earnings: Fraction
    social_security_rate: Fraction
    wage_base: Fraction
    medicare_rate: Fraction

    @property
    def least_profit(self) -> Fraction:
        """From here the tax is due on all of the profit, and below it on none."""
        return self.least_earnings / self.earnings_share

    def earnings(self, profit: Fraction) -> Fraction:
        earnings = profit * self.earnings_share
        return earnings if earnings >= self.least_earnings else ZERO

    def on(self, earnings: Fraction, wages: Fraction) -> Fraction:
        within_base = min(earnings, _excess(self.wage_base, wages))
        return within_base * self.social_security_rate + earnings * self.medicare_rate


class AdditionalMedicare(Sourced):
    rate: Fraction
    threshold: dict[FilingStatus, Fraction]

    def on(self, earned: Fraction, status: FilingStatus) -> Fraction:
        return _excess(earned, self.threshold[status]) * self.rate


class UsIncomeTax(Sourced):
    standard_deduction: dict[FilingStatus, Fraction]
    bands: dict[FilingStatus, tuple[Band, ...]]


class QbiDeduction(Sourced):
    """For qualified business income, where the business has no W-2 wages or property."""

    rate: Fraction
    threshold: dict[FilingStatus, Fraction]
    phase_out: dict[FilingStatus, Fraction]
    minimum: Fraction
    minimum_from: Fraction

    def on(self, qbi: Fraction, taxable: Fraction, status: FilingStatus) -> Fraction:
        counted = qbi
        if over := _excess(taxable, self.threshold[status]):
            counted = _excess(qbi, qbi * over / self.phase_out[status])
        deduction = min(counted, taxable) * self.rate
        return max(deduction, self.minimum) if qbi >= self.minimum_from else deduction


class UsLaw(Model):
    self_employment: SelfEmploymentTax
    additional_medicare: AdditionalMedicare
    income_tax: UsIncomeTax
    qbi_deduction: QbiDeduction

    def owed(self, profit: Fraction, wages: Fraction, status: FilingStatus) -> Fraction:
        """Federal tax on everything, but for the wages' own Social Security and basic Medicare."""
        earnings = self.self_employment.earnings(profit)
        self_employment = self.self_employment.on(earnings, wages)
        qbi = profit - self_employment / 2
        before_qbi = _excess(qbi + wages, self.income_tax.standard_deduction[status])
        taxable = _excess(before_qbi, self.qbi_deduction.on(qbi, before_qbi, status))
        income_tax = _through(self.income_tax.bands[status], taxable)
        return income_tax + self_employment + self.additional_medicare.on(earnings + wages, status)

    def sources(self) -> tuple[str, ...]:
        return _sources(
            self.self_employment, self.additional_medicare, self.income_tax, self.qbi_deduction
        )


class PaymentDate(Model):
    month: int
    day: int
    covers: str


class Payments(Sourced):
    name: str
    note: str
    dates: tuple[PaymentDate, ...]


class Laws(Model):
    """Each country's rates by year, and its payment dates."""

    uk: dict[int, UkLaw]
    us: dict[int, UsLaw]
    payments: dict[str, Payments]


@cache
def laws() -> Laws:
    text = files("shared.pricing").joinpath("tax.toml").read_text(encoding="utf-8")
    return Laws.model_validate(tomllib.loads(text, parse_float=Fraction))


def _excess(amount: Fraction, limit: Fraction) -> Fraction:
    return amount - limit if amount > limit else ZERO


def _through(bands: tuple[Band, ...], taxable: Fraction) -> Fraction:
    tax = ZERO
    for band in reversed(bands):
        if taxable > band.over:
            tax += (taxable - band.over) * band.rate
            taxable = band.over
    return tax


def _sources(*groups: Sourced) -> tuple[str, ...]:
    return tuple(dict.fromkeys(source for group in groups for source in group.sources))

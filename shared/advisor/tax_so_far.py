"""What to set aside from the sales that are logged in this tax year."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from shared.advisor.sales_book import SaleFigures, revenue_of
from shared.catalog.live_catalog import LiveCatalog
from shared.core.model import Computed, Model
from shared.core.money import half_up, percentage, show, to_minor_unit, up
from shared.pricing.tax import basis_of
from shared.pricing.terms import ZERO, Terms
from shared.pricing.year import Year


class TaxSoFar(Model):
    sales_tax: Computed  # inside the prices, and not the owner's
    costs: Computed  # by the plan: Shingle has no log of what is spent
    profit: Computed
    rate: Computed | None  # that a whole year's profit bears; null where no tax is known
    set_aside: Computed | None  # on the profit; `salesTax` is on top
    in_words: tuple[str, ...]


def direct_costs_of(sales: Sequence[SaleFigures], live: LiveCatalog, year: Year) -> Fraction:
    """A sale of no live service is taken to cost the share of its price that the plan's do."""
    lines = dict(zip((package.id for package in live.catalog.packages), year.lines, strict=True))
    counts = Counter[str | None]()
    for sale in sales:
        counts[sale.package_id] += sale.bookings
    costs = sum((year.work_in(line)[1] * counts[id_] for id_, line in lines.items()), ZERO)
    other = Fraction(revenue_of(sale for sale in sales if sale.package_id not in lines))
    planned = year.as_priced.revenue if year.as_priced else ZERO
    return costs + (other * year.direct_costs / planned if planned else ZERO)


def tax_so_far(
    terms: Terms, revenue: Fraction, costs: Fraction, years_profit: Fraction, year_named: str
) -> TaxSoFar:
    """At the whole year's rate. Taxed alone, the first months would all fall in the allowance.

    `costs` leaves out card fees. `year_named` says where `years_profit` came from.
    """
    sales_tax = revenue * terms.sales_tax_share
    profit = revenue * terms.share_kept - costs
    whole = max(years_profit, profit)
    rate = terms.tax_on(whole) / whole if whole > 0 else ZERO
    figures = TaxSoFar(
        sales_tax=to_minor_unit(sales_tax, terms.currency),
        costs=half_up(revenue - sales_tax - profit, 0),
        profit=half_up(profit, 0),
        rate=half_up(rate, 4) if terms.is_tax_known else None,
        set_aside=up(max(profit, ZERO) * rate, 0) if terms.is_tax_known else None,
        in_words=(),
    )
    year = f"{year_named if whole > profit else 'that profit'}"
    return figures.but(in_words=tuple(_in_words(figures, terms, bool(revenue), whole, year)))


def _in_words(
    tax: TaxSoFar, terms: Terms, has_sales: bool, years_profit: Fraction, year_named: str
) -> Iterator[str]:
    def shown(amount: Computed) -> str:
        return show(amount, terms.currency)

    less = f"{terms.sales_tax_name} and " * bool(tax.sales_tax)
    profit = f"about {shown(tax.profit)} of profit, after {less}{shown(tax.costs)} of costs"
    if tax.set_aside is None:
        yield "Shingle does not know your tax, so it cannot say what to set aside."
    elif not has_sales:
        yield "With no sales logged in this tax year, there is nothing to set aside yet."
    elif tax.set_aside:
        yield f"Set aside {shown(tax.set_aside)} for tax on the sales logged so far."
    else:
        yield "No tax is due on the sales logged so far."
    if has_sales:
        covers = f"They leave {profit}" if tax.profit > 0 else "They do not yet cover their costs"
        yield f"{covers}. Costs are taken from your plan, not from receipts."
    if terms.tax and tax.rate is not None and years_profit > 0:
        yield (
            f"{basis_of(terms.tax).name} would take {percentage(tax.rate)} of "
            f"{year_named}, {shown(half_up(years_profit, 0))}."
        )
    elif terms.tax_rate is not None:
        yield f"Tax is counted at {percentage(terms.tax_rate)} of profit."
    if tax.sales_tax:
        yield (
            f"Keep {shown(tax.sales_tax)} apart as well: it is the {terms.sales_tax_name} inside "
            "those sales, before any that you reclaim or have paid over."
        )
    if tax.set_aside:
        yield "Take off any tax that you have already paid for this year."

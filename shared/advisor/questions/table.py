"""The questions: each one's sum, and what that needs."""

from dataclasses import replace

from shared.advisor.questions import (
    client_sums,
    cost_sums,
    earning_sums,
    everyday_sums,
    needs,
    price_sums,
    sales_sums,
    volume_sums,
    year_sums,
)
from shared.advisor.questions.question import Question

# fmt: off
_TABLE = (
    Question("enough", earning_sums.enough, "what_if",
             (needs.some_services("For", "All my services"),)),
    Question("raise", price_sums.change_prices, "what_if", needs.NEW_PRICES,
             is_proposed_at_once=True),
    Question("discount", price_sums.discount, "what_if", needs.MONEY_OFF),
    Question("goal_sales", volume_sums.goal_sales, "what_if", needs.OTHER_GOAL),
    Question("earners", earning_sums.earners, "what_if",
             (needs.some_services("Service", "All my services"),)),
    Question("new_service", price_sums.new_service, "what_if", needs.SOMETHING_NEW,
             price_sums.rate_needed, is_about_new_work=True),
    Question("drop_service", price_sums.drop_service, "what_if", (needs.DROPPED,),
             earning_sums.least_earner),
    Question("hire", year_sums.hire, "what_if", needs.NEW_HAND, year_sums.most_to_pay),
    Question("time_off", year_sums.time_off, "what_if", needs.LESS_TIME),
    Question("log_sale", sales_sums.log_sale, "log_sale", needs.SOLD, writes=True,
             is_checked_first=True, rests_on_the_year=False),
    Question("tax", sales_sums.tax, "read_progress",
             (replace(needs.RATE, label="Tax, as a share of profit"), needs.LEAD),
             sales_sums.planned_profit),
    Question("vat", year_sums.vat, "what_if",
             (replace(needs.RATE, label="Rate of VAT or sales tax"),), year_sums.planned_takings),
    Question("break_even", volume_sums.break_even, "what_if",
             (needs.some_services("Of which service", "My usual mix"),)),
    Question("costs", cost_sums.costs, "what_if", needs.OTHER_COST),
    Question("market", client_sums.market, "read_catalog", needs.THEIR_PRICE),
    Question("progress", sales_sums.progress, "read_progress", needs.PERIOD),
    Question("quiet", client_sums.quiet, "read_progress", needs.QUIET),
    Question("letter", client_sums.letter, "draft_price_letter", needs.LETTER, writes=True,
             rests_on_the_year=False),
    Question("post", client_sums.post, "draft_post", needs.POST, writes=True,
             rests_on_the_year=False),
    Question("lapsed", client_sums.lapsed, "read_progress", (needs.AWAY,),
             rests_on_the_year=False),
    Question("volume", volume_sums.other_sales, "what_if", needs.OTHER_SALES,
             volume_sums.planned_sales, is_for_claude=False),
    Question("price_of", everyday_sums.price_of, "read_catalog",
             (needs.some_services("For", "All my services"),), is_for_claude=False,
             rests_on_the_year=False),
    Question("far_job", everyday_sums.far_job, "what_if", needs.JOURNEY, is_for_claude=False),
    Question("reminder", everyday_sums.reminder, "draft_post", (needs.ONE,), is_for_claude=False,
             rests_on_the_year=False),
    Question("check_ins", everyday_sums.check_ins, "read_progress", needs.CHECK_INS, writes=True,
             is_checked_first=True, rests_on_the_year=False),
    Question("card_fees", year_sums.card_fees, "what_if", (needs.FEE_RATE,),
             year_sums.planned_fees, is_for_claude=False),
)
# fmt: on
QUESTIONS = {question.id: question for question in _TABLE}

"""The question of tax, where Shingle can work it out. Nobody has to know their rate."""

from shared.business.answers import Answers
from shared.business.completeness import NEEDS
from shared.business.tax_region import likely_region
from shared.chat.messages import FormField, Option
from shared.interview.clauses import has_a_figure
from shared.interview.figures import read_costs
from shared.interview.question import Patch, Question, Values, not_understood, shown
from shared.pricing.tax import Region
from shared.reading.percentages import as_percentage
from shared.reading.text import any_of, holds, is_only, take

_WHERE: dict[Region, str] = {
    "GB": "England, Wales or Northern Ireland",
    "GB-SCT": "Scotland",
    "US": "the US",
}
_NAMES: dict[Region, str] = {
    "GB": r"england|wales|cymru|northern ireland",
    "GB-SCT": r"scotland",
    "US": r"usa?|united states|america",
}
_YES = any_of("y(?:es|eah?|ep|up), aye")
_SELF_EMPLOYED = any_of("self[ -](?:employed|assessment), sole (?:trader|proprietor), freelancer?")
_BESIDE_A_PLACE = f"{_YES}|{_SELF_EMPLOYED}|" + any_of(
    "i['’]?m, i, am, do, pay, tax, live, based, in, the, north, south, an?, as"
)
_STATUSES = {"single": "Single", "joint": "Married, filing jointly", "head": "Head of household"}


def region_for(answers: Answers) -> Region | None:
    return answers.tax.region if answers.tax else likely_region(answers.location, answers.currency)


def question(answers: Answers, region: Region) -> Question:
    tax = answers.tax
    others = [other for other in _WHERE if other != region and "US" not in (other, region)]

    def from_form(values: Values) -> Patch:
        if rate := values.get("taxRate"):
            return {"taxRate": as_percentage(rate)}
        own = {name: values[name] or None for name in values.keys() - {"taxRate"}}
        if state_rate := own.get("stateRate"):
            own["stateRate"] = as_percentage(state_rate)
        return {"tax": (tax.model_dump(mode="json") if tax else {"region": region}) | own}

    def from_text(text: str) -> Patch:
        if has_a_figure(text):
            if (said := read_costs(as_percentage(text), answers)).keys() == {"taxRate"}:
                return said
            raise not_understood("Put any wages from another job in the form, or press Yes.")
        rest, named = take({one: _NAMES[one] for one in (region, *others)}, text)
        if not named and holds(text, f"{_YES}|{_SELF_EMPLOYED}"):
            named = {region}
        if len(named) == 1 and is_only(rest, _BESIDE_A_PLACE):
            return from_form({"region": named.pop()})
        raise not_understood(
            f"You do not need to know your rate. Do you pay tax in {_WHERE[region]}? "
            "If so, press Yes, and I will work it out."
        )

    fields = [
        FormField(
            name="otherIncome",
            label="Your wages from another job, a year",
            hint="Leave it empty if this is your only work",
            value=shown(tax and tax.other_income),
        )
    ]
    if region == "US":
        status = FormField(
            name="filingStatus",
            label="How you file",
            kind="select",
            options=tuple(Option(value=value, label=label) for value, label in _STATUSES.items()),
            value=(tax and tax.filing_status) or "single",
        )
        state = FormField(
            name="stateRate",
            label="State income tax, if you know it",
            hint="Like 4%",
            value=f"{(tax.state_rate * 100).normalize():f}%" if tax and tax.state_rate else "",
        )
        fields += [status, state]
    worked_out = "self-employment and federal" if region == "US" else "National Insurance and"
    return Question(
        topic="tax",
        label="your tax",
        text=f"Do you pay tax as self-employed in {_WHERE[region]}? If so, I will work out your "
        f"{worked_out} income tax, so you do not need to know your rate.",
        why=NEEDS["taxRate"].why,
        is_open=not answers.is_tax_known,
        fields=(*fields, FormField(name="taxRate", label="Or a rate of your own", hint="Like 25%")),
        choices={
            "Yes": {"region": region},
            **{f"No, in {_WHERE[other]}": {"region": other} for other in others},
        },
        yes="Yes",
        from_text=from_text,
        from_form=from_form,
        cues=r"tax(?: rate)?",
        skip_label="Leave tax out",
    )

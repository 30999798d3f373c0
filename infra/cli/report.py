"""A build's progress and its proposal, for a terminal."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from shared.builder.build import BuildView
from shared.catalog.catalog import Package
from shared.core.errors import ShingleError
from shared.core.money import figure, show, show_whole

Json = dict[str, Any]

_WIDEST = 100
_EXPLAINING = {"floorPrice", "priceRule", "whyThisPrice", "market"}
_PLAIN_RULES = ("even_rise", "current_price")
_OUTGOINGS = {
    "salesTax": "VAT",
    "fees": "Fees",
    "directCosts": "Costs of each job",
    "wages": "Wages",
    "overhead": "Running costs",
    "tax": "Tax",
}
_OUTLOOKS = {
    "short": "Short of your goal",
    "stretch": "A stretch",
    "before_tax": "Enough before tax",
    "if_booked": "Enough if your hours fill",
    "reaches": "Reaches your goal",
}


def show_progress(views: Iterable[BuildView]) -> str:
    """Print each stage as it is reached. Returns the proposal's id."""
    shown = 0
    for build in views:
        reached = [stage for stage in build.stages if stage.status != "waiting"]
        for stage in reached[shown:]:
            typer.echo(f"{stage.progress:>4}%  {stage.label}", err=True)
        shown = max(shown, len(reached))
    if build.error:
        raise ShingleError(build.error.code, f"The build failed. {build.error.detail}")
    typer.echo(f"{build.progress:>4}%  Proposal ready", err=True)
    return build.proposal_id or build.id


def print_proposal(proposal: Json) -> None:
    report = _Report(proposal)
    warnings = proposal["plan"]["warnings"]
    first = [warning["detail"] for warning in warnings if warning["code"] == "goal_above_market"]
    report.opening()
    report.notes("Check these first", [check["question"] for check in proposal["checks"]])
    report.notes("First, the market", first)
    report.ways()
    report.prices()
    report.year()
    report.notes("Before you approve", [alert["text"] for alert in proposal["plan"]["alerts"]])
    report.notes("What was assumed", [note["detail"] for note in proposal["assumptions"]])
    report.market(said=first)
    report.reasons()
    report.playbook()


class _Report:
    def __init__(self, proposal: Json) -> None:
        self._proposal = proposal
        # Owners' text must never be read as Rich markup.
        self._console = Console(markup=False, emoji=False, highlight=False)
        self._console.width = min(self._console.width, _WIDEST)

    def opening(self) -> None:
        details = self._proposal["storefront"]
        self._heading(f"Proposal for {details['name']}")
        self._console.print(f"{details['trade']} in {details['location']}\n")
        self._console.print(self._proposal["opening"])
        if uncounted := self._proposal.get("uncountedCosts"):
            self._console.print(uncounted)

    def ways(self) -> None:
        def told(way: Json) -> str:
            leaving = ""
            if cushion := way["cushion"]:
                leaving = (
                    f" {cushion['percent']}% of those clients could leave before it stops paying."
                )
            taken = " (shown below)" if way["isTaken"] else ""
            result = self._left(way["takeHome"])
            if self._proposal["terms"]["incomeGoal"]["kind"] == "revenue":
                result = (
                    f"{show_whole(Decimal(way['revenue']), self._proposal['currency'])} in revenue"
                )
            return f"{way['title']}{taken}: {result}. {way['detail']}{leaving}"

        self.notes("Ways to close the gap", [told(way) for way in self._proposal["ways"]])

    def prices(self) -> None:
        proposal = self._proposal
        groups = {
            segment["id"]: f"Packages for {segment['name']}" for segment in proposal["segments"]
        }
        sections: dict[str, list[tuple[Json, Json]]] = {}
        for package, planned in zip(
            proposal["packages"], proposal["plan"]["packages"], strict=True
        ):
            title = package["category"] or groups[package["segmentId"]]
            sections.setdefault(title, []).append((package, planned))
        for title, rows in sections.items():
            self._heading(title)
            table = Table("", box=None, padding=(0, 2, 0, 0), header_style="dim")
            for column in ("A year", "Today", "Price", "Earns an hour"):
                table.add_column(column, justify="right")
            for package, planned in rows:
                table.add_row(*self._package_row(package, planned))
            self._console.print(table)
            for package, _ in rows:
                if package["headline"]:
                    self._console.print(f"\n{package['name']}: {package['headline']}", style="bold")
                    copy = (package["subtext"], package["description"], *package["features"])
                    self._rows(*(("·", text) for text in copy))
            own = {(package["segmentId"], package["category"]) for package, _ in rows}
            for ladder in proposal["ladders"]:
                if (ladder["segmentId"], ladder["category"]) in own:
                    self._console.print(f"\n{ladder['advice']}", style="dim")
        self.notes("Terms", proposal["storefront"]["terms"])

    def year(self) -> None:
        plan, currency = self._proposal["plan"], self._proposal["currency"]
        year = plan["breakdown"]
        out = {name: year[part] for part, name in _OUTGOINGS.items() if Decimal(year[part])}
        sales, hours = _figure(plan["salesPerYear"], 0), _figure(plan["hoursPerYear"], 0)
        self._heading("Your year at these prices")
        self._rows(
            ("Jobs", f"{sales}, taking {hours} of {_figure(plan['hoursAvailable'], 0)} hours"),
            ("Clients pay", show_whole(Decimal(year["revenue"]), currency)),
            *((name, show_whole(Decimal(amount), currency)) for name, amount in out.items()),
            ("Left", self._left(year["takeHome"])),
            ("Outlook", _OUTLOOKS[plan["outlook"]]),
        )

    def notes(self, title: str, notes: list[str]) -> None:
        if notes:
            self._heading(title)
            self._rows(*(("•", note) for note in notes))

    def market(self, said: list[str]) -> None:
        market, packages = self._proposal["market"], self._proposal["packages"]
        notes = [f"{p['name']}: {p['market']['detail']}" for p in packages if p["market"]]
        notes += [p["stance"]["text"] for p in market["positions"] if p["stance"]]
        notes += [caveat for caveat in market["caveats"] if caveat not in said]
        self.notes("The market", list(filter(None, dict.fromkeys(notes))))
        self.notes(
            "Sources",
            [
                f"“{claim['quote']}” {claim['url'] or 'Your own note'}, {claim['verifiedAt'][:10]}"
                for claim in market["claims"]
            ],
        )
        self.notes(
            "Found near you, and not counted until you accept them in Market",
            [
                f"“{seen['quote']}” {seen['url']}"
                for site in market["suggestedSites"]
                for seen in site["prices"]
                if seen["services"]
            ],
        )

    def reasons(self) -> None:
        self._heading("Why these prices")
        self._console.print(f"{self._proposal['whyThisRate']}\n")
        # The table and the way that was taken say all there is of an even rise.
        unlike = (p for p in self._proposal["packages"] if p["priceRule"] not in _PLAIN_RULES)
        reasons = (f"{p['name']}: {p['whyThisPrice']}" for p in unlike)
        self._rows(*(("•", reason) for reason in dict.fromkeys(reasons)))

    def playbook(self) -> None:
        names = {segment["id"]: segment["name"] for segment in self._proposal["segments"]}
        for page in self._proposal["playbook"]["segments"]:
            self._heading(f"Reaching {names[page['segmentId']]}")
            self._rows(
                *(
                    ("Where", f"{platform['name']}. {platform['why']}")
                    for platform in page["platforms"]
                ),
                *(
                    (f"Week {post['week']}", f"{post['platform']}: {post['idea']}")
                    for post in page["calendar"]
                ),
                *((step["stage"].capitalize(), step["action"]) for step in page["funnel"]),
            )

    def _package_row(self, package: Json, planned: Json) -> tuple[str | Text, ...]:
        today, earned, currency = (
            package["currentPrice"],
            planned["earnsAnHour"],
            self._proposal["currency"],
        )
        kinds = {
            "recommended": package["isRecommended"],
            package["tier"]: package["tier"] and not package["isRecommended"],
            "extra": package["isAddOn"],
            "on request": package["isOnRequest"],
            f"saves {self._money(planned['saving'] or '0')}": planned["saving"],
        }
        notes = ", ".join(kind for kind, is_so in kinds.items() if is_so)
        public = Package.model_validate({n: package[n] for n in package.keys() - _EXPLAINING})
        price = public.but(is_on_request=False).price_in_words(currency)
        return (
            f"{package['name']} ({notes})" if notes else package["name"],
            _figure(planned["salesPerYear"], 0),
            "–" if today is None else self._money(today),
            Text(price, style="bold"),
            "–" if earned is None else show_whole(Decimal(earned), currency),
        )

    def _left(self, amount: str) -> str:
        words = "before tax" if self._proposal["plan"]["isBeforeTax"] else "to take home"
        return f"{show_whole(Decimal(amount), self._proposal['currency'])} {words}"

    def _heading(self, title: str) -> None:
        self._console.print(f"\n{title}", style="bold")
        self._console.rule(style="dim")

    def _rows(self, *rows: tuple[str, str]) -> None:
        grid = Table.grid(padding=(0, 2, 0, 0))
        grid.add_column(no_wrap=True, style="dim")
        grid.add_column(overflow="fold")
        for row in rows:
            grid.add_row(*row)
        self._console.print(grid)

    def _money(self, amount: str) -> str:
        return show(Decimal(amount), self._proposal["currency"])


def _figure(number: str, places: int) -> str:
    return figure(Decimal(number), places)

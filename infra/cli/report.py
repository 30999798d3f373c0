"""A build's progress and its proposal, for a terminal."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from shared.builder.build import BuildView
from shared.business.answers import PER_IN_WORDS
from shared.core.errors import ShingleError
from shared.core.money import figure, show
from shared.pricing.goal import KIND_IN_WORDS

Json = dict[str, Any]

_WIDEST = 100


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
    report.notes("First, the market", first)
    report.overview()
    report.prices()
    report.notes("Before you approve", [w["detail"] for w in warnings if w["detail"] not in first])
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

    def overview(self) -> None:
        sign, plan = self._proposal["storefront"], self._proposal["plan"]
        goal = self._proposal["terms"]["incomeGoal"]
        kind = KIND_IN_WORDS[goal["kind"]]
        sales, hours = _figure(plan["salesPerYear"], 0), _figure(plan["hoursPerYear"], 0)
        self._heading(f"Proposal for {sign['name']}")
        self._console.print(f"{sign['trade']} in {sign['location']}\n")
        self._rows(
            ("Your goal", f"{self._money(goal['amount'])} a {goal['period']} {kind}"),
            ("Sales a year", f"{sales}, taking {hours} hours"),
            ("Revenue needed", f"{self._money(plan['requiredRevenue'])} a year"),
            (
                "At these prices",
                f"{self._money(plan['projected']['revenue'])} of revenue, "
                f"{self._money(plan['projected']['takeHome'])} to take home",
            ),
            ("Goal reached", "Yes, if you make those sales" if plan["meetsGoal"] else "No"),
        )

    def prices(self) -> None:
        ladders = {ladder["segmentId"]: ladder["advice"] for ladder in self._proposal["ladders"]}
        for segment in self._proposal["segments"]:
            self._heading(f"Packages for {segment['name']}")
            if segment["avatar"]:
                self._console.print(segment["avatar"], style="italic")
            table = Table("Tier", "Package", box=None, padding=(0, 2, 0, 0), header_style="dim")
            for column in ("Hours", "Today", "Goal needs", "Price"):
                table.add_column(column, justify="right")
            for package in self._proposal["packages"]:
                if package["segmentId"] == segment["id"]:
                    table.add_row(*self._package_row(package))
            self._console.print("", table)
            for package in self._proposal["packages"]:
                if package["segmentId"] == segment["id"] and package["headline"]:
                    self._console.print(f"\n{package['name']}: {package['headline']}", style="bold")
                    copy = (package["subtext"], package["description"], *package["features"])
                    self._rows(*(("·", text) for text in copy))
            if advice := ladders.get(segment["id"]):
                self._console.print(f"\n{advice}", style="dim")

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

    def reasons(self) -> None:
        self._heading("Why these prices")
        self._console.print(f"{self._proposal['whyThisRate']}\n")
        reasons = (f"{p['name']}: {p['whyThisPrice']}" for p in self._proposal["packages"])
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

    def _package_row(self, package: Json) -> tuple[str | Text, ...]:
        today = package["currentPrice"]
        price = f"{self._money(package['price'])} {PER_IN_WORDS[package['per']]}".strip()
        return (
            "Recommended" if package["isRecommended"] else (package["tier"] or "").capitalize(),
            package["name"],
            _figure(package["hours"], 2),
            "–" if today is None else self._money(today),
            self._money(package["floorPrice"]),
            Text(price, style="bold"),
        )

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

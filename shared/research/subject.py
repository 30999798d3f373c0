"""What a piece of research is about. It holds nothing private."""

from shared.business.answers import Answers, Per
from shared.core.model import Model
from shared.pricing.stated_goal import DEFAULT_CURRENCY


class Sold(Model):
    name: str
    per: Per


class Subject(Model):
    trade: str
    place: str
    currency: str
    services: tuple[Sold, ...] = ()

    @property
    def scope(self) -> str:
        """Findings from the web hold only for the trade and the place that were searched."""
        return f"{self.trade} | {self.place}".casefold()

    @property
    def town(self) -> str:
        return self.place.partition(",")[0].strip()


def subject_of(answers: Answers) -> Subject:
    return Subject(
        trade=answers.business_type or "",
        place=answers.location or "",
        currency=answers.currency or DEFAULT_CURRENCY,
        services=tuple(Sold(name=service.name, per=service.per) for service in answers.services),
    )

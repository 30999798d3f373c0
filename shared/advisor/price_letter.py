"""The letter that tells existing clients of a rise. Code writes every price in it."""

from datetime import timedelta
from decimal import Decimal

from pydantic import Field

from shared.advisor.keeping import today_for
from shared.business.audit import AuditRecord
from shared.business.workspace import Workspace
from shared.catalog.offer import Package
from shared.catalog.publishing import Live
from shared.catalog.undoing import alterations_in
from shared.core.days import Day, in_words
from shared.core.errors import Conflict
from shared.core.model import Model
from shared.core.money import show
from shared.core.text import OptionalProse
from shared.store.tenant import TenantStore

_NOTICE = timedelta(days=30)
_RECORDS_SEARCHED = 500


class LetterRequest(Model):
    starts: Day | None = Field(default=None, description="Left out, it is in 30 days.")
    segment_id: str | None = None
    reason: OptionalProse = Field(
        default="", description="A paragraph on why, in the owner's voice."
    )


def write_letter(workspace: Workspace, request: LetterRequest) -> str:
    shop = Live.load(workspace.store).shop
    offer, earlier = shop.offer, _earlier_prices(workspace.store)
    packages = offer.packages
    if request.segment_id:
        packages = tuple(offer.packages_for(offer.segment(request.segment_id).id))

    def rise(package: Package) -> str | None:
        was = earlier.get(package.id, package.current_price)
        if was is None or was >= package.price:
            return None
        now = package.price_in_words(shop.currency)
        return f"• {package.name}: {now} (was {show(was, shop.currency)})"

    rises = dict.fromkeys(filter(None, map(rise, packages)))
    if not rises:
        raise Conflict("no_rise", "None of these prices has risen. Confirm a rise first.")
    starts = in_words(request.starts or today_for(workspace) + _NOTICE)
    paragraphs = (
        "Hello,",
        f"Thank you for choosing {shop.sign.name}. From {starts}, these prices apply:",
        "\n".join(rises),
        request.reason,
        "If you have any questions, reply and I will be glad to talk them through.",
        f"With thanks,\n{shop.sign.name}",
    )
    return "\n\n".join(filter(None, paragraphs))


def _earlier_prices(store: TenantStore) -> dict[str, Decimal]:
    """Each package's price before its latest change that still stands."""
    records = store.page(AuditRecord, cursor=None, newest_first=True, size=_RECORDS_SEARCHED).items
    undone, prices = set[str](), dict[str, Decimal]()
    for record in records:
        if record.change_id in undone:
            continue
        if record.undoes:
            undone.add(record.undoes)
            continue
        for one in alterations_in(record):
            if one.before and one.after and "price" in one.after:
                prices.setdefault(one.id, Decimal(str(one.before["price"])))
    return prices

"""A row as the fields of a package or a service."""

import re
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal

from shared.catalog.edits import PackageEdit
from shared.catalog.shop import Shop
from shared.core.documents import parse
from shared.core.errors import Invalid
from shared.imports.matching import Existing
from shared.imports.rows import Row

_OWN = ("price", "per", "hours", "direct_cost", "description")
_BY_THE_JOB = r"(?i)\b(job|flat|fixed)\b"


def fields_of(row: Row, units: Decimal | None) -> dict[str, object]:
    """Only what the row says, by a package's names for them."""
    fields = {name: value for name in _OWN if (value := getattr(row, name)) not in (None, "")}
    for name, cell in row.extras.items():
        said = str(cell)
        read = {"features": said.splitlines(), "isRecommended": said.casefold() in ("yes", "true")}
        # Another program's column of the same name, like a tier of "Gold", means something else.
        with suppress(Invalid):
            fields |= parse(PackageEdit, {name: read.get(name, said)}).given()
    return fields | ({"units_per_sale": units} if units else {})


def changes_to(row: Row, units: Decimal | None, held: Existing) -> dict[str, object]:
    """A list that gives no unit does not mean to change one."""
    fields = fields_of(row, units)
    if row.per == "job" and not row.extras and not re.search(_BY_THE_JOB, row.source.text):
        del fields["per"]
    per, hours = fields.get("per", held.per), row.hours or held.hours
    bills_every_hour = per == "hour" and held.units_per_sale == held.hours
    if per != held.per or (bills_every_hour and hours != held.hours):
        fields.setdefault("units_per_sale", units_for(str(per), hours))
    return fields


def units_for(per: str, hours: Decimal | None) -> Decimal:
    """An hourly price is taken to be billed for all of a sale's hours."""
    return hours if per == "hour" and hours else Decimal(1)


def would_change(
    row: Row, units: Decimal | None, matches: Sequence[Existing], shop: Shop | None
) -> bool:
    def differs(held: Existing) -> bool:
        record = shop.offer.package(held.id) if shop else held
        fields = changes_to(row, units, held).items()
        return any(getattr(record, name, value) != value for name, value in fields)

    return any(map(differs, matches))

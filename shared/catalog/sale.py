"""One entry in the sales log."""

from datetime import date

from shared.business.audited_records import AuditedRecord
from shared.catalog.catalog import Catalog, Package
from shared.core.model import Computed, Model
from shared.core.money import show
from shared.reading.days import in_words


class Counted(Model):
    """What a booking took out of a week's count."""

    day: date
    to: date
    amount: Computed
    count: int = 1


class Sale(AuditedRecord):
    """Its id starts with its day, so a period is one range of keys. Names outlast a removal."""

    KIND = "sale"

    day: date
    amount: Computed  # below zero for an imported refund of an earlier sale
    is_at_list_price: bool = False  # then it follows a corrected count, package or day
    currency: str
    count: int
    package_id: str | None = None
    package_name: str | None = None
    segment_id: str | None = None
    segment_name: str | None = None
    note: str
    booking_id: str | None = None  # shared by the sales of a service and of its add-ons
    counted_to: date | None = None  # for part of a week's count: the last day that was counted
    replaces: Counted | None = None  # for a booking that was marked done after it was counted

    def in_words(self) -> str:
        name = self.package_name or "other work"
        what = f"a refund for {name}" if self.amount < 0 else f"{self.count} × {name}"
        when = "counted from" if self.counted_to else "on"
        return f"{what}, {show(self.amount, self.currency)}, {when} {in_words(self.day)}"

    def package_in(self, catalog: Catalog) -> Package | None:
        """By its id. Its name stands in where that is gone, as after a rebuild in format 1."""
        same = (package for package in catalog.packages if package.id == self.package_id)
        namesakes = (
            package
            for package in catalog.packages
            if package.name == self.package_name
            and self.segment_name in (None, catalog.segment(package.segment_id).name)
        )
        return next(same, None) or next(namesakes, None)

    def as_named_in(self, catalog: Catalog) -> "Sale":
        """Under the present names of its package and customer group, where they are still live."""
        if package := self.package_in(catalog):
            return self.filed_under(catalog, package.id, None)
        same = (segment for segment in catalog.segments if segment.id == self.segment_id)
        namesakes = (segment for segment in catalog.segments if segment.name == self.segment_name)
        segment = next(same, None) or next(namesakes, None)
        return self.but(segment_id=segment.id, segment_name=segment.name) if segment else self

    def filed_under(
        self, catalog: Catalog, package_id: str | None, segment_id: str | None
    ) -> "Sale":
        """A package's sales count for its first customer group."""
        package = None if package_id is None else catalog.package(package_id)
        segment = None if segment_id is None else catalog.segment(segment_id)
        if package:
            segment = catalog.segment(package.segment_id)
        return self.but(
            package_id=package_id,
            package_name=package.name if package else None,
            segment_id=segment.id if segment else None,
            segment_name=segment.name if segment else None,
        )

from functions.http.app import lambda_handler
from functions.http.owner import Owner, owner_router
from shared.business.segment import SegmentFields
from shared.catalog import editing
from shared.catalog.catalog import Segment
from shared.catalog.edits import SegmentEdit

router = owner_router("/segments")


@router.post("", status_code=201)
def add_segment(owner: Owner, new: SegmentFields) -> Segment:
    return editing.add_segment(owner, new)


@router.patch("/{segment_id}")
def edit_segment(owner: Owner, segment_id: str, edit: SegmentEdit) -> Segment:
    return editing.edit_segment(owner, segment_id, edit)


@router.delete("/{segment_id}")
def delete_segment(owner: Owner, segment_id: str) -> Segment:
    return editing.delete_segment(owner, segment_id)


handler = lambda_handler(router)
